import { listPages, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';
import type { Persistence } from './ports.ts';

/** A version is kept this long after it was saved, for the write that names it and for those who read that write. */
const keptMs = 5 * 60_000;
const dayMs = 86_400_000;
/** Each cluster renews the versions that it uses once a day. One that nobody has renewed for this long is nobody's. */
const unclaimedMs = 30 * dayMs;

/**
 * Deletes the versions that no workflow names, unless a run of it has yet to be archived. Other instances share the
 * table, so this asks Kubernetes and no cache. So may other clusters, whose workflows it cannot see.
 */
export async function sweepOffloadedNodes(services: Services, { nodes }: Persistence): Promise<void> {
  const { client, clock, signal, unsavedRuns, namespace: managed } = services;
  const now = clock.now();
  for (const [namespace, versions] of Map.groupBy(await nodes.savedBefore(now - keptMs), (row) => row.namespace)) {
    if (managed !== undefined && namespace !== managed) continue;
    const uids = new Set<string | undefined>(versions.map(({ uid }) => uid));
    const inUse = new Map<string | undefined, string | undefined>();
    for await (const { items } of listPages(client, metadataOf(resources.workflows), { namespace, signal })) {
      for (const { metadata } of items.filter((item) => uids.has(item.metadata.uid))) {
        const workflow = await unlessNotFound(client.get(resources.workflows, metadata, { signal }));
        inUse.set(workflow?.metadata.uid, workflow?.status?.offloadNodeStatusVersion);
      }
    }
    for (const row of versions) {
      if (inUse.get(row.uid) === row.version || unsavedRuns.needs(row)) await nodes.renew(row, now - dayMs, now);
      else await nodes.delete(row, now - (inUse.has(row.uid) || nodes.isOwn(row) ? keptMs : unclaimedMs));
    }
  }
}
