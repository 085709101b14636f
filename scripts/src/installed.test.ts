import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runnableCopy } from './installed.js';

const folder = await mkdtemp(join(tmpdir(), 'tiphys-installed-'));
const cache = join(folder, 'cache');
afterAll(() => rm(folder, { recursive: true }));

async function packageAt(path: string, source: string) {
  const root = join(folder, path);
  await mkdir(join(root, 'src'), { recursive: true });
  await writeFile(join(root, 'src/main.ts'), source);
  return root;
}

test('a checkout runs where it is', async () => {
  const root = await packageAt('checkout', 'one');
  expect(await runnableCopy(root, cache)).toBe(root);
});

test('installs share a copy only if their content is the same', async () => {
  const sources = ['one', 'one', 'two'];
  const roots = await Promise.all(sources.map((source, index) => packageAt(`${index}/node_modules/tiphys`, source)));
  const copies = await Promise.all(roots.map((root) => runnableCopy(root, cache)));
  expect(await Promise.all(copies.map((copy) => readFile(join(copy, 'src/main.ts'), 'utf8')))).toEqual(sources);
  expect(new Set(copies).size).toBe(2);
  expect(copies.join()).not.toContain('node_modules');
});
