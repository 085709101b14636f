import { mkdir, realpath, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import type { Cluster } from './cluster.ts';
import { kubectl } from './kubectl.ts';
import { within } from './wait.ts';

const rolloutTimeoutMs = 300_000;

/** Applies deploy/dev with the given images, each a `tiphys/APP:TAG`. Kubernetes then rolls only what has changed. */
export async function install(cluster: Cluster, images: string[]): Promise<void> {
  const overlay = join(cluster.folder, 'overlay');
  await mkdir(overlay, { recursive: true });
  const kustomization = {
    resources: [relative(await realpath(overlay), join(repositoryRoot, 'deploy/dev'))],
    images: images.map((image) => image.split(':')).map(([name, newTag]) => ({ name, newTag })),
  };
  await writeFile(join(overlay, 'kustomization.yaml'), JSON.stringify(kustomization));
  await kubectl(cluster, ['apply', '--server-side', '--force-conflicts', '--validate=false', '--kustomize', overlay]);
}

/** Waits until every Deployment runs its current version, and gives up at once on one that keeps crashing. */
export async function waitForRollout(cluster: Cluster): Promise<void> {
  const deadline = Date.now() + rolloutTimeoutMs;
  for (;;) {
    try {
      await kubectl(cluster, ['rollout', 'status', '--namespace=argo', '--timeout=5s', 'deployment']);
      break;
    } catch (cause) {
      await refuseCrashes(cluster);
      if (Date.now() < deadline) continue;
      const pods = await kubectl(cluster, ['get', 'pods', '--namespace=argo']);
      throw new Error(`The pods in the namespace argo did not become ready:\n${pods}`, { cause });
    }
  }
  // A pod is refused until the controller manager has made its service account.
  await within(60_000, () => kubectl(cluster, ['get', 'serviceaccount', 'default', '--namespace=default']));
}

interface Pod {
  metadata: { name: string; creationTimestamp: string; deletionTimestamp?: string; labels?: { app?: string } };
  status: { containerStatuses?: { restartCount: number; state: { running?: object } }[] };
}

async function refuseCrashes(cluster: Cluster): Promise<void> {
  const { items } = JSON.parse(await kubectl(cluster, ['get', 'pods', '--namespace=argo', '--output=json'])) as {
    items: Pod[];
  };
  // Older pods are on their way out, and may be the very ones that this roll-out mends.
  const oldestFirst = items
    .filter((pod) => !pod.metadata.deletionTimestamp)
    .sort((a, b) => a.metadata.creationTimestamp.localeCompare(b.metadata.creationTimestamp));
  const newest = new Map(oldestFirst.map((pod) => [pod.metadata.labels?.app, pod]));
  for (const [app, { metadata, status }] of newest) {
    if (!app || !status.containerStatuses?.some(({ restartCount, state }) => restartCount > 0 && !state.running))
      continue;
    const log = await kubectl(cluster, ['logs', '--namespace=argo', '--tail=30', metadata.name]);
    throw new Error(`The pod argo/${metadata.name} keeps crashing:\n${log}`);
  }
}
