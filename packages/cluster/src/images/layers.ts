import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { cacheFolder, capture, withLock } from '@tiphys/scripts';
import tar from 'tar-stream';
import { type Blob, blobOf, contentTag, digestOf } from './image.ts';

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
export async function packedLayer(folder: string, selection: string[]): Promise<Blob> {
  const file = join(cacheFolder, 'layers', `${contentTag(digestOf(JSON.stringify([folder, selection])))}.tar`);
  const digestFile = `${file}.digest`;
  if (!existsSync(digestFile)) {
    await withLock(file, async () => {
      if (existsSync(digestFile)) return;
      await mkdir(dirname(file), { recursive: true });
      const reproducible = ['--sort=name', '--owner=0', '--group=0', '--numeric-owner', '--mode=a+rX'];
      await capture('tar', ['--create', '--file', file, ...reproducible, '--directory', folder, ...selection]);
      const hash = createHash('sha256');
      await pipeline(createReadStream(file), hash);
      await writeFile(`${digestFile}.new`, `sha256:${hash.digest('hex')}`);
      await rename(`${digestFile}.new`, digestFile);
    });
  }
  return { file, digest: await readFile(digestFile, 'utf8'), size: (await stat(file)).size };
}
