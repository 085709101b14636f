// Which workflows are this replica's. A workflow's bucket follows from its key alone, so whoever creates it need know nothing.
// The label only spares a replica the events of the others' objects: one that lacks it reaches all, and all but one drop it.
import { labels, nameHash, type KubernetesObject } from '@tiphys/core';
import { keyOf, type Share } from '@tiphys/kube';
import { workflowKeyOf } from '../caches.ts';

const buckets = Array.from({ length: 256 }, (_, bucket) => bucket);

export function bucketOf(workflowKey: string): number {
  return Number(nameHash(workflowKey)) % buckets.length;
}

function hasBucket({ index, count }: Share, bucket: number): boolean {
  return Math.floor((bucket * count) / buckets.length) === index;
}

/** Without a share, all workflows are this controller's. */
export function owns(share: Share | undefined, workflowKey: string): boolean {
  return !share || hasBucket(share, bucketOf(workflowKey));
}

/** The leader also does what concerns no one workflow: schedules, retention and sweeps. */
export function leads(share: Share | undefined): boolean {
  return !share || share.index === 0;
}

/** Narrows a cache of objects that belong to workflows to those of this share. */
export function withinShare(
  share: Share | undefined,
  labelSelector: string,
): { labelSelector: string; filter?: (object: KubernetesObject) => boolean } {
  if (!share) return { labelSelector };
  const others = buckets.filter((bucket) => !hasBucket(share, bucket));
  return {
    labelSelector: `${labelSelector},${labels.bucket} notin (${others.join()})`,
    filter: (object) => owns(share, workflowKeyOf(object)),
  };
}

/** The object with the label of its workflow's bucket, if there are several replicas. A lone one corrects a label that was copied. */
export function inBucket<T extends KubernetesObject>(
  share: Share | undefined,
  object: T,
  workflow: { name?: string },
): T {
  const { metadata } = object;
  if (!share && metadata.labels?.[labels.bucket] === undefined) return object;
  const bucket = String(bucketOf(keyOf({ namespace: metadata.namespace, name: workflow.name })));
  return { ...object, metadata: { ...metadata, labels: { ...metadata.labels, [labels.bucket]: bucket } } };
}
