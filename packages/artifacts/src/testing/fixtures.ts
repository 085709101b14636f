import { mkdtempSync } from 'node:fs';
import { mkdir, readFile, readlink, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { Secret } from '@tiphys/core';
import { expect, onTestFinished } from 'vitest';
import { ArtifactError } from '../errors.ts';
import { walk } from '../files.ts';
import type { StoreOptions } from '../store.ts';

/** Part of every credential in these tests. */
export const marker = 'MarkerSecret';

export const secret = (key: string) => ({ name: 'test', key });

export function optionsWith(secrets: Record<string, string> = {}, rest: Partial<StoreOptions> = {}): StoreOptions {
  async function readSecret({ key }: { key: string }) {
    if (secrets[key] === undefined) throw new Error(`no key "${key}"`);
    return new Secret(secrets[key]);
  }
  return { readSecret, ...rest, timeouts: { retryMs: 1, ...rest.timeouts } };
}

/** The error that `work` must fail with, checked to hold no credential anywhere. */
export async function failureOf(work: Promise<unknown>): Promise<ArtifactError> {
  const error = await work.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(ArtifactError);
  expect(inspect(error, { depth: null, showHidden: true })).not.toContain(marker);
  return error;
}

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'artifacts-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function folderWith(files: Record<string, string | Buffer>): Promise<string> {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  return folder;
}

/** Each file's text and each link's target, by path. */
export async function filesIn(folder: string): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for await (const { path, name, stats } of walk(folder)) {
    if (stats.isSymbolicLink()) files[name] = `-> ${await readlink(path)}`;
    if (stats.isFile()) files[name] = await readFile(path, 'utf8');
  }
  return files;
}
