import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { step, withLock } from '@tiphys/scripts';
import { type App, apps } from './apps.ts';
import type { Cluster } from './cluster.ts';
import { install, waitForRollout } from './install.ts';

type AppImages = Partial<Record<App, string>>;

/**
 * Starts the cluster unless it runs, and brings its installation up to date with this checkout. An app that does not
 * build keeps its last image and fails the call, but does not hold back the others.
 */
export async function up(cluster: Cluster): Promise<void> {
  const { images, failures } = await withLock(cluster.folder, async () => {
    await cluster.start();
    await cluster.provideStockImages();
    const built = await step('Building images', () => buildImages(cluster));
    await step('Applying the manifests', () => install(cluster, Object.values(built.images)));
    return built;
  });
  if (apps.every((app) => images[app])) await step('Waiting for the pods', () => waitForRollout(cluster));
  if (failures.length > 0) throw new Error([...failures, 'The other apps were installed.'].join('\n'));
}

export async function down(cluster: Cluster): Promise<void> {
  await withLock(cluster.folder, () => step('Removing the cluster', () => cluster.stop()));
}

async function buildImages(cluster: Cluster): Promise<{ images: AppImages; failures: string[] }> {
  const record = join(cluster.folder, 'app-images.json');
  const images = existsSync(record) ? (JSON.parse(await readFile(record, 'utf8')) as AppImages) : {};
  const failures = [];
  for (const app of apps) {
    try {
      images[app] = await cluster.provideAppImage(app);
    } catch (error) {
      failures.push(`The image of the ${app} was not built: ${(error as Error).message}`);
    }
  }
  await writeFile(`${record}.new`, JSON.stringify(images));
  await rename(`${record}.new`, record);
  return { images, failures };
}
