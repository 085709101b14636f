import { expect, test } from 'vitest';
import { parseDuration } from './time.ts';

test.each([
  ['90', 90_000],
  [5, 5000],
  ['1h2m3.5s', 3_723_500],
  ['250ms', 250],
  ['-1m', -60_000],
])('the duration %s is %d ms', (text, want) => {
  expect(parseDuration(text)).toBe(want);
});

test.each(['', '1d', '1.5', 's', '1m and more'])('"%s" is no duration', (text) => {
  expect(() => parseDuration(text)).toThrow(`invalid duration "${text}"`);
});
