import { expect, test } from 'vitest';
import { FieldFilter } from './fields.ts';

const value = { a: { b: 1, c: 2 }, list: [{ x: 1, y: 2 }], d: 3 };

test.each([
  ['', value],
  ['a.b, d', { a: { b: 1 }, d: 3 }],
  ['a,a.b', { a: { b: 1, c: 2 } }],
  ['a.b,a', { a: { b: 1, c: 2 } }],
  ['list.x,missing.key,constructor', { list: [{ x: 1 }] }],
  ['-a.b,list.x', { a: { c: 2 }, list: [{ y: 2 }], d: 3 }],
])('fields=%s', (fields, wanted) => {
  expect(FieldFilter.parse(fields).apply(value)).toEqual(wanted);
});

test.each([
  ['', true, value],
  ['result', true, value],
  ['result.type', false, {}],
  ['result.object.a.c', true, { a: { c: 2 } }],
  ['result.object.d', false, { d: 3 }],
  ['-result.object.a,result.object.list', false, { d: 3 }],
  ['-result', false, {}],
])('within an envelope, fields=%s', (fields, wantsA, wanted) => {
  const filter = FieldFilter.parse(fields).within('result', 'object');
  expect([filter.wants('a'), filter.apply(value)]).toEqual([wantsA, wanted]);
});
