import { createReadStream, type Stats } from 'node:fs';
import { chmod, lstat, mkdtemp, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Chunks, StoredFile } from './content.ts';
import { unlessMissing } from './errors.ts';
import { writeChunks } from './streams.ts';

export interface Found {
  path: string;
  /** The name given for the root, followed by the way from there. */
  name: string;
  stats: Stats;
}

/** `path` and all below it, parents first. Links are not followed. */
export async function* walk(path: string, name = ''): AsyncIterable<Found> {
  const stats = await lstat(path);
  yield { path, name, stats };
  if (!stats.isDirectory()) return;
  for (const child of (await readdir(path)).sort()) yield* walk(join(path, child), join(name, child));
}

/** Opens the file only when it is read, so that a failure to open it has a listener. */
export function fileChunks(path: string): Chunks {
  return {
    [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator](),
    mostBytes: async () => (await stat(path)).size,
  };
}

export async function withScratchFolder<T>(parent: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(parent, '.tiphys-'));
  try {
    return await work(folder);
  } finally {
    // A plugin that runs as another user can leave files that we may not remove. They go with the pod.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

/** For a store that must be able to read its content again. */
export function viaFile(content: Chunks, save: (path: string) => Promise<void>, signal: AbortSignal): Promise<void> {
  return withScratchFolder(tmpdir(), async (scratch) => {
    const path = join(scratch, 'upload');
    await writeChunks(path, content, signal);
    await save(path);
  });
}

/** Renames, merging folders into folders that are there already. A link in the way is replaced, never followed. */
export async function moveInto(source: string, target: string): Promise<void> {
  const existing = await unlessMissing(lstat(target));
  const isFolder = (await lstat(source)).isDirectory();
  if (existing?.isDirectory()) {
    if (!isFolder) throw new Error(`it has a file for ${target}, which is a folder. Give it another path.`);
    for (const child of await readdir(source)) await moveInto(join(source, child), join(target, child));
    return;
  }
  if (existing && isFolder) await rm(target);
  await rename(source, target);
}

export async function setFileAttributes(path: string, { mode, modified }: Omit<StoredFile, 'content'>): Promise<void> {
  if (mode !== undefined) await chmod(path, mode & 0o777);
  if (modified) await utimes(path, modified, modified);
}

/** Whether `root` holds a file or a link of that name, reached through real folders alone. */
export async function hasFileAt(root: string, name: string): Promise<boolean> {
  let path = root;
  let stats: Stats | undefined = await lstat(root);
  for (const segment of name.split('/')) {
    if (!stats?.isDirectory() || ['', '.', '..'].includes(segment)) return false;
    path = join(path, segment);
    stats = await unlessMissing(lstat(path));
  }
  return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
}

export async function setMode(path: string, mode: number, recurse: boolean): Promise<void> {
  const stats = await lstat(path);
  if (stats.isSymbolicLink()) return;
  // Children first: the new mode may shut us out of the folder.
  if (recurse && stats.isDirectory()) {
    for (const child of await readdir(path)) await setMode(join(path, child), mode, true);
  }
  await chmod(path, mode);
}
