import {
  isRecord,
  matchesTerms,
  messageOf,
  own,
  parseLabelSelector,
  readManifests,
  type KubernetesObject,
} from '@tiphys/core';
import { listPages, metadataOf, type Resource } from '@tiphys/kube';
import type { Step, Target } from './step.ts';

/** An object of the manifest. */
export interface Declared extends Target {
  manifest: KubernetesObject;
}

/** The documents of a manifest, with the items of a `List` in its place. */
export function documentsOf(text: string): unknown[] {
  try {
    return readManifests(text).flatMap(({ value }): unknown[] =>
      isRecord(value) && value.kind === 'List' && Array.isArray(value.items) ? value.items : [value],
    );
  } catch (error) {
    throw new Error(`the manifest is not valid YAML: ${messageOf(error)}`, { cause: error });
  }
}

/** The manifest's objects that the step's selector admits. Each must have a name, unless the step is to generate one. */
export async function declaredObjects(step: Step, documents: readonly unknown[]): Promise<Declared[]> {
  const terms = parseLabelSelector(step.flags.labelSelector ?? '');
  const objects = documents.map((document) => asObject(document, step.action === 'create'));
  const admitted = objects.filter(({ metadata }) => matchesTerms(terms, (key) => own(metadata.labels, key)));
  if (admitted.length === 0)
    throw new Error(`the manifest holds no object${terms.length > 0 ? ' that the selector admits' : ''}`);
  const declared: Declared[] = [];
  for (const object of admitted) declared.push(await locate(step, object));
  return declared;
}

function asObject(
  document: unknown,
  mayGenerateName: boolean,
): KubernetesObject & { apiVersion: string; kind: string } {
  const { apiVersion, kind, metadata } = isRecord(document) ? document : {};
  if (typeof apiVersion !== 'string' || typeof kind !== 'string')
    throw new Error('each object of the manifest needs an apiVersion and a kind');
  const { name, generateName } = isRecord(metadata) ? metadata : {};
  const given = name || (mayGenerateName ? generateName : undefined);
  if (!given)
    throw new Error(
      `the ${kind} in the manifest needs metadata.name${mayGenerateName ? ' or metadata.generateName' : ''}`,
    );
  if (typeof given !== 'string')
    throw new Error(`the name of the ${kind} in the manifest must be text. Put it in quotes.`);
  return { ...(document as KubernetesObject), apiVersion, kind };
}

async function locate(step: Step, object: KubernetesObject & { apiVersion: string; kind: string }): Promise<Declared> {
  const { apiVersion, kind, metadata } = object;
  const resource = await step.call(({ catalog, signal }) => catalog.byKind(apiVersion, kind, { signal }));
  if (!resource)
    throw new Error(`the cluster serves no kind "${kind}" in version "${apiVersion}". Check both, or install its CRD.`);
  const flagged = step.flags.namespace;
  if (resource.namespaced && flagged && metadata.namespace && flagged !== metadata.namespace) {
    throw new Error(
      `the manifest names the namespace "${metadata.namespace}", but flags name "${flagged}". Give only one.`,
    );
  }
  const namespace = namespaceFor(step, resource, metadata.namespace);
  return {
    resource,
    ref: { namespace, name: metadata.name },
    manifest: { ...object, metadata: { ...metadata, namespace } },
  };
}

function namespaceFor({ flags, workflow }: Step, resource: Resource, declared?: string): string | undefined {
  return resource.namespaced ? declared || flags.namespace || workflow.namespace : undefined;
}

/** The objects that the flags name or select or, if they do neither, those of the manifest. */
export async function findTargets(step: Step, documents: readonly unknown[]): Promise<Target[]> {
  if (step.flags.targets.length === 0) return declaredObjects(step, documents);
  const found: Target[][] = [];
  for (const { type, name } of step.flags.targets) {
    const resource = await step.call(({ catalog, signal }) => catalog.byName(type, { signal }));
    if (!resource) throw new Error(`the cluster has no resource type "${type}"`);
    const namespace = namespaceFor(step, resource);
    const names = name ? [name] : await selectedNames(step, resource, namespace);
    found.push(names.map((selected) => ({ resource, ref: { namespace, name: selected } })));
  }
  return found.flat();
}

function selectedNames(step: Step, resource: Resource, namespace: string | undefined): Promise<string[]> {
  const { labelSelector, fieldSelector } = step.flags;
  return step.call(async ({ client, signal }) => {
    const pages = listPages(client, metadataOf(resource), { namespace, labelSelector, fieldSelector, signal });
    return (await Array.fromAsync(pages, ({ items }) => items.map(({ metadata }) => metadata.name ?? ''))).flat();
  });
}
