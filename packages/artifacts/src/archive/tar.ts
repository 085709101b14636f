import { createReadStream } from 'node:fs';
import { readlink } from 'node:fs/promises';
import { pipeline as connect } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack, type Header, type Pack } from 'tar-stream';
import type { Chunks } from '../content.ts';
import { walk } from '../files.ts';
import type { Entry } from './confined-folder.ts';

const ignore = (): void => {};

/** A gzipped tar of `path`, whose one top entry is `name`. Sockets, pipes and devices are left out. */
export async function* packTar(path: string, name: string, level: number | undefined): Chunks {
  const tar = pack();
  // A failure of either side destroys the gzip stream, so its reader hears of it.
  const gzip = connect(tar, createGzip({ level, chunkSize: 64 * 1024 }), ignore);
  addTree(tar, path, name).then(
    () => tar.finalize(),
    (error: Error) => gzip.destroy(error),
  );
  yield* gzip;
}

async function addTree(tar: Pack, root: string, rootName: string): Promise<void> {
  for await (const { path, name, stats } of walk(root, rootName)) {
    const header = { name, mode: stats.mode & 0o777, mtime: stats.mtime };
    if (stats.isDirectory()) {
      await addEmpty(tar, { ...header, name: `${name}/`, type: 'directory' });
    } else if (stats.isSymbolicLink()) {
      await addEmpty(tar, { ...header, type: 'symlink', linkname: await readlink(path) });
    } else if (stats.isFile() && stats.size === 0) {
      await addEmpty(tar, header);
    } else if (stats.isFile()) {
      // A file that is still growing is cut at the size in its header.
      await pipeline(createReadStream(path, { end: stats.size - 1 }), tar.entry({ ...header, size: stats.size }));
    }
  }
}

function addEmpty(tar: Pack, header: Partial<Header> & { name: string }): Promise<void> {
  return new Promise((resolve, reject) => {
    tar.entry(header, Buffer.alloc(0), (error) => (error ? reject(error) : resolve())).on('error', reject);
  });
}

/** A file's content must be read before the next entry is asked for. Devices and pipes are left out. */
export async function* tarEntries(content: Chunks, gzipped: boolean): AsyncIterable<Entry> {
  const tar = extract();
  if (gzipped) connect(content, createGunzip({ chunkSize: 64 * 1024 }), tar, ignore);
  else connect(content, tar, ignore);
  for await (const member of tar) {
    const { name, mode, mtime: modified, size, type, linkname } = member.header;
    const target = linkname ?? '';
    // The archive's own iterator reports a failure; this only keeps it from being raised twice.
    member.on('error', ignore);
    if (type === 'file' || type === 'contiguous-file')
      yield { type: 'file', name, mode, modified, size, content: member as Chunks };
    else if (type === 'directory') yield { type: 'folder', name, mode };
    else if (type === 'symlink') yield { type: 'symlink', name, target };
    else if (type === 'link') yield { type: 'hardlink', name, target };
    else if (!type) throw new Error(`its entry "${name}" is of an unknown type. Pack it without --sparse.`);
    member.resume();
  }
}
