import { expect, test } from 'vitest';
import { checkCrds } from './crd-check.ts';

test.each([
  { name: 'keep every field', create: async (_, probe) => probe, want: [] },
  { name: 'drop unknown fields', create: async () => ({ spec: { tasks: { probe: {} } } }), want: ['error'] },
  { name: 'cannot be reached', create: () => Promise.reject(new Error('down')), want: ['warn'] },
])('CRDs that $name log $want', async ({ create, want }) => {
  const logged = [];
  await checkCrds({ create }, 'ns', { error: () => logged.push('error'), warn: () => logged.push('warn') });
  expect(logged).toEqual(want);
});
