import { step, withLock } from '@tiphys/scripts';
import { apps } from './apps.ts';
import type { Cluster } from './cluster.ts';
import { install, waitForRollout } from './install.ts';

/** Starts the cluster unless it runs, and brings its installation up to date with this checkout. */
export async function up(cluster: Cluster): Promise<void> {
  await withLock(cluster.folder, async () => {
    await cluster.start();
    await cluster.provideStockImages();
    await step('Installing Tiphys', async () => install(cluster, await cluster.provideAppImages(apps)));
  });
  await step('Waiting for its pods', () => waitForRollout(cluster));
}

export async function down(cluster: Cluster): Promise<void> {
  await withLock(cluster.folder, () => step('Removing the cluster', () => cluster.stop()));
}
