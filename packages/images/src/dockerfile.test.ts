import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repositoryRoot } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { dockerfile } from './dockerfile.ts';

test('the Dockerfile is what `npm run generate` writes', () => {
  expect(readFileSync(join(repositoryRoot, 'Dockerfile'), 'utf8')).toBe(dockerfile());
});
