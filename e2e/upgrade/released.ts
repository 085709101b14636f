import { existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { type App, type Image, appImage, apps, layerOf } from '@tiphys/images';
import { cacheFolder, capture, repositoryRoot, step, withLock } from '@tiphys/scripts';

/** Every release, with the arguments of Node that make it write each app's files to a folder. Add to it, and remove none. */
export const releases = [{ commit: '45d00fd', writeFiles: ['packages/cluster/src/write-app-files.ts'] }];

export interface BuiltRelease {
  /** Its `deploy` folder. */
  deploy: string;
  images: Record<App, Image>;
}

/** Builds a release from this repository's history, once. Its code goes on today's base image. */
export async function buildRelease({ commit, writeFiles }: (typeof releases)[number]): Promise<BuiltRelease> {
  const folder = join(cacheFolder, 'releases', commit);
  const marker = join(folder, '.complete');
  await withLock(folder, async () => {
    if (existsSync(marker)) return;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await step(`Building the release ${commit}`, async () => {
      await capture('git', ['archive', `--output=${folder}/source.tar`, commit], { cwd: repositoryRoot }).catch(
        (cause) => {
          throw new Error(`This clone lacks the commit ${commit}. Fetch it with \`git fetch --unshallow\`.`, { cause });
        },
      );
      await capture('tar', ['-xf', 'source.tar'], { cwd: folder });
      await capture('pnpm', ['install', '--frozen-lockfile'], { cwd: folder, env: { CI: 'true' } });
      await capture(process.execPath, [...writeFiles, 'files'], { cwd: folder });
    });
    await writeFile(marker, '');
  });
  const images = await Promise.all(
    apps.map(async (app) => [app, await imageOf(app, commit, join(folder, 'files', app))]),
  );
  return { deploy: join(folder, 'deploy'), images: Object.fromEntries(images) as Record<App, Image> };
}

async function imageOf(app: App, tag: string, folder: string): Promise<Image> {
  const today = await appImage(app, { tag });
  const files = globSync(join(folder, '**')).filter((file) => statSync(file).isFile());
  const own = await layerOf(
    Object.fromEntries(files.map((file) => [relative(folder, file), { content: readFileSync(file) }])),
  );
  return { ...today, layers: [...today.layers.slice(0, -1), own] };
}
