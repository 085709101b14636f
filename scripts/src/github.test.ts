import { globSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capture, program, repositoryRoot } from './index.js';

test.each(globSync('.github/workflows/*', { cwd: repositoryRoot }))(
  'actionlint accepts %s',
  { timeout: 600_000 },
  async (file) => {
    await expect(capture(await program('actionlint'), [file], { cwd: repositoryRoot })).resolves.toBe('');
  },
);
