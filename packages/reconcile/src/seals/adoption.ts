import type { KeyObject } from 'node:crypto';
import { instanceSelector, packNodes, type ObjectMeta, type Workflow } from '@tiphys/core';
import { openSeal, sealKeys, sealOf, sealOn } from '@tiphys/engine';
import { isConflict, isInvalid, keyOf, listPages, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import pLimit from 'p-limit';
import type { ControllerOptions } from '../options.ts';
import type { StoredKey } from './stored-key.ts';

const mostConflicts = 20;

export interface Adoption {
  stored: StoredKey;
  /** The workflows that were seen without restrictions, if this controller has run so. */
  known: readonly ObjectMeta[] | undefined;
  /** Called before anything is sealed. */
  onKey: (key: KeyObject) => void;
}

/**
 * Finds the key to seal with. If there is none, the workflows that exist are from before an upgrade, from before the
 * restrictions, or from before the key was lost. A key is then made and they are sealed as they stand, which happens
 * once: the Secret records when it is done.
 */
export async function adoptOnce(
  options: ControllerOptions,
  { stored, known, onKey }: Adoption,
  signal: AbortSignal,
): Promise<void> {
  const found = await stored.read();
  if (found && !found.adoptUntil) {
    onKey(found.key);
    // Another replica saw the restrictions first. What this one has written since then has no seal.
    if (options.share && known) await adoptAll(options, known, found.key, signal);
    return;
  }

  const existing = (options.share ? undefined : known) ?? (await listWorkflows(options, signal));
  const times = existing.map(({ creationTimestamp = '' }) => creationTimestamp);
  const { key, adoptUntil } = found ?? (await stored.create(times.toSorted().at(-1)));
  onKey(key);
  if (!adoptUntil) return;
  const due = existing.filter(({ creationTimestamp = '' }) => creationTimestamp <= adoptUntil);
  options.logger.warn({ workflows: due.length }, 'There was no key for seals, so the workflows that exist are adopted');
  await adoptAll(options, options.share && known ? [...due, ...known] : due, key, signal);
  // Another instance may have written its own entry meanwhile.
  if ((await stored.read())?.key.equals(key) !== true) throw new Error('the key was changed during the adoption');
  await stored.write({ key });
}

async function listWorkflows(
  { client, config, namespace }: ControllerOptions,
  signal: AbortSignal,
): Promise<ObjectMeta[]> {
  const selection = { namespace, labelSelector: instanceSelector(config().instanceID), signal };
  const found: ObjectMeta[] = [];
  for await (const { items } of listPages(client, metadataOf(resources.workflows), selection)) {
    for (const { metadata } of items) {
      const { namespace, name, uid, creationTimestamp } = metadata;
      found.push({ namespace, name, uid, creationTimestamp });
    }
  }
  return found;
}

async function adoptAll(
  options: ControllerOptions,
  refs: readonly ObjectMeta[],
  key: KeyObject,
  signal: AbortSignal,
): Promise<void> {
  await pLimit(16).map(refs, (ref) => adopt(options, ref, key, signal));
}

/** Only annotations change. The stored spec and templates stay unchecked until they are next needed. */
async function adopt(options: ControllerOptions, ref: ObjectMeta, key: KeyObject, signal: AbortSignal): Promise<void> {
  const { client, logger } = options;
  for (let tries = 1; ; tries++) {
    const workflow = await unlessNotFound(client.get(resources.workflows, ref, { signal }));
    if (!workflow || workflow.metadata.uid !== ref.uid || openSeal(sealOn(workflow), key)?.uid === ref.uid) return;
    try {
      const seal = sealOf(unchecked(workflow), key, packNodes(workflow).storedBytes);
      const annotations = { [sealKeys.seal]: seal, [sealKeys.sourcesChecked]: null };
      const body = { metadata: { resourceVersion: workflow.metadata.resourceVersion, annotations } };
      await unlessNotFound(client.patch(metadataOf(resources.workflows), ref, { type: 'merge', body }, { signal }));
      return;
    } catch (err) {
      if (isConflict(err) && tries < mostConflicts) continue;
      // One workflow must not hold up all others.
      if (!isConflict(err) && !isInvalid(err) && !(err instanceof RangeError) && !(err instanceof TypeError)) throw err;
      logger.warn({ workflow: keyOf(ref), err }, 'Could not adopt the workflow, so its status will be refused');
      return;
    }
  }
}

function unchecked(workflow: Workflow): Workflow {
  const { [sealKeys.sourcesChecked]: _, ...annotations } = workflow.metadata.annotations ?? {};
  const { status } = workflow;
  return {
    ...workflow,
    metadata: { ...workflow.metadata, annotations },
    status: status?.offloadNodeStatusVersion ? { ...status, nodes: undefined } : status,
  };
}
