import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crdFiles, crdFolder } from './crds.ts';

test('the checked-in CRDs are what the schemas generate', () => {
  const checkedIn = readdirSync(crdFolder).map((name) => [name, readFileSync(join(crdFolder, name), 'utf8')]);
  expect(Object.fromEntries(checkedIn), 'run `pnpm --filter @tiphys/deploy generate`').toEqual(crdFiles());
});
