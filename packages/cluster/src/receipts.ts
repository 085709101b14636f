import { existsSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Image, fullName, manifestOf } from '@tiphys/images';
import { step, withLock } from '@tiphys/scripts';

/**
 * Calls `load` with those of the images that are new to a cluster, or have changed since it got them. An archive leaves
 * no receipt, so a real image that the user loads over its stand-in stays.
 */
export async function loadChanged(
  clusterFolder: string,
  images: Image[],
  load: (changed: Image[]) => Promise<unknown>,
): Promise<void> {
  const receipt = ({ name }: Image): string => join(clusterFolder, 'images', encodeURIComponent(fullName(name)));
  const digest = (image: Image): string => manifestOf(image).manifest.digest;
  const changed = images.filter(
    (image) => !existsSync(receipt(image)) || readFileSync(receipt(image), 'utf8') !== digest(image),
  );
  if (changed.length === 0) return;
  const title = changed.length > 4 ? `${changed.length} images` : changed.map(({ name }) => name).join(', ');
  await step(`Loading ${title}`, () => oneLoadAtATime(clusterFolder, () => load(changed)));
  await mkdir(join(clusterFolder, 'images'), { recursive: true });
  for (const image of changed) await writeFile(receipt(image), digest(image));
}

/**
 * The registry rewrites a repository's files in place, so a push fails when it reads what another is writing. And
 * imports that share a layer hold each other up for seconds.
 */
export async function oneLoadAtATime(clusterFolder: string, load: () => Promise<unknown>): Promise<void> {
  await withLock(join(clusterFolder, 'images'), load);
}
