// A folder as objects: one for each file, link and empty folder.
import { lstat, readdir, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { ConfinedFolder, readLinkTarget, type Entry } from '../archive/confined-folder.ts';
import type { Chunks } from '../content.ts';
import { MissingBucketError, unless, unlessDenied, unlessNotFound } from '../errors.ts';
import { fileChunks, hasFileAt } from '../files.ts';
import type { RetryPolicy } from '../retry-policy.ts';
import type { Writer } from '../store.ts';
import { discard } from '../streams.ts';
import { attributesIn, metadataOf, type Attributes } from './attributes.ts';
import type { Bucket, Listed } from './bucket.ts';

const concurrentObjects = 4;

/** The folder's key, with its slash, if this is the key of an object that stands for one. */
export function markedFolder({ markerName = '' }: Bucket, key: string): string | undefined {
  if (key.endsWith('/')) return key;
  return key.endsWith(`/${markerName}`) ? key.slice(0, -markerName.length) : undefined;
}

export async function saveFolder(bucket: Bucket, prefix: string, root: string, savedBy?: string): Promise<void> {
  type Upload = { key: string; content: Chunks; metadata: Record<string, string> };

  async function* uploads(path: string, key: string, parents: number[]): AsyncIterable<Upload> {
    const stats = await lstat(path);
    const { mode, mtime: modified } = stats;
    const metadata = metadataOf({ isLink: stats.isSymbolicLink(), mode, modified, parents, savedBy });
    if (stats.isFile()) {
      yield { key, content: fileChunks(path), metadata };
    } else if (stats.isSymbolicLink()) {
      const target = await readlink(path);
      const content = Readable.from([Buffer.from(target)]);
      yield { key, content, metadata: { ...metadata, ...bucket.linkMetadata(target) } };
    } else if (stats.isDirectory()) {
      const below = path === root ? prefix : `${key}/`;
      let isEmpty = true;
      for (const child of (await readdir(path)).sort()) {
        for await (const upload of uploads(join(path, child), below + child, [mode, ...parents])) {
          isEmpty = false;
          yield upload;
        }
      }
      if (isEmpty && below) yield { key: below + (bucket.markerName ?? ''), content: Readable.from([]), metadata };
    }
  }

  await forEachConcurrently(uploads(root, prefix, []), ({ key, content, metadata }) =>
    bucket.put(key, content, metadata),
  );
}

/** One by one, for a reader that has no disk. A file's content must be read before the next entry is asked for. */
export async function* folderEntries(bucket: Bucket, prefix: string): AsyncIterable<Entry> {
  for await (const listed of bucket.list(prefix)) {
    const marked = markedFolder(bucket, listed.key);
    if (marked === undefined) yield (await openEntry(bucket, listed, listed.key.slice(prefix.length))).entry;
    else yield { type: 'folder', name: marked.slice(prefix.length) };
  }
}

async function openEntry(
  bucket: Bucket,
  listed: Listed,
  name: string,
): Promise<{ entry: Entry; attributes?: Attributes }> {
  const { content, metadata } = await bucket.get(listed);
  const attributes = attributesIn(metadata);
  const entry: Entry = attributes?.isLink
    ? { type: 'symlink', name, target: await readLinkTarget(name, content) }
    : { type: 'file', name, content, mode: attributes?.mode, modified: attributes?.modified };
  return { entry, attributes };
}

export async function loadFolder(
  bucket: Bucket,
  prefix: string,
  path: string,
  retryPolicy: RetryPolicy,
): Promise<void> {
  const folder = await ConfinedFolder.create(path);
  const folderModes = new Map<string, number>();
  const noteParents = (name: string, attributes: Attributes | undefined): void => {
    const segments = name.split('/').filter(Boolean);
    for (const mode of attributes?.parents.slice(0, segments.length) ?? []) {
      segments.pop();
      folderModes.set(segments.join('/'), mode);
    }
  };

  async function loadObject(listed: Listed): Promise<void> {
    const marked = markedFolder(bucket, listed.key);
    const name = (marked ?? listed.key).slice(prefix.length);
    if (marked !== undefined) {
      // Another program's marker may not be readable with this store's encryption, and has nothing that we need.
      const attributes = await attributesOf(bucket, listed).catch(() => undefined);
      noteParents(name, attributes);
      return folder.add({ type: 'folder', name, mode: attributes?.mode });
    }
    const { entry, attributes } = await openEntry(bucket, listed, name);
    noteParents(name, attributes);
    return folder.add(entry);
  }

  await forEachConcurrently(bucket.list(prefix), (listed) => retryPolicy.retry(() => loadObject(listed)));
  for (const [name, mode] of folderModes) await folder.add({ type: 'folder', name, mode });
  await folder.finishAsFolder();
}

/**
 * Removes what an earlier save left below `prefix` and `source` lacks. Steps may share a folder on purpose, so under a
 * key that is not the writer's own only what its own earlier attempts saved goes. A writer may have no right to read.
 */
export async function removeStale(bucket: Bucket, prefix: string, source: string, writer?: Writer): Promise<void> {
  const remove = (key: string): Promise<void> => unlessNotFound(bucket.remove(key));
  if (writer?.ownsKey || writer?.isRepeat) {
    const stale: Listed[] = [];
    const collect = async (): Promise<void> => {
      for await (const listed of bucket.list(prefix)) {
        if (!(await hasFileAt(source, listed.key.slice(prefix.length)))) stale.push(listed);
      }
    };
    await unless(MissingBucketError, unlessDenied(collect()));
    await forEachConcurrently(stale, async (listed) => {
      if (writer.ownsKey || (await attributesOf(bucket, listed))?.savedBy === writer.id) await remove(listed.key);
    });
    // A file may be about to take a folder's place.
    if (stale.length > 0) await bucket.removeFolders?.(prefix.slice(0, -1));
  }
  // A file at the folder's own key would be loaded in its place.
  const key = prefix.slice(0, -1);
  if (!key || !(await lstat(source)).isDirectory()) return;
  const file = await bucket.get({ key }).catch(() => undefined);
  // An empty object may be how the store shows a folder, and a load looks past it.
  if (file && (await discard(file.content))) await remove(key);
}

async function attributesOf(bucket: Bucket, listed: Listed): Promise<Attributes | undefined> {
  if (listed.metadata) return attributesIn(listed.metadata);
  const object = await unlessDenied(unlessNotFound(bucket.get(listed)));
  if (object) await discard(object.content);
  return object && attributesIn(object.metadata);
}

/** After a failure it starts nothing more, and lets the work under way end before it rejects. */
export async function forEachConcurrently<T>(
  items: AsyncIterable<T> | Iterable<T>,
  work: (item: T) => Promise<void>,
): Promise<void> {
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
