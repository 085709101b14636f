import {
  decode,
  isRecord,
  messageOf,
  readConfig,
  readManifests,
  withParameters,
  type ConfigMap,
  type CronWorkflow,
  type Workflow,
  type WorkflowTemplate,
} from '@tiphys/core';
import type { Sources } from '@tiphys/local';
import type { RightsOptions } from '@tiphys/rbac';
import { validate } from '@tiphys/spec';
import { readText } from '../files.ts';
import { decodeDocuments, membersOf, type Document } from '../lint/documents.ts';
import { findingsIn, Templates, type Source } from '../lint/findings.ts';
import { undeclaredParameters } from '../run/parameters.ts';
import { printable } from '../view/text.ts';
import { checkSpelling, headerOf, readConfigMap, readCustomKind, readSecret } from './other-objects.ts';

export interface ProjectOptions {
  namespace?: string;
  parameter?: string[];
  entrypoint?: string;
  /** To choose in place of the workflows. */
  template?: { kind: string; name: string };
}

/** A workflow, with all that the files say of its cluster. */
export interface Subject {
  workflow: Workflow;
  surroundings: Omit<RightsOptions, 'fixedParameters'> & Sources;
  warnings: string[];
  /** Its own, and all that the files hold. */
  document: Document;
  documents: readonly Document[];
}

const configMapName = 'workflow-controller-configmap';

export async function readSources(files: readonly string[]): Promise<Source[]> {
  const sources: Source[] = [];
  for (const file of new Set(files)) {
    const content = await readText(file).catch((cause: unknown) => {
      throw new Error(`${file} cannot be read: ${messageOf(cause)}`, { cause });
    });
    sources.push({ file, text: content });
  }
  return sources;
}

/** The Workflows and CronWorkflows of the files or, if there are none, the templates of the first. Throws what lint finds. */
export function subjectsIn(
  sources: readonly Source[],
  { namespace, parameter = [], entrypoint, template }: ProjectOptions,
): Subject[] {
  // Like `tiphys run`, this adds the quotes that a number or a boolean lacks.
  const errors = findingsIn(sources, { decoder: decode }).filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    const lines = errors.map(({ file, line, column, message }) => printable(`${file}:${line}:${column}: ${message}`));
    throw new Error(`the files have errors.\n${lines.join('\n')}`);
  }
  const files = sources.map(({ file, text: content }) => ({ file, text: content, manifests: readManifests(content) }));
  for (const source of files)
    for (const manifest of source.manifests.flatMap(membersOf)) checkSpelling(source, manifest);
  const documents = files.flatMap(({ file, manifests }) => decodeDocuments(file, manifests, decode));
  const objects = files.flatMap(({ manifests }) => manifests.flatMap(membersOf)).map(({ value }) => value);
  const ofKind = (kind: string): Record<string, unknown>[] =>
    objects.flatMap((each) => (isRecord(each) && each.kind === kind ? [each] : []));

  const templates = new Templates(documents);
  const configMaps = ofKind('ConfigMap').map(readConfigMap);
  const { config } = readConfig(configMaps.findLast(({ metadata }) => metadata.name === configMapName)?.data);
  const customKinds = ofKind('CustomResourceDefinition').map(readCustomKind);

  const chosen = template
    ? documents.filter(({ resource }) => resource?.kind === template.kind && resource.metadata.name === template.name)
    : chosenAmong(documents);
  if (chosen.length === 0) throw new Error(`the files hold no ${template?.kind} "${template?.name}".`);
  const leftOut = (template ? [] : unusedAmong(documents, chosen, templates)).map(
    ({ file, resource }) =>
      `the ${resource?.kind} "${resource?.metadata.name}" in ${file} is left out, since no workflow of the files uses it. Name its file alone.`,
  );
  return chosen.map((document, index) => {
    const { metadata, spec: written } = workflowOf(document);
    const spec = entrypoint ? { ...written, entrypoint } : written;
    if (namespace && metadata.namespace && namespace !== metadata.namespace) {
      throw new Error(
        `the namespace is "${metadata.namespace}" in ${document.file} but "${namespace}" in --namespace. Remove one.`,
      );
    }
    const own = namespace ?? metadata.namespace;
    const isVisible = ({ metadata: other }: ConfigMap): boolean => !own || (other.namespace ?? own) === own;
    const named = (kind: string, name: string): Record<string, unknown> | undefined =>
      ofKind(kind).findLast((each) => {
        const header = headerOf(each, `a ${kind}`);
        return header.name === name && isVisible({ metadata: header });
      });
    return {
      workflow: { metadata: { ...metadata, namespace: own }, spec: withParameters(spec, parameter) },
      warnings: [...undeclaredParameters({ metadata, spec }, parameter), ...(index === 0 ? leftOut : [])],
      document,
      documents,
      surroundings: {
        config,
        customKinds,
        getTemplate: (name) => templates.find(name, document)?.resource as WorkflowTemplate | undefined,
        getConfigMap: (name) => configMaps.findLast((each) => each.metadata.name === name && isVisible(each)),
        getSecret: (name) => readSecret(named('Secret', name), name),
        hasClaim: (name) => named('PersistentVolumeClaim', name) !== undefined,
      },
    };
  });
}

function chosenAmong(documents: readonly Document[]): Document[] {
  const ofKinds = (...kinds: string[]): Document[] =>
    documents.filter(({ resource }) => kinds.includes(resource?.kind ?? ''));
  const workflows = ofKinds('Workflow', 'CronWorkflow');
  if (workflows.length > 0) return workflows;
  const templates = ofKinds('WorkflowTemplate', 'ClusterWorkflowTemplate');
  if (templates.length === 0) throw new Error('the files hold no Workflow, CronWorkflow or template.');
  return templates.filter(({ file }) => file === templates[0]?.file);
}

/** The templates that could run by themselves, but are neither chosen nor reached from what is. */
function unusedAmong(documents: readonly Document[], chosen: readonly Document[], templates: Templates): Document[] {
  const used = new Set(chosen);
  for (const document of chosen) {
    validate(document.resource as Workflow, {
      getTemplate(name) {
        const found = templates.find(name, document);
        if (found) used.add(found);
        return found?.resource as WorkflowTemplate | undefined;
      },
    });
  }
  const hasEntrypoint = ({ resource }: Document): unknown =>
    (resource as WorkflowTemplate | undefined)?.spec.entrypoint;
  return documents.filter((document) => !used.has(document) && hasEntrypoint(document));
}

/** The workflow that the document is, or that would be made from it. */
function workflowOf({ resource }: Document): Workflow {
  const { kind, metadata, spec } = resource as Workflow;
  const { name, generateName, namespace, labels, annotations } = metadata;
  if (kind === 'Workflow') return { metadata: { name, generateName, namespace, labels, annotations }, spec };
  const generated = { generateName: name ? `${name}-` : generateName, namespace };
  if (kind === 'CronWorkflow') {
    const { workflowSpec, workflowMetadata } = (resource as CronWorkflow).spec;
    return {
      metadata: { labels: workflowMetadata?.labels, annotations: workflowMetadata?.annotations, ...generated },
      spec: workflowSpec,
    };
  }
  return { metadata: generated, spec };
}
