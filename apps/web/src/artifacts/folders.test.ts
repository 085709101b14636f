import { expect, test } from 'vitest';
import { entriesIn, firstPlaceIn } from './folders.ts';

const files = (...paths) => paths.map((path) => ({ path }));

test('a folder lists its folders, and then its files in the order of their numbers', () => {
  const all = files('out/part-10', 'out/part-9', 'out/z/a', 'out/z/b', 'outer');
  expect(entriesIn(all, 'out/').map(({ path }) => path)).toEqual(['out/z/', 'out/part-9', 'out/part-10']);
});

test.each([
  [files('a.csv'), 'a.csv'],
  [files('site/index.html', 'site/a.png'), 'site/index.html'],
  [files('a/b/1', 'a/b/2'), 'a/b/'],
  [files('a', 'b'), '/'],
  [files(), '/'],
  [files('/', '//x'), '/'],
])('of %j, %s is shown first', (all, want) => {
  expect(firstPlaceIn(all)).toBe(want);
});
