import { clientPrograms } from '@tiphys/cluster';
import { parseTime } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { argoFiles } from '@tiphys/scripts';
import { client } from './cluster.ts';
import { sandboxLabel } from './sandbox.ts';

const abandonedAfterMs = 3_600_000;

export async function setup(): Promise<void> {
  // Fetched here, once, so that no test spends its time on them.
  await clientPrograms();
  await argoFiles();

  const { items } = await client.list(resources.namespaces, { labelSelector: sandboxLabel });
  for (const { metadata } of items) {
    const isAbandoned = Date.now() - (parseTime(metadata.creationTimestamp) ?? 0) > abandonedAfterMs;
    if (isAbandoned && !metadata.deletionTimestamp) await unlessNotFound(client.delete(resources.namespaces, metadata));
  }
}
