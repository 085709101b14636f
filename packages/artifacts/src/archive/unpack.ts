import { join } from 'node:path';
import { constants, gunzipSync } from 'node:zlib';
import type { Artifact } from '@tiphys/core';
import type { StoredFile } from '../content.ts';
import { setFileAttributes } from '../files.ts';
import { peek, writeChunks } from '../streams.ts';
import { ConfinedFolder, type Entry, type UnpackLimits } from './confined-folder.ts';

/** Enough compressed bytes to hold a gzip header and the first block of a tar. */
export const headBytes = 4096;
const tarBlockBytes = 512;

/**
 * Writes the content somewhere in `scratch`, an empty folder, and returns the path of the result. With no `archive`,
 * a gzipped tar is unpacked and anything else is kept as it is. An archive of one entry gives that entry.
 */
export async function unpack(
  source: StoredFile,
  archive: Artifact['archive'],
  scratch: string,
  limits?: Partial<UnpackLimits>,
): Promise<string> {
  const { head, content } = await peek(source.content, headBytes);
  const extract = async (entries: AsyncIterable<Entry>): Promise<string> => {
    const folder = await ConfinedFolder.create(join(scratch, 'unpacked'), limits);
    for await (const entry of entries) await folder.add(entry);
    return folder.finish();
  };

  if (!archive?.none && !archive?.zip) {
    const inflated = inflateHead(head);
    if (archive?.tar || (inflated && isTarHeader(inflated))) {
      return extract((await import('./tar.ts')).tarEntries(content, inflated !== undefined));
    }
  }
  const file = join(scratch, 'file');
  await writeChunks(file, content);
  if (archive?.zip) return extract((await import('./zip.ts')).zipEntries(file));
  await setFileAttributes(file, source);
  return file;
}

export function inflateHead(head: Buffer): Buffer | undefined {
  if (head[0] !== 0x1f || head[1] !== 0x8b) return undefined;
  try {
    return gunzipSync(head.subarray(0, headBytes), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}

/** Every tar dialect has the header's checksum at the same place, counted with that field as spaces. */
export function isTarHeader(bytes: Buffer): boolean {
  if (bytes.length < tarBlockBytes) return false;
  const header = Buffer.from(bytes.subarray(0, tarBlockBytes));
  const stated = Number.parseInt(header.toString('latin1', 148, 156), 8);
  return stated === header.fill(' ', 148, 156).reduce((sum, byte) => sum + byte, 0);
}
