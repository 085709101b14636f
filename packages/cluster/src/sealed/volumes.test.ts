import { chmodSync, mkdirSync, mkdtempDisposableSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openNewVolumes } from './volumes.ts';

test('a new volume is opened to every user, once', async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'tiphys-volumes-'));
  const watcher = openNewVolumes(folder.path);
  onTestFinished(() => watcher.close());
  const modeOf = (name) => statSync(join(folder.path, name)).mode & 0o777;
  async function provision(name) {
    mkdirSync(join(folder.path, name), { mode: 0o750 });
    await expect.poll(() => modeOf(name), { timeout: 30_000 }).toBe(0o777);
  }

  await provision('first');
  chmodSync(join(folder.path, 'first'), 0o700);
  // Events come in order, so the change above has been seen once this is done.
  await provision('second');
  expect(modeOf('first')).toBe(0o700);
});
