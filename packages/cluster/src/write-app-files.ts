/** For the Dockerfile: writes what each app adds to its image under FOLDER/APP. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { appFiles, apps } from './apps.ts';

const folder = process.argv[2];
if (!folder) throw new Error('Usage: node write-app-files.ts FOLDER');

for (const app of apps) {
  for (const [path, content, mode] of await appFiles(app)) {
    const file = join(folder, app, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { mode });
  }
}
