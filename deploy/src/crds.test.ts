import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { crdFiles, crdFolder } from './crds.ts';
import { fieldReference, fieldReferenceFile } from './field-reference.ts';

test('the checked-in CRDs are what the schemas generate', () => {
  const checkedIn = readdirSync(crdFolder).map((name) => [name, readFileSync(join(crdFolder, name), 'utf8')]);
  expect(Object.fromEntries(checkedIn), 'run `npm run generate`').toEqual(crdFiles());
});

test('each fits in the annotation that a client-side `kubectl apply` adds', () => {
  const sizes = Object.values(crdFiles()).map((text) => JSON.stringify(parse(text)).length);
  expect(Math.max(...sizes)).toBeLessThan(200 * 1024);
});

test('so is the reference of fields', () => {
  expect(readFileSync(fieldReferenceFile, 'utf8'), 'run `npm run generate`').toBe(fieldReference());
});
