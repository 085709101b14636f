import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Chunks } from '../content.ts';
import { ArtifactError, causeOf } from '../errors.ts';
import { capped, peek } from '../streams.ts';
import type { Entry } from './confined-folder.ts';
import { headBytes, inflateHead, isTarHeader } from './unpack.ts';

/** Looking into an archive costs the reader's memory and time, and anybody's step made it. */
export const browsingLimits = { zipBytes: 32 * 2 ** 20, passedBytes: 2 ** 30, entries: 10_000 };

export class TooLargeToBrowseError extends ArtifactError {
  constructor(limit: string) {
    super(`The archive is too large to look into: the limit is ${limit}. Download it.`);
  }
}

export type Browsed = { entries: AsyncIterable<Entry> } | { file: Chunks };

/**
 * The entries of a tar or, with `isZip`, of a zip, with no use of a disk. Any other content is given back as it is.
 * The entries end in a `TooLargeToBrowseError` at a limit.
 */
export async function browse(source: Chunks, isZip: boolean): Promise<Browsed> {
  if (isZip) return { entries: bounded(inMemoryZip(source)) };
  const { head, content } = await peek(source, headBytes);
  const inflated = inflateHead(head);
  if (!isTarHeader(inflated ?? head)) return { file: content };
  return { entries: bounded((await import('./tar.ts')).tarEntries(content, inflated !== undefined)) };
}

async function* inMemoryZip(source: Chunks): AsyncIterable<Entry> {
  const { zipBytes } = browsingLimits;
  const tooLarge = (): Error => new TooLargeToBrowseError(`${zipBytes / 2 ** 20} MiB for a zip`);
  yield* (await import('./zip.ts')).zipEntries(await buffer(capped(source, zipBytes, tooLarge)));
}

async function* bounded(entries: AsyncIterable<Entry>): AsyncIterable<Entry> {
  let [count, bytes] = [0, 0];
  try {
    for await (const entry of entries) {
      if (++count > browsingLimits.entries) throw new TooLargeToBrowseError(`${browsingLimits.entries} entries`);
      yield { ...entry, name: posix.join('/', entry.name).slice(1) };
      // The way to the next entry of a tar leads through all of this one.
      if (entry.type === 'file') bytes += entry.size ?? 0;
      if (bytes > browsingLimits.passedBytes) throw new TooLargeToBrowseError('1 GiB before a file');
    }
  } catch (error) {
    throw error instanceof ArtifactError ? error : new ArtifactError(`The archive cannot be read: ${causeOf(error)}`);
  }
}
