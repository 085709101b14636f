import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Image, appImage, apps, contentTag, manifestOf } from '@tiphys/images';
import { buildApps, isCheckout, step, tool, withLock } from '@tiphys/scripts';
import type { Cluster } from './cluster.ts';
import { install, waitForRollout } from './install.ts';
import { standIns } from './sealed/stand-ins.ts';

/**
 * Starts the cluster unless it runs, and brings its installation up to date with this copy of Tiphys. An app that does
 * not build keeps its last code and fails the call, but does not hold back the others.
 */
export async function up(cluster: Cluster, options: { nodes?: number } = {}): Promise<void> {
  const { images, failures } = await withLock(cluster.folder, async () => {
    const building = step('Building images', buildImages);
    // Fetched while the cluster starts. If that fails, it fails again below.
    void Promise.allSettled([tool('clients'), cluster.isSealed && standIns()]);
    await startOrCleanUp(cluster, options);
    await cluster.provideStockImages();
    const built = await building;
    await cluster.loadImages(built.images);
    await step('Applying the manifests', () =>
      install(
        cluster,
        built.images.map(({ name }) => name),
      ),
    );
    return built;
  });
  if (images.length === apps.length) await step('Waiting for the pods', () => waitForRollout(cluster));
  if (failures.length > 0) throw new Error([...failures, 'The other apps were installed.'].join('\n'));
}

export async function down(cluster: Cluster): Promise<void> {
  await withLock(cluster.folder, () => step('Removing the cluster', () => cluster.stop()));
}

/** A new cluster that fails to start leaves only its logs, so the next can have any provider. */
export async function startOrCleanUp(cluster: Cluster, options?: { nodes?: number }): Promise<void> {
  const wasRunning = await cluster.isRunning();
  try {
    await cluster.start(options);
  } catch (cause) {
    if (wasRunning) throw cause;
    const [logs, kept] = [join(cluster.folder, 'logs'), `${cluster.folder}.logs`];
    const hasLogs = existsSync(logs);
    await rm(kept, { recursive: true, force: true });
    if (hasLogs) await rename(logs, kept);
    await cluster.stop();
    throw hasLogs ? new Error(`${(cause as Error).message}\nThe cluster's logs are in ${kept}.`, { cause }) : cause;
  }
}

/** Each image's tag follows its content. */
async function buildImages(): Promise<{ images: Image[]; failures: string[] }> {
  const failures: string[] = [];
  if (isCheckout) await buildApps(apps).catch((error: Error) => failures.push(error.message));
  const images = await Promise.all(
    apps.map(async (app) => {
      try {
        const image = await appImage(app);
        return { ...image, name: `tiphys/${app}:${contentTag(manifestOf(image).manifest.digest)}` };
      } catch (error) {
        failures.push(`The image of the ${app} was not built: ${(error as Error).message}`);
        return [];
      }
    }),
  );
  return { images: images.flat(), failures };
}
