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
 *
 * Another replica may have a run to archive, which it does soon after the database is back. So among replicas a version
 * goes only if the last sweep, too, found it unused. Gives those that this one did.
 */
export async function sweepOffloadedNodes(
  services: Services,
  { nodes }: Persistence,
  unusedBefore: ReadonlySet<string>,
): Promise<Set<string>> {
  const { client, clock, share, signal, unsavedRuns, namespace: managed } = services;
  const unused = new Set<string>();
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
      const id = `${row.uid}/${row.version}`;
      if (inUse.get(row.uid) === row.version || unsavedRuns.needs(row)) await nodes.renew(row, now - dayMs, now);
      else if (share && !unusedBefore.has(id)) unused.add(id);
      else await nodes.delete(row, now - (inUse.has(row.uid) || nodes.isOwn(row) ? keptMs : unclaimedMs));
    }
  }
  return unused;
}
