import type { ObjectMeta } from '@tiphys/core';
import { listPages, metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';
import type { NodesVersion, Persistence, Swept } from './ports.ts';

/** A version is kept this long after it was saved, for the write that names it and for those who read that write. */
const keptMs = 5 * 60_000;
const dayMs = 86_400_000;
/** Each cluster renews the versions that it uses once a day. One that nobody has renewed for this long is nobody's. */
const unclaimedMs = 30 * dayMs;

/**
 * Deletes the versions that no workflow names and the chunks of workflows that have gone, unless a run has yet to be
 * archived. Other instances share the tables, so this asks Kubernetes and no cache. So may other clusters, whose workflows it cannot see.
 *
 * Another replica may have a run to archive, which it does soon after the database is back. So among replicas a version
 * goes only if the last sweep, too, found it unused. Gives those that this one did.
 */
export async function sweepOffloadedNodes(
  services: Services,
  { nodes, chunks }: Persistence,
  unusedBefore: ReadonlySet<string>,
): Promise<Set<string>> {
  const { client, clock, config, signal, unsavedRuns } = services;
  const unused = await sweep(services, nodes, unusedBefore, async (rows, live) => {
    const workflow = live && (await unlessNotFound(client.get(resources.workflows, live, { signal })));
    return rows.filter((row) => workflow?.status?.offloadNodeStatusVersion === row.version || unsavedRuns.needs(row));
  });
  // Under `skipMigration`, only those who offload need have made the table.
  if (!config().persistence?.nodeStatusOffLoad && config().persistence?.skipMigration) return unused;
  const ofChunks = await sweep(services, chunks, unusedBefore, async (rows, live) => {
    const uid = rows[0]?.uid ?? '';
    if (live || unsavedRuns.hasRunOf(uid)) return rows;
    // Its run may have reached the archive since the rows were listed.
    return (await chunks.savedBefore(clock.now() - keptMs, uid)).length > 0 ? [] : rows;
  });
  return unused.union(ofChunks);
}

/** `needed` is given the rows of one workflow, and its metadata if it exists. */
async function sweep(
  { client, clock, share, signal, namespace: managed }: Services,
  table: Swept,
  unusedBefore: ReadonlySet<string>,
  needed: (rows: NodesVersion[], live: ObjectMeta | undefined) => Promise<NodesVersion[]>,
): Promise<Set<string>> {
  const unused = new Set<string>();
  const now = clock.now();
  for (const [namespace, all] of Map.groupBy(await table.savedBefore(now - keptMs), (row) => row.namespace)) {
    if (managed !== undefined && namespace !== managed) continue;
    const byUid = Map.groupBy(all, ({ uid }): string | undefined => uid);
    const live = new Map<string | undefined, ObjectMeta>();
    for await (const { items } of listPages(client, metadataOf(resources.workflows), { namespace, signal })) {
      for (const { metadata } of items) if (byUid.has(metadata.uid)) live.set(metadata.uid, metadata);
    }
    for (const [uid, rows] of byUid) {
      const kept = await needed(rows, live.get(uid));
      for (const row of rows) {
        const id = `${uid}/${row.version}`;
        if (kept.includes(row)) await table.renew(row, now - dayMs, now);
        else if (share && !unusedBefore.has(id)) unused.add(id);
        else await table.delete(row, now - (live.has(uid) || table.isOwn(row) ? keptMs : unclaimedMs));
      }
    }
  }
  return unused;
}
