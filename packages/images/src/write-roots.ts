/** For the Dockerfile: `node write-roots.ts ARCHITECTURE FOLDER` unpacks each app's image into FOLDER/APP. */
import { createReadStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buildApps, capture, program } from '@tiphys/scripts';
import { appImage } from './app-image.ts';
import { apps } from './definitions.ts';
import { architectures } from './image.ts';

const [wanted, folder] = process.argv.slice(2);
const architecture = architectures.find((name) => name === wanted);
if (!architecture || !folder) throw new Error(`Usage: node write-roots.ts ${architectures.join('|')} FOLDER`);

await buildApps(apps);
for (const app of apps) {
  const root = join(folder, app);
  await mkdir(root, { recursive: true });
  for (const layer of (await appImage(app, { architecture })).layers) {
    const input = 'file' in layer ? createReadStream(layer.file) : Readable.from([layer.bytes]);
    await capture(await program('archivers', 'tar'), ['--extract', '--numeric-owner', '--directory', root], { input });
  }
}
