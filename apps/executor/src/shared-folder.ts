import { readFileSync, statSync } from 'node:fs';
import { chmod, readFile, rename, writeFile } from 'node:fs/promises';

export function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

/** Undefined in place of "no such file". */
export async function ifPresent<T>(result: Promise<T>): Promise<T | undefined> {
  try {
    return await result;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Most looks find nothing, and an error from the thread pool costs ten times the look. */
export async function exists(path: string): Promise<boolean> {
  return (await ifPresent(Promise.try(() => statSync(path, { throwIfNoEntry: false })))) !== undefined;
}

export async function readText(path: string): Promise<string | undefined> {
  return (await exists(path)) ? ifPresent(Promise.try(() => readFileSync(path, 'utf8'))) : undefined;
}

/** The content of a file that came in several ConfigMaps. */
export async function readParts(parts: string[]): Promise<Buffer> {
  return Buffer.concat(await Promise.all(parts.map((part) => readFile(part))));
}

/** Writes a file for a launcher, which may be another user and must not see half of it. */
export async function publish(path: string, content: string | Buffer, mode = 0o644): Promise<void> {
  await writeFile(`${path}.part`, content);
  await chmod(`${path}.part`, mode);
  await rename(`${path}.part`, path);
}

const sleepers = new Set<() => void>();

/** Looks often at first and then less. It polls because inotify instances run out, and do not cross sandboxes. */
export async function until<T>(look: () => Promise<T | undefined>): Promise<T> {
  for (let delayMs = 2; ; delayMs = Math.min(delayMs + 1, 200)) {
    const found = await look();
    if (found !== undefined) return found;
    const { promise, resolve: wake } = Promise.withResolvers<void>();
    const timer = setTimeout(wake, delayMs);
    sleepers.add(wake);
    await promise;
    sleepers.delete(wake);
    clearTimeout(timer);
  }
}

/** For one who has heard in another way that the folder has changed. */
export function lookAgain(): void {
  for (const wake of sleepers) wake();
}
