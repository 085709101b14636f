import { clientPrograms } from '@tiphys/cluster';
import { parseTime } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { client } from './cluster.ts';
import { sandboxLabel } from './sandbox.ts';
import { hasShared, sharedPath } from './shared.ts';

const abandonedAfterMs = 3_600_000;

export async function setup(): Promise<void> {
  if (!hasShared) console.warn(`${sharedPath()} is absent, so the suites that read Argo's examples are left out.`);
  // Installed here, once, so that no test spends its time on it.
  await clientPrograms();

  const { items } = await client.list(resources.namespaces, { labelSelector: sandboxLabel });
  for (const { metadata } of items) {
    const isAbandoned = Date.now() - (parseTime(metadata.creationTimestamp) ?? 0) > abandonedAfterMs;
    if (isAbandoned && !metadata.deletionTimestamp) await unlessNotFound(client.delete(resources.namespaces, metadata));
  }
}
