import type { SubmitOpts } from '@tiphys/api';
import {
  didYouMean,
  labels,
  splitAssignment,
  storeOf,
  withKey,
  withParameters,
  type Artifact,
  type CronWorkflow,
  type Workflow,
  type WorkflowSpec,
  type WorkflowTemplate,
} from '@tiphys/core';
import { workflowFromCron } from '@tiphys/engine';
import { resources, type ObjectRef } from '@tiphys/kube';
import { effectiveSpec } from '@tiphys/spec';
import { may } from '../../auth/access.ts';
import { invalid, required } from '../../errors.ts';
import type { Call, Operation } from '../../operation.ts';
import { getObject, placed } from '../objects.ts';
import { startWorkflow } from './create.ts';

/** A workflow to be, and the spec that declares its arguments. */
export interface Source {
  workflow: Workflow;
  declared: WorkflowSpec;
}

export const submitWorkflow: Operation<'SubmitWorkflow'> = {
  access: ({ namespace }) => may('create', resources.workflows, { namespace }),
  async run({ namespace, resourceKind, resourceName, submitOptions = {} }, call) {
    const ref = { namespace, name: required('resourceName', resourceName) };
    const source = await sourceOf(required('resourceKind', resourceKind), ref, call);
    const declared = submitOptions.artifacts ? await declaredBy(source, namespace, call) : source.declared;
    const workflow = placed(resources.workflows, withSubmitOptions({ ...source, declared }, submitOptions), namespace);
    const { dryRun, serverDryRun } = submitOptions;
    return startWorkflow(workflow, { dryRun, serverDryRun }, call);
  },
};

/** A schedule's arguments may be those of a template that it refers to. */
export async function declaredBy(
  { declared }: Source,
  namespace: string | undefined,
  call: Call,
): Promise<WorkflowSpec> {
  if (!declared.workflowTemplateRef) return declared;
  const { name, clusterScope } = declared.workflowTemplateRef;
  const resource = clusterScope ? resources.clusterWorkflowTemplates : resources.workflowTemplates;
  const { spec } = await call.kube.get(resource, { namespace, name }, { signal: call.signal });
  return effectiveSpec(declared, spec);
}

export async function sourceOf(kind: string, ref: ObjectRef, call: Call): Promise<Source> {
  if (/^(workflowtemplates?|wftmpl)$/i.test(kind)) {
    return fromTemplate(await getObject(resources.workflowTemplates, ref, call), false);
  }
  if (/^(clusterworkflowtemplates?|clusterwftmpl|cwftmpl|cwft)$/i.test(kind)) {
    return fromTemplate(await getObject(resources.clusterWorkflowTemplates, ref, call), true);
  }
  if (/^(cronworkflows?|cronwf|cwf)$/i.test(kind)) return fromCron(await getObject(resources.cronWorkflows, ref, call));
  throw invalid(
    `Resource kind '${kind}' is not supported for submitting. Use WorkflowTemplate, ClusterWorkflowTemplate or CronWorkflow.`,
  );
}

function fromTemplate({ metadata: { name = '' }, spec }: WorkflowTemplate, clusterScope: boolean): Source {
  const origin = clusterScope ? labels.clusterWorkflowTemplate : labels.workflowTemplate;
  const workflow = {
    metadata: { generateName: `${name}-`, labels: { [origin]: name } },
    spec: { workflowTemplateRef: { name, ...(clusterScope && { clusterScope }) } },
  };
  return { workflow, declared: spec };
}

function fromCron(cron: CronWorkflow): Source {
  const { metadata, spec } = workflowFromCron(cron);
  return { workflow: { metadata: { ...metadata, generateName: `${cron.metadata.name}-` }, spec }, declared: spec };
}

export function withSubmitOptions({ workflow, declared }: Source, options: SubmitOpts): Workflow {
  const { metadata } = workflow;
  const spec = withParameters(workflow.spec, options.parameters ?? []);
  const replaced = (options.artifacts ?? []).map((assignment) => rekeyed(declared, assignment));
  const others = spec.arguments?.artifacts?.filter(({ name }) => !replaced.some((artifact) => artifact.name === name));
  return {
    metadata: {
      ...metadata,
      name: options.name,
      generateName: options.generateName ?? metadata.generateName,
      labels: { ...metadata.labels, ...pairsIn(options.labels) },
      annotations: { ...metadata.annotations, ...pairsIn(options.annotations) },
      ownerReferences: [
        ...(metadata.ownerReferences ?? []),
        ...(options.ownerReference ? [options.ownerReference] : []),
      ],
    },
    spec: {
      ...spec,
      ...(replaced.length > 0 && { arguments: { ...spec.arguments, artifacts: [...replaced, ...(others ?? [])] } }),
      entrypoint: options.entryPoint ?? spec.entrypoint,
      serviceAccountName: options.serviceAccount ?? spec.serviceAccountName,
      podPriorityClassName: options.podPriorityClassName ?? spec.podPriorityClassName,
      priority: options.priority ?? spec.priority,
    },
  };
}

function pairsIn(list = ''): Record<string, string> {
  return Object.fromEntries(list.split(',').filter(Boolean).map(splitAssignment));
}

/** The declared artifact with the key of `name=key`. One that has no store becomes key-only. */
function rekeyed(declared: WorkflowSpec, assignment: string): Artifact {
  const [name, key] = splitAssignment(assignment);
  return withUploadKey(declaredArtifact(declared, name), key);
}

export function declaredArtifact(spec: WorkflowSpec, name: string): Artifact {
  const artifacts = spec.arguments?.artifacts ?? [];
  const artifact = artifacts.find((candidate) => candidate.name === name);
  if (artifact) return artifact;
  const hint = didYouMean(
    name,
    artifacts.map((candidate) => candidate.name),
  );
  throw invalid(`spec.arguments.artifacts has no artifact "${name}".${hint}`);
}

export function withUploadKey(artifact: Artifact, key: string): Artifact {
  // A key-only location may name any kind of store: the repository decides.
  return storeOf(artifact) ? withKey(artifact, key) : { ...artifact, s3: { key } };
}
