/** Writes each app's bundle to dist/APP, for the Dockerfile. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { apps, bundle } from './apps.ts';

for (const app of apps) {
  const folder = join(repositoryRoot, 'dist', app);
  await mkdir(folder, { recursive: true });
  for (const [name, content] of await bundle(app)) await writeFile(join(folder, name), content);
}
