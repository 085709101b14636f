import { finalizers, identityOf, owningWorkflow, type Pod } from '@tiphys/core';
import { metadataOf, refOf, resources, unlessNotFound } from '@tiphys/kube';
import { releasePod } from './pod-writes.ts';
import type { Services } from './services.ts';

/**
 * Removes the finalizer from the pods of a workflow that is gone or being deleted, so that they can go too. One that
 * keeps a lock or a place stays in view until it has ended.
 */
export async function releaseOrphans({ client, caches, lanes, sharing, signal }: Services, key: string): Promise<void> {
  const outlives = (pod: Pod, uid: string | undefined): boolean =>
    uid === undefined || owningWorkflow(pod)?.uid !== uid;
  const cached = caches.workflows.get(key)?.metadata;
  const suspects = caches.pods
    .byIndex('workflow', key)
    .filter((pod) => pod.metadata.finalizers?.includes(finalizers.podStatus) && !sharing.isHeldBy(pod))
    .filter((pod) => outlives(pod, cached?.deletionTimestamp ? undefined : cached?.uid));
  if (suspects.length === 0) return;

  // The cache may just not have the workflow yet, and a result must not be lost to that.
  const live = (await unlessNotFound(client.get(metadataOf(resources.workflows), refOf(key), { signal })))?.metadata;
  const orphans = suspects.filter(
    (pod) => outlives(pod, live?.deletionTimestamp ? undefined : live?.uid) && !sharing.isHeldBy(pod),
  );
  await lanes.background.map(orphans, (pod) => releasePod(client, identityOf(pod), true, signal));
}
