import { mkdtempSync } from 'node:fs';
import { chmod, mkdir, readFile, readlink, rm, symlink, writeFile } from 'node:fs/promises';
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

/** Entries by path: `-> TARGET` for a link, `MODE` for a folder, whose path ends in "/", and `MODE TEXT` for a file. */
export type Tree = Record<string, string>;

export const richTree: Tree = {
  './': '750',
  'bin/': '700',
  'bin/run': '755 echo',
  'bin/up': '-> ../private',
  dangling: '-> absent',
  'hollow/': '755',
  'hollow/inner/': '711',
  latest: '-> v2',
  plain: '644 plain',
  private: '600 secret',
  'v2/': '755',
  'v2/model': '640 weights',
};

export async function makeTree(tree: Tree): Promise<string> {
  const root = join(temporaryFolder(), 'tree');
  for (const [name, entry] of Object.entries(tree)) {
    const [mode = '', text = ''] = entry.split(' ');
    const path = join(root, name);
    await mkdir(name.endsWith('/') ? path : dirname(path), { recursive: true });
    if (mode === '->') await symlink(text, path);
    else if (!name.endsWith('/')) await writeFile(path, text);
    if (mode !== '->') await chmod(path, Number.parseInt(mode, 8));
  }
  return root;
}

export async function treeAt(root: string): Promise<Tree> {
  const tree: Tree = {};
  for await (const { path, name, stats } of walk(root)) {
    const mode = (stats.mode & 0o777).toString(8);
    if (stats.isDirectory()) tree[`${name || '.'}/`] = mode;
    else tree[name] = stats.isFile() ? `${mode} ${await readFile(path, 'utf8')}` : `-> ${await readlink(path)}`;
  }
  return tree;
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
