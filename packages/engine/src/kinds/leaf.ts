import {
  hasLocation,
  keyOf,
  repositoryLocation,
  withKey,
  type ArtifactLocation,
  type Template,
  type Volume,
  type WorkflowSpec,
} from '@tiphys/core';
import { ExpressionError, layered, substituteDeep, type Environment, type Variables } from '@tiphys/expr';
import type { Work } from '../rules/contract.ts';
import { lazyVariables, type Readers } from '../scope/lazy-variables.ts';
import { withoutSchemas } from '../scope/typed-values.ts';
import { substituteWithMarkers, type Marked } from './secret-markers.ts';

/** What a pod or an agent needs of a step, with every tag substituted. */
export interface Leaf extends Marked {
  spec: WorkflowSpec;
  archiveLocation: ArtifactLocation | undefined;
}

export function prepareLeaf(work: Work, base: Environment = work.env): Leaf {
  const outputs = substituteDeep(withoutSchemas(work.template.outputs), base);
  const env = { ...base, variables: layered(outputPaths({ outputs }), base.variables) };
  const body = substituteWithMarkers(work, bodyOf(work.template), env);
  const template = { ...body.template, inputs: work.inputs, outputs };
  const { volumes } = work.run.spec;
  const spec = {
    ...substituteDeep(podSettingsOf(work.run.spec), env),
    volumes: volumes?.map((each) => fillVolume(each, work, env)),
  };
  return { ...body, template, spec, archiveLocation: archiveLocationOf(work, template, env) };
}

const bodies = new WeakMap<Template, Template>();
const settings = new WeakMap<WorkflowSpec, WorkflowSpec>();

/** The template less the fields that the shared rules have dealt with. Cached, as substitution is by identity. */
function bodyOf(template: Template): Template {
  const {
    inputs: _i,
    outputs: _o,
    retryStrategy: _r,
    memoize: _m,
    synchronization: _s,
    metrics: _p,
    ...body
  } = template;
  if (!bodies.has(template)) bodies.set(template, body);
  return bodies.get(template) ?? body;
}

const workflowOnly: ReadonlySet<string> = new Set<keyof WorkflowSpec>([
  'templates',
  'templateDefaults',
  'arguments',
  'hooks',
  'metrics',
  'retryStrategy',
  'synchronization',
  'volumes',
  'volumeClaimTemplates',
  'workflowMetadata',
]);

export function podSettingsOf(spec: WorkflowSpec): WorkflowSpec {
  const known =
    settings.get(spec) ?? Object.fromEntries(Object.entries(spec).filter(([key]) => !workflowOnly.has(key)));
  settings.set(spec, known);
  return known;
}

function outputPaths({ outputs }: Template): Variables {
  const readers: Readers = new Map();
  for (const { name, valueFrom } of outputs?.parameters ?? [])
    readers.set(`outputs.parameters.${name}.path`, () => valueFrom?.path);
  for (const { name, path } of outputs?.artifacts ?? []) readers.set(`outputs.artifacts.${name}.path`, () => path);
  return lazyVariables(readers);
}

/** A workflow's volume may use the outputs of any earlier step. One that cannot be resolved yet is not for this step. */
function fillVolume(volume: Volume, { site }: Work, env: Environment): Volume {
  let { variables } = env;
  for (let outer = site.boundary; outer; outer = outer.work.site.boundary) {
    variables = layered(variables, outer.siblings);
  }
  try {
    return substituteDeep(volume, { ...env, variables });
  } catch (error) {
    if (error instanceof ExpressionError) return volume;
    throw error;
  }
}

export function archiveLocationOf(
  { run, node }: Work,
  template: Template,
  env: Environment,
): ArtifactLocation | undefined {
  const repository = run.status.artifactRepositoryRef?.artifactRepository;
  const archiveLogs =
    repository?.archiveLogs || (template.archiveLocation?.archiveLogs ?? run.spec.archiveLogs ?? false);
  if (hasLocation(template.archiveLocation)) return { ...template.archiveLocation, archiveLogs };
  const location = substituteDeep(repositoryLocation(repository ?? {}, run.repair.runOf(node.id)), env, {
    keep: () => true,
  });
  const key = keyOf(template.archiveLocation);
  return { ...(key ? withKey(location, key) : location), archiveLogs };
}
