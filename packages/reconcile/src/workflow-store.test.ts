import { annotations } from '@tiphys/core';
import { expect, test } from 'vitest';
import { fingerprintOf } from './workflow-store.ts';

const stored = (given, generation = 2) => ({ metadata: { uid: 'u', generation, annotations: given }, spec: {} });

test('a retry changes the fingerprint though the status has come round to the same, and other metadata does not', () => {
  expect(fingerprintOf(stored({ [annotations.run]: 'u/1' }))).not.toBe(fingerprintOf(stored({})));
  expect(fingerprintOf(stored({}, 3))).not.toBe(fingerprintOf(stored({})));
  expect(fingerprintOf(stored({ note: 'a' }))).toBe(fingerprintOf(stored({})));
});
