import { expect, test } from 'vitest';
import { sprintf } from './sprintf.ts';

test.each([
  ['%02d', [5], '05'],
  ['%5d|', [42], '   42|'],
  ['%-5d|', [42], '42   |'],
  ['%+d', [3], '+3'],
  ['%05d', [-42], '-0042'],
  ['%.3d', [7], '007'],
  ['user%02X', [10], 'user0A'],
  ['%#x', [255], '0xff'],
  ['%o %b %c', [8, 5, 97], '10 101 a'],
  ['%v%%', [5], '5%'],
  ['%[1]d-%[1]d', [2], '2-2'],
  ['%.2f', [1.5], '1.50'],
  ['%08.3f', [-1.5], '-001.500'],
  ['%5s|%q', ['a', 'b'], '    a|"b"'],
  ['%s', [1], '%!s(int=1)'],
  ['%f', [1], '%!f(int=1)'],
  ['x', [1], 'x%!(EXTRA int=1)'],
  ['%d %d', [1], '1 %!d(MISSING)'],
])('%s of %j', (format, values, want) => {
  expect(sprintf(format, ...values)).toBe(want);
});
