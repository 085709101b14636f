import { mkdtempDisposableSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { capture } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { bundle } from './bundle.ts';

async function workspace(files) {
  const folder = mkdtempDisposableSync(join(tmpdir(), 'tiphys-bundle-'));
  const path = (name) => join(folder.path, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  // A file that changed just as a build began counts as changed after it.
  await sleep(50);
  return { ...folder, path, bundle: () => bundle(folder.path, 'main.ts', path('cache')) };
}

test('a bundle runs, with a CommonJS dependency in a lazy chunk of its own', async () => {
  using app = await workspace({
    'main.ts': "console.log((await import('./lazy.cjs')).default);",
    'lazy.cjs': "module.exports = require('node:path').basename('/a/b');",
  });
  const files = await app.bundle();
  for (const [name, content] of files) writeFileSync(app.path(name), content);
  expect(files.map(([name]) => name)).toContainEqual(expect.stringMatching(/^lazy-/));
  expect(await capture(process.execPath, [app.path('main.mjs')])).toBe('b\n');
});

test('a bundle is made again when, and only when, an input changes', async () => {
  using app = await workspace({
    'main.ts': "import { word } from './word.ts'; console.log(word);",
    'word.ts': "export const word = 'first';",
    'older.ts': "export const word = 'other';",
  });
  const text = async () => Buffer.from((await app.bundle())[0][1]).toString();
  const stored = () => statSync(app.path(`cache/${readdirSync(app.path('cache'))[0]}`)).ino;
  expect(await text()).toContain('first');

  const before = stored();
  writeFileSync(app.path('unrelated.ts'), '');
  expect(await text()).toContain('first');
  expect(stored()).toBe(before);

  renameSync(app.path('older.ts'), app.path('word.ts'));
  expect(await text()).toContain('other');

  rmSync(app.path('word.ts'));
  await expect(text()).rejects.toThrow('Could not resolve "./word.ts"');
});
