import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { capture } from './processes.js';

const fetchSeaweed = `import { tool } from '${new URL('toolbox.js', import.meta.url).href}';
  console.log(await tool('seaweedfs'));`;

function fetchInto(cache, PATH) {
  const env = { TIPHYS_CACHE: cache, PATH };
  return capture(process.execPath, ['--input-type=module', '--eval', fetchSeaweed], { env });
}

test('a missing micromamba is named, with where to get it', async () => {
  using cache = mkdtempDisposableSync(join(tmpdir(), 'tiphys-cache-'));
  await expect(fetchInto(cache.path, cache.path)).rejects.toThrow(
    'Could not fetch seaweedfs: micromamba is missing. Install it',
  );
});

test('a fetch that broke off is repeated, and a finished one is not, however many ask at once', async () => {
  using cache = mkdtempDisposableSync(join(tmpdir(), 'tiphys-cache-'));
  // Like the real one, it refuses a folder that exists. Its first run breaks off halfway.
  const micromamba = `#!/bin/sh
    echo run >>"$TIPHYS_CACHE/runs"
    while [ "$1" != --prefix ]; do shift; done
    mkdir "$2" && [ $(wc -l <"$TIPHYS_CACHE/runs") -gt 1 ]`;
  writeFileSync(join(cache.path, 'micromamba'), micromamba, { mode: 0o755 });
  const fetch = () => fetchInto(cache.path, cache.path + delimiter + process.env.PATH);

  await expect(fetch()).rejects.toThrow('Could not fetch seaweedfs');
  expect(new Set(await Promise.all([fetch(), fetch(), fetch()])).size).toBe(1);
  expect(readFileSync(join(cache.path, 'runs'), 'utf8')).toBe('run\nrun\n');
});
