import { stat } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { ConfinedFolder } from '../archive/confined-folder.ts';
import { AccessDeniedError, ArtifactNotFoundError } from '../errors.ts';
import { fileChunks, walk } from '../files.ts';
import type { Patience } from '../patience.ts';
import type { Chunks, Driver } from '../store.ts';
import { peek, writeChunks } from '../streams.ts';

/** A flat map from keys to objects, such as S3. Each method bounds and retries its own requests. */
export interface Bucket {
  get(key: string): Promise<Chunks>;
  put(key: string, content: Chunks): Promise<void>;
  keys(prefix: string): AsyncIterable<string>;
  /** May reject with ArtifactNotFoundError. */
  remove(key: string): Promise<void>;
}

/** Not an ArtifactNotFoundError: `optional` must not hide a mistake in the repository's settings. */
export class MissingBucketError extends Error {
  override readonly name = 'MissingBucketError';
  constructor(noun = 'bucket', remedy = 'check its name') {
    super(`the ${noun} does not exist. Create it, or ${remedy}.`);
  }
}

const concurrentObjects = 4;

/** Gives a bucket folders: a folder is all keys that start with its own and a slash. */
export function bucketDriver(bucket: Bucket, location: string, patience: Patience): Driver {
  const key = location.replace(/^\/+/, '');
  const namesFolder = key === '' || key.endsWith('/');
  const prefix = namesFolder ? key : `${key}/`;
  const isMarker = (child: string): boolean => child.endsWith('/');

  async function open(): Promise<Chunks> {
    if (namesFolder) throw new ArtifactNotFoundError('not found (a key that ends in "/" is not a file)');
    const { head, content } = await peek(await bucket.get(key), 1);
    // Stores with real folders, such as SeaweedFS, serve one as an empty object. A reader may have no right to list.
    if (head.length === 0 && (await isDirectory().catch(unlessDenied)))
      throw new ArtifactNotFoundError('it is a folder.');
    return content;
  }

  async function saveStream(content: Chunks): Promise<void> {
    if (namesFolder) throw new Error('the key of a file cannot end in "/". Add a file name.');
    await bucket.put(key, content);
  }

  async function isDirectory(): Promise<boolean> {
    for await (const _ of bucket.keys(prefix)) return true;
    return false;
  }

  async function loadFolder(path: string): Promise<void> {
    const folder = await ConfinedFolder.create(path);
    await forEachConcurrently(bucket.keys(prefix), (child) => {
      const name = child.slice(prefix.length);
      if (isMarker(child)) return folder.add({ type: 'folder', name });
      return patience.retry(async () => folder.add({ type: 'file', name, content: await bucket.get(child) }));
    });
  }

  async function saveFolder(root: string): Promise<void> {
    let isEmpty = true;
    await forEachConcurrently(walk(root), async ({ path, name, stats }) => {
      if (!stats.isFile()) return;
      isEmpty = false;
      await bucket.put(prefix + name, fileChunks(path));
    });
    // Without a marker, the next step could not tell an empty folder from a missing one.
    if (isEmpty) await bucket.put(prefix, Readable.from([]));
  }

  async function remove(child: string): Promise<void> {
    await bucket.remove(child).catch((error: unknown) => {
      if (!(error instanceof ArtifactNotFoundError)) throw error;
    });
  }

  return {
    open,
    saveStream,
    isDirectory,
    async load(path) {
      try {
        await patience.retry(async () => writeChunks(path, await open()));
      } catch (error) {
        if (!(error instanceof ArtifactNotFoundError && (await isDirectory()))) throw error;
        await loadFolder(path);
      }
    },
    async save(path) {
      await ((await stat(path)).isDirectory() ? saveFolder(path) : saveStream(fileChunks(path)));
    },
    async list() {
      const keys = await Array.fromAsync(bucket.keys(key));
      return keys.filter((child) => !isMarker(child) && (child === key || child.startsWith(prefix)));
    },
    async delete() {
      if (key === '') throw new Error('that is the whole bucket. Give a key.');
      await forEachConcurrently(bucket.keys(prefix), remove);
      if (!namesFolder) await remove(key);
    },
  };
}

function unlessDenied(error: unknown): false {
  if (error instanceof AccessDeniedError) return false;
  throw error;
}

/** After a failure it starts nothing more, and lets the work under way end before it rejects. */
async function forEachConcurrently<T>(items: AsyncIterable<T>, work: (item: T) => Promise<void>): Promise<void> {
  // The workers share one generator, which the first to fail closes for all.
  const shared = (async function* () {
    yield* items;
  })();
  const workers = Array.from({ length: concurrentObjects }, async () => {
    for await (const item of shared) await work(item);
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
}
