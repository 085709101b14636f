import { readYaml } from '@tiphys/core';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSame, merge } from './merge.ts';

const merged = (base, mine, theirs, choices) => merge(readYaml(base), readYaml(mine), readYaml(theirs), choices);

test.each([
  ['different fields', '{a: 1, b: 1}', '{a: 2, b: 1}', '{a: 1, b: 2, c: 3}', '{a: 2, b: 2, c: 3}'],
  ['the same change', '{a: 1}', '{a: 2}', '{a: 2}', '{a: 2}'],
  ['a removal', '{a: 1, b: 1}', '{b: 1}', '{a: 1, b: 2}', '{b: 2}'],
  ['a new map on both sides', '{}', '{m: {a: 1}}', '{m: {b: 1}}', '{m: {a: 1, b: 1}}'],
  [
    'different named items',
    '[{name: a}, {name: b}]',
    '[{name: a, x: 1}, {name: b}]',
    '[{name: a}, {name: new}, {name: b, z: 1}]',
    '[{name: a, x: 1}, {name: new}, {name: b, z: 1}]',
  ],
  [
    'an item that they removed',
    '[{name: a}, {name: b}]',
    '[{name: a}, {name: b}, {name: c}]',
    '[{name: b}]',
    '[{name: b}, {name: c}]',
  ],
  [
    'their order',
    '[{name: a}, {name: b}]',
    '[{name: a, x: 1}, {name: b}]',
    '[{name: b}, {name: a}]',
    '[{name: b}, {name: a, x: 1}]',
  ],
])('both edits are kept: %s', (_name, base, mine, theirs, want) => {
  expect(merged(base, mine, theirs)).toEqual({ value: readYaml(want), conflicts: [] });
});

test.each([
  ['one field', '{s: {a: 1}}', '{s: {a: 2}}', '{s: {a: 3}}', 's.a'],
  ['a change and a removal', '{t: [{name: a, x: 1}]}', '{t: [{name: a, x: 2}]}', '{t: []}', 't[a]'],
  ['a list without names', '{args: [a, b]}', '{args: [x, b]}', '{args: [a, y]}', 'args'],
  [
    'two orders',
    '{t: [{name: a}, {name: b}, {name: c}]}',
    '{t: [{name: b}, {name: a}, {name: c}]}',
    '{t: [{name: a}, {name: c}, {name: b}]}',
    't',
  ],
  ['a number and its text', '{a: 0}', '{a: 1}', '{a: "1"}', 'a'],
])('%s is a conflict, which either side can win', (_name, base, mine, theirs, place) => {
  expect(merged(base, mine, theirs).conflicts.map((conflict) => conflict.place)).toEqual([place]);
  expect(merged(base, mine, theirs, new Map([[place, 'mine']]))).toEqual({ value: readYaml(mine), conflicts: [] });
  expect(merged(base, mine, theirs, new Map([[place, 'theirs']]))).toEqual({ value: readYaml(theirs), conflicts: [] });
});

test('a side that changed nothing never undoes the other', () => {
  const property = fc.property(fc.jsonValue(), fc.jsonValue(), (base, edited) => {
    const results = [merge(base, edited, base), merge(base, base, edited)];
    expect(results.map(({ value, conflicts }) => [isSame(value, edited), conflicts])).toEqual([
      [true, []],
      [true, []],
    ]);
  });
  void fc.assert(property, { seed: 1 });
});
