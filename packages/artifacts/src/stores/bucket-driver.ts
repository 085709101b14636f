import { stat } from 'node:fs/promises';
import type { Chunks, StoredFile } from '../content.ts';
import { ArtifactNotFoundError, unlessDenied, unlessNotFound } from '../errors.ts';
import { fileChunks, setFileAttributes } from '../files.ts';
import type { Driver, DriverContext, Writer } from '../store.ts';
import { discard, peek, writeChunks } from '../streams.ts';
import { attributesIn, metadataOf } from './attributes.ts';
import {
  folderEntries,
  forEachConcurrently,
  loadFolder,
  markedFolder,
  removeStale,
  saveFolder,
} from './bucket-folders.ts';
import { followLinks } from './bucket-links.ts';
import type { Bucket, Listed } from './bucket.ts';

/** Gives a bucket folders: a folder is all keys that start with its own and a slash. */
export function bucketDriver(whole: Bucket, location: string, context: DriverContext): Driver {
  const { retryPolicy, guard, usesOwnIdentity } = context;
  const since = usesOwnIdentity && guard?.ownIdentitySince;
  const bucket = since ? writtenSince(whole, since) : whole;
  const key = location.replace(/^\/+/, '');
  const namesFolder = key === '' || key.endsWith('/');
  const prefix = namesFolder ? key : `${key}/`;

  async function openObject(): Promise<StoredFile & { isLink?: boolean }> {
    if (namesFolder) throw new ArtifactNotFoundError('not found (a key that ends in "/" is not a file)');
    const object = await bucket.get({ key });
    const { head, content } = await peek(object.content, 1);
    // Stores with real folders, such as SeaweedFS, serve one as an empty object. A reader may have no right to list.
    if (head.length === 0 && (await unlessDenied(isDirectory()))) throw new ArtifactNotFoundError('it is a folder.');
    return { ...attributesIn(object.metadata), content };
  }

  async function openFile(): Promise<StoredFile> {
    const { isLink, ...file } = await openObject();
    if (!isLink) return file;
    await discard(file.content);
    throw new ArtifactNotFoundError('it is a link.');
  }

  async function saveStream(content: Chunks, metadata?: Record<string, string>): Promise<void> {
    if (namesFolder) throw new Error('the key of a file cannot end in "/". Add a file name.');
    await bucket.put(key, content, metadata);
  }

  async function isDirectory(): Promise<boolean> {
    for await (const _ of bucket.list(prefix)) return true;
    return false;
  }

  async function load(path: string): Promise<void> {
    try {
      await retryPolicy.retry(async () => {
        const file = await openFile();
        await writeChunks(path, file.content);
        await setFileAttributes(path, file);
      });
    } catch (error) {
      if (!(error instanceof ArtifactNotFoundError)) throw error;
      if (await isDirectory()) return loadFolder(bucket, prefix, path, retryPolicy);
      const real = await followLinks(bucket, key);
      if (real === key) throw error;
      await bucketDriver(whole, real, context).load?.(path);
    }
  }

  async function save(path: string, writer?: Writer): Promise<void> {
    const stats = await stat(path);
    await removeStale(bucket, prefix, path, writer);
    if (stats.isDirectory()) return saveFolder(bucket, prefix, path, writer?.id);
    await saveStream(
      fileChunks(path),
      metadataOf({ isLink: false, mode: stats.mode, modified: stats.mtime, parents: [] }),
    );
  }

  return {
    open: async () => (await openObject()).content,
    openFile,
    saveStream,
    isDirectory,
    load,
    save,
    entries: () => folderEntries(bucket, prefix),
    realKey: () => followLinks(bucket, key),
    async list() {
      const keys = await Array.fromAsync(bucket.list(key), (listed) => markedFolder(bucket, listed.key) ?? listed.key);
      return keys.filter((child) => child === key || child.startsWith(prefix));
    },
    async delete() {
      if (key === '') throw new Error('that is the whole bucket. Give a key.');
      await forEachConcurrently(bucket.list(prefix), (listed) => unlessNotFound(bucket.remove(listed.key)));
      await bucket.removeFolders?.(prefix.slice(0, -1));
      if (!namesFolder) await unlessNotFound(bucket.remove(key));
    },
  };
}

/** The bucket less the objects that are older than `time`, or of unknown age. */
function writtenSince(bucket: Bucket, time: Date): Bucket {
  const isRecent = ({ modified }: Pick<Listed, 'modified'>): boolean => modified !== undefined && modified >= time;
  return {
    markerName: bucket.markerName,
    linkMetadata: (target) => bucket.linkMetadata(target),
    put: (...request) => bucket.put(...request),
    remove: (key) => bucket.remove(key),
    removeFolders: bucket.removeFolders,
    async get(listed) {
      const object = await bucket.get(listed);
      if (isRecent(object)) return object;
      await discard(object.content);
      throw new ArtifactNotFoundError(`not found (nothing was written there since ${time.toISOString()})`);
    },
    async *list(prefix) {
      for await (const listed of bucket.list(prefix)) if (isRecent(listed)) yield listed;
    },
  };
}
