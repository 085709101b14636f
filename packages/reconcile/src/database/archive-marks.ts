import { finalizers, labels, type ArchivingStatus, type ObjectMeta } from '@tiphys/core';
import { metadataOf, resources, type KubeClient } from '@tiphys/kube';
import { unlessGone } from '../pod-writes.ts';

/** Where a workflow stands with the archive. Undefined is for one that is running, or is not to be archived. */
export type Mark = Exclude<ArchivingStatus, 'Persisted'> | undefined;

export function isHeld({ finalizers: held }: ObjectMeta): boolean {
  return held?.includes(finalizers.archive) === true;
}

/** Whether the workflow has the label or the finalizer of one that awaits archiving. */
export function isMarkedPending(metadata: ObjectMeta): boolean {
  return isHeld(metadata) || metadata.labels?.[labels.archivingStatus] === 'Pending';
}

/** Sets the label, and with `Pending` the finalizer. Without a mark it takes those two off, and leaves `Archived`. */
export function marked(metadata: ObjectMeta, mark: Mark): ObjectMeta {
  if (!mark && !isMarkedPending(metadata)) return metadata;
  const { [labels.archivingStatus]: before, ...others } = metadata.labels ?? {};
  const label = mark ?? (before === 'Pending' ? undefined : before);
  // Kubernetes refuses a new finalizer on an object that is being deleted.
  const holds = mark === 'Pending' && (isHeld(metadata) || !metadata.deletionTimestamp);
  const kept = metadata.finalizers?.filter((name) => name !== finalizers.archive) ?? [];
  if (holds) kept.push(finalizers.archive);
  return {
    ...metadata,
    labels: label ? { ...others, [labels.archivingStatus]: label } : others,
    finalizers: kept.length > 0 ? kept : undefined,
  };
}

/** Marks this very version of a workflow. If it has changed, nothing happens. */
export function patchMark(client: KubeClient, metadata: ObjectMeta, mark: Mark, signal: AbortSignal): Promise<void> {
  const next = marked(metadata, mark);
  const body = {
    metadata: {
      resourceVersion: metadata.resourceVersion,
      labels: { [labels.archivingStatus]: next.labels?.[labels.archivingStatus] ?? null },
      finalizers: next.finalizers ?? null,
    },
  };
  return unlessGone(client.patch(metadataOf(resources.workflows), metadata, { type: 'merge', body }, { signal }));
}
