import { isRecord, type KubernetesObject } from '@tiphys/core';
import { isAlreadyExists, isConflict, KubeError, unlessNotFound, type Patch } from '@tiphys/kube';
import { post, writeOptions } from './create.ts';
import { requestDeletion, untilGone } from './delete.ts';
import { hasMonitorLabels, monitorLabels, withMetadata, withOwner } from './marks.ts';
import { nameOf, read, type Step, type Target } from './step.ts';
import type { Declared } from './targets.ts';
import { applyPatch, lastAppliedOf, withLastApplied } from './three-way.ts';

/** The manager of kubectl's server-side apply, so that a step keeps the fields that it applied under Argo. */
const applyManager = 'kubectl';

function marked(step: Step, { manifest, ref }: Declared): KubernetesObject {
  const owned = withOwner(step, manifest, ref.namespace);
  return step.flags.subresource ? owned : withMetadata(owned, 'labels', monitorLabels(step));
}

export async function replace(step: Step, declared: Declared): Promise<KubernetesObject> {
  const { resource, ref } = declared;
  const manifest = marked(step, declared);
  if (step.flags.force) return recreate(step, { ...declared, manifest });
  const pinned = manifest.metadata.resourceVersion;
  const object = await step.call(
    async ({ client, signal }) => {
      const options = { ...writeOptions(step), signal };
      const resourceVersion =
        pinned ??
        (await client.get(resource, ref, { subresource: options.subresource, signal })).metadata.resourceVersion;
      return client.replace(resource, { ...manifest, metadata: { ...manifest.metadata, resourceVersion } }, options);
    },
    (error) => !pinned && isConflict(error),
  );
  step.log(`${nameOf(declared)} replaced`);
  return object;
}

async function recreate(step: Step, declared: Declared): Promise<KubernetesObject> {
  if (await requestDeletion(step, declared)) await untilGone(step, declared);
  const { manifest } = declared;
  const metadata = { ...manifest.metadata, resourceVersion: undefined };
  const object = await post(step, { ...declared, manifest: { ...manifest, metadata } });
  step.log(`${nameOf(declared)} created`);
  return object;
}

export function apply(step: Step, declared: Declared): Promise<KubernetesObject> {
  return step.flags.serverSide
    ? applyOnServer(step, declared)
    : applyHere(step, { ...declared, manifest: withLastApplied(marked(step, declared)) });
}

async function applyOnServer(step: Step, declared: Declared): Promise<KubernetesObject> {
  const { resource, ref } = declared;
  const patch = { type: 'apply', body: withOwner(step, declared.manifest, ref.namespace) } as const;
  const object = await step.call(({ client, signal }) =>
    client.patch(resource, ref, patch, { ...writeOptions(step), fieldManager: applyManager, signal }),
  );
  step.log(`${nameOf(declared)} serverside-applied`);
  if (step.flags.subresource || hasMonitorLabels(step, object)) return object;
  // Were the labels applied, they would conflict with those of the step that created the object.
  const labelling = { type: 'merge', body: { metadata: { labels: monitorLabels(step) } } } as const;
  return step.call(({ client, signal }) => client.patch(resource, ref, labelling, { signal }));
}

async function applyHere(step: Step, declared: Declared): Promise<KubernetesObject> {
  const { resource, ref, manifest } = declared;
  let current = await unlessNotFound(read(step, declared));
  if (!current) {
    try {
      const object = await post(step, declared);
      step.log(`${nameOf(declared)} created`);
      return object;
    } catch (error) {
      if (!isAlreadyExists(error)) throw error;
      current = await read(step, declared);
    }
  }
  const schema = await step.call(({ catalog, signal }) => catalog.mergeSchema(resource, { signal }));
  const patch: Patch = {
    type: schema ? 'strategic' : 'merge',
    body: applyPatch(lastAppliedOf(current), manifest, schema),
  };
  try {
    const object = await step.call(({ client, signal }) =>
      client.patch(resource, ref, patch, { ...writeOptions(step), signal }),
    );
    step.log(`${nameOf(declared)} configured`);
    return object;
  } catch (error) {
    const isImmutable = error instanceof KubeError && error.code === 422;
    if (!step.flags.force || !(isImmutable || isConflict(error))) throw error;
    // The old object is deleted only if the new one would be accepted.
    await step
      .call(({ client, signal }) => client.create(resource, manifest, { ...writeOptions(step), dryRun: true, signal }))
      .catch((refusal: unknown) => {
        if (!isAlreadyExists(refusal)) throw refusal;
      });
    return recreate(step, declared);
  }
}

export async function patch(step: Step, target: Target, document: unknown): Promise<KubernetesObject> {
  const { resource, ref } = target;
  const change = patchOf(step, target, document);
  const object = await step
    .call(({ client, signal }) => client.patch(resource, ref, change, { subresource: step.flags.subresource, signal }))
    .catch((error: unknown) => {
      if (!(error instanceof KubeError && error.code === 415 && change.type === 'strategic')) throw error;
      throw new Error(
        `${resource.kind} is a custom resource, which takes no strategic merge patch. Set mergeStrategy to merge or json.`,
      );
    });
  step.log(`${nameOf(target)} patched`);
  return object;
}

function patchOf(step: Step, { ref }: Target, document: unknown): Patch {
  const type = step.template.mergeStrategy || 'strategic';
  if (type === 'json') {
    if (Array.isArray(document) && document.every(isRecord)) return { type, body: document };
    throw new Error('with mergeStrategy json, the manifest must be a list of operations');
  }
  if (!isRecord(document))
    throw new Error(`with mergeStrategy ${type}, the manifest must be a map. For a list of operations, use json.`);
  return {
    type: type === 'merge' ? 'merge' : 'strategic',
    body: withOwner(step, document as unknown as KubernetesObject, ref.namespace),
  };
}
