import { expect, test } from 'vitest';
import { PackageIndex } from './debian-index.js';

const index = new PackageIndex(
  [
    'Package: app\nPre-Depends: libc6 (>= 2.34)\nDepends: awk, libnew | libold, python3:any',
    'Package: libc6\nDepends: libgcc-s1',
    'Package: libgcc-s1\nDepends: libc6',
    'Package: mawk\nProvides: awk (= 1)',
    'Package: libold',
    'Package: python3',
    'Package: broken\nDepends: gone | missing',
  ].join('\n\n'),
);

test.each([
  { name: 'all, by the first alternative that exists', present: [], want: 'app libc6 mawk libold python3 libgcc-s1' },
  { name: 'nothing for a dependency that is met', present: ['libc6', 'awk', 'libnew'], want: 'app python3' },
  { name: 'a wanted package even if the host has it', present: index.names(), want: 'app' },
])('it takes $name', ({ present, want }) => {
  expect(index.resolve(['app'], new Set(present)).map(({ name }) => name)).toEqual(want.split(' '));
});

test('it names a dependency that the release lacks', () => {
  expect(() => index.resolve(['broken'], new Set())).toThrow('Debian has no package gone or missing.');
});
