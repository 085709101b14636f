import type { Artifact } from '@tiphys/core';
import type { Chunks } from '../content.ts';
import { walk } from '../files.ts';

/** The last part of the key of an output artifact that has no key of its own. */
export function archiveFileName({ name, archive }: Artifact): string {
  if (archive?.none) return name;
  return archive?.zip ? `${name}.zip` : `${name}.tgz`;
}

/** The archive of `path`, made as it is read. Its one top entry is `name`. */
export async function pack(path: string, name: string, archive: Artifact['archive']): Promise<Chunks> {
  const content = await packed(path, name, archive);
  return { [Symbol.asyncIterator]: () => content[Symbol.asyncIterator](), mostBytes: () => mostPackedBytes(path) };
}

/** Content that does not compress grows a little, and each entry has a header. */
async function mostPackedBytes(path: string): Promise<number> {
  let bytes = 0;
  for await (const { stats } of walk(path)) bytes += stats.size * 1.01 + 8192;
  return bytes;
}

async function packed(path: string, name: string, archive: Artifact['archive']): Promise<Chunks> {
  if (archive?.zip) return (await import('./zip.ts')).packZip(path, name);
  const level = archive?.tar?.compressionLevel;
  if (level !== undefined && (level < -2 || level > 9)) {
    throw new Error(`compressionLevel is ${level}. Give 0 (none) to 9 (smallest).`);
  }
  // -2 is Go's level for "fastest"; zlib has no such number.
  return (await import('./tar.ts')).packTar(path, name, level === -2 ? 1 : level);
}
