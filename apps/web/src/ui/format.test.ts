import { expect, test } from 'vitest';
import { formatRelative, formatSpan } from './format.ts';

test.each([
  [-5, '<1s'],
  [59, '59s'],
  [61, '1m 1s'],
  [3601, '1h'],
  [90_061, '1d 1h'],
])('%i s reads as %s', (seconds, want) => {
  expect(formatSpan(seconds * 1000)).toBe(want);
});

test('a time is told from now', () => {
  expect([-90_000, 2000, 90_000].map((time) => formatRelative(time, 0))).toEqual(['1m ago', 'just now', 'in 1m 30s']);
});
