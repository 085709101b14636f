import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { capture } from '../processes.js';

test('a bundle names the libraries that it holds, and one that does not build leaves the last whole', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'tiphys-bundle-'));
  const write = (path, content) => {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), content);
  };
  for (const name of ['@scope/used', 'unused']) {
    write(
      `node_modules/${name}/package.json`,
      JSON.stringify({ name, version: '1.2.3', license: 'MIT', sideEffects: false }),
    );
    write(`node_modules/${name}/index.js`, `export const say = () => console.log('${name}');`);
    write(`node_modules/${name}/LICENSE.md`, `The terms of ${name}`);
  }
  write('main.ts', "import { say } from '@scope/used'; import 'unused'; say();");
  const node = (...args) => capture(process.execPath, args, { cwd: folder.path });
  const read = (name) => readFileSync(join(folder.path, 'dist', name), 'utf8');

  await node(join(import.meta.dirname, 'main.js'), 'main.ts');
  expect(JSON.parse(read('bundle.json'))).toEqual({
    files: ['main.mjs'],
    libraries: [{ name: '@scope/used', version: '1.2.3', license: 'MIT' }],
  });
  expect(read('NOTICES.txt')).toContain('@scope/used 1.2.3 (MIT)\n\nThe terms of @scope/used');

  write('main.ts', "import './missing.ts';");
  await expect(node(join(import.meta.dirname, 'main.js'), 'main.ts')).rejects.toThrow(
    'Could not resolve "./missing.ts"',
  );
  expect(await node('dist/main.mjs')).toBe('@scope/used\n');
});
