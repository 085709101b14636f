import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { cacheFolder, capture, program, withLock } from '@tiphys/scripts';
import tar from 'tar-stream';
import { type Blob, type Layer, blobOf, contentTag, digestOf } from './image.ts';

export type LayerEntry =
  | { content: string | Uint8Array; mode?: number; owner?: number }
  | { linkTo: string }
  | { folder: true; mode?: number; owner?: number };

/** A layer of the given entries, by absolute path. The same entries give the same digest. */
export async function layerOf(entries: Record<string, LayerEntry>): Promise<Blob> {
  const pack = tar.pack();
  for (const [path, entry] of Object.entries(entries)) {
    const header = { name: path.replace(/^\//, ''), mtime: new Date(0) };
    if ('linkTo' in entry) {
      pack.entry({ ...header, type: 'symlink', linkname: entry.linkTo }, '');
      continue;
    }
    const owned = { ...header, uid: entry.owner, gid: entry.owner };
    if ('folder' in entry) pack.entry({ ...owned, type: 'directory', mode: entry.mode ?? 0o755 }, '');
    else pack.entry({ ...owned, mode: entry.mode ?? 0o644 }, Buffer.from(entry.content));
  }
  pack.finalize();
  return blobOf(await buffer(pack));
}

/**
 * A layer that GNU tar packs from a tool's folder. A tool never changes, so the layer is made once.
 * @param selection What to pack, as arguments for tar.
 */
export function packedLayer(folder: string, selection: string[]): Promise<Blob> {
  return cached([folder, selection], async (file) => {
    const reproducible = ['--sort=name', '--mtime=@0', '--owner=0', '--group=0', '--numeric-owner', '--mode=a+rX'];
    const args = ['--create', '--file', file, ...reproducible, '--directory', folder, ...selection];
    await capture(await program('archivers', 'tar'), args);
  });
}

/** The layer for an image that leaves this machine. For any other, compression would only cost time. */
export async function compressed(layer: Blob): Promise<Layer> {
  const blob = await cached([layer.digest], (file) =>
    pipeline('file' in layer ? createReadStream(layer.file) : [layer.bytes], createGzip(), createWriteStream(file)),
  );
  return { ...blob, uncompressedDigest: layer.digest };
}

async function cached(key: unknown[], write: (file: string) => Promise<void>): Promise<Blob> {
  const file = join(cacheFolder, 'layers', contentTag(digestOf(JSON.stringify(key))));
  const digestFile = `${file}.digest`;
  await withLock(file, async () => {
    if (existsSync(digestFile)) return;
    await mkdir(dirname(file), { recursive: true });
    await write(file);
    const hash = createHash('sha256');
    await pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), hash);
    await writeFile(`${digestFile}.new`, `sha256:${hash.digest('hex')}`);
    await rename(`${digestFile}.new`, digestFile);
  });
  return { file, digest: await readFile(digestFile, 'utf8'), size: (await stat(file)).size };
}
