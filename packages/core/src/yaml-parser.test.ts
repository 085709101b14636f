import { expect, test } from 'vitest';
import { readManifests, readYaml } from './yaml.ts';

test.each([
  {
    name: 'a quote that closes under its key',
    text: 'a:\n  b: ["\n    x &&\n    y\n  "]\n  c: 1',
    want: { a: { b: [' x && y '], c: 1 } },
  },
  {
    name: 'a quoted string that goes on at the margin',
    text: "a:\n  b: 'x\nz'\n  c: 1",
    want: { a: { b: 'x z', c: 1 } },
  },
  {
    name: 'a list in brackets that goes on under its key',
    text: 'a:\n  b: [x,\n  z]\n  c: 1',
    want: { a: { b: ['x', 'z'], c: 1 } },
  },
  {
    name: 'a map in braces that goes on at the margin',
    text: 'a:\n- b: {x: 1,\nz: 2\n}\n  c: 1\n- d',
    want: { a: [{ b: { x: 1, z: 2 }, c: 1 }, 'd'] },
  },
])('reads $name, as kubectl does', ({ text, want }) => {
  expect(readYaml(text)).toEqual(want);
  expect(readYaml(text.replaceAll('\n', '\r'))).toEqual(want);
  expect(readYaml(text.replaceAll('\n', '\r\n'))).toEqual(want);
});

test('the last of two keys counts, and is listed', () => {
  expect(readManifests('a: 1\na: 2')).toMatchObject([
    { value: { a: 2 }, repeatedKeys: [{ key: 'a', position: { line: 2, column: 1 } }] },
  ]);
});

test.each([
  ['a: 1\nb: "open\nc: 2\nd: "x"', 'Check that the quote on line 2 is closed'],
  ['a: 1\nb: "open\nc: 2\n', 'Check that the quote on line 2 is closed'],
  ['a: [1, 2\nb: 2\nc: 3\n', 'Check that the bracket on line 1 is closed'],
  ['a:\u00a0b\nc: d', 'no-break space'],
  [Buffer.from('a: 1', 'utf16le').toString(), 'Save it as UTF-8'],
])('%j names the cause', (text, reason) => {
  expect(() => readYaml(text)).toThrow(reason);
});
