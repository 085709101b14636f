import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { capture } from '../processes.js';
import { download } from './download.js';

/**
 * Unpacks the source of a Go module into `folder/source`.
 * @param {string} folder
 * @param {string} module `PATH@VERSION`
 * @param {string} archivers The folder that has bsdtar.
 */
export async function unpackGoModule(folder, module, archivers) {
  const [path = '', version] = module.split('@');
  const [proxy = 'https://proxy.golang.org'] = /^https?:[^,|]+/.exec(process.env.GOPROXY ?? '') ?? [];
  const input = Readable.from([await download(`${proxy}/${path}/@v/${version}.zip`)]);
  const source = join(folder, 'source');
  await mkdir(source, { recursive: true });
  const strip = `--strip-components=${path.split('/').length}`;
  await capture(join(archivers, 'bsdtar'), ['-xf', '-', strip, '-C', source], { input });
}
