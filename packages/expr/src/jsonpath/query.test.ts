import { expect, test } from 'vitest';
import { errorOf, valueOf } from '../testing/environment.ts';

// In these two tables the values, and which rows fail, are as evilmonkeyinc/jsonpath 0.8.1 has them.

const doc = JSON.stringify({
  a: [
    { n: 'x', v: 1, t: [1, 2] },
    { n: 'y', v: 2, t: [3] },
    { n: 'z', w: null },
  ],
  m: { 'k.1': 'dot', b: 2, a: 1 },
  s: 'hello',
});

test.each([
  ["jsonpath(doc, '$.s')", 'hello'],
  ["jsonpath(doc, '$.a[0].n')", 'x'],
  ["jsonpath(doc, '$.a[-1].n')", 'z'],
  ['jsonpath(doc, \'$["m"]["k.1"]\')', 'dot'],
  ["jsonpath(doc, \"$.m['a','b']\")", [1, 2]],
  ["jsonpath(doc, '$.m.*')", [1, 2, 'dot']],
  ["jsonpath(doc, '$.a[*].n')", ['x', 'y', 'z']],
  ["jsonpath(doc, '$.a[*].v')", [1, 2]],
  ["jsonpath(doc, '$.a[*].w')", []],
  ["jsonpath(doc, '$.a[2].w')", null],
  ["jsonpath(doc, '$.a[*].t')", [[1, 2], [3]]],
  ["jsonpath(doc, '$.a[*].t[*]')", [[1, 2], [3]]],
  ["jsonpath(doc, '$.a[*].t[0]')", [1, 3]],
  ["jsonpath(doc, '$.a[*][0]')", []],
  ["jsonpath(doc, '$.a[0,2].n')", ['x', 'z']],
  ["jsonpath(doc, '$.a[0:2].n')", ['x', 'y']],
  ["jsonpath(doc, '$.a[1:].n')", ['y', 'z']],
  ["jsonpath(doc, '$.a[::2].n')", ['x', 'z']],
  ["jsonpath(doc, '$.a[::-1].n')", ['z', 'y', 'x']],
  ["jsonpath(doc, '$.a[0:2][1].n')", 'y'],
  ["jsonpath(doc, '$..n')", ['x', 'y', 'z']],
  ["jsonpath(doc, '$..t')", [1, 2, 3]],
  ["jsonpath(doc, '$.a.length')", 3],
  ["jsonpath(doc, '$.m.length')", 3],
  ["jsonpath(doc, '$.a[(@.length-1)].n')", 'z'],
  ["jsonpath(doc, '$.a[?(@.v > 1)].n')", ['y']],
  ["jsonpath(doc, '$.a[?(@.v)].n')", ['x', 'y']],
  ['jsonpath(doc, \'$.a[?(@.n == "x" || @.n == "z")].n\')', ['x', 'z']],
  ['jsonpath(doc, "$.a[?(@.n != \'x\' && @.v < 5)].n")', ['y']],
  ["jsonpath(doc, '$.a[?(@.v == $.m.b)].n')", ['y']],
  ["jsonpath(doc, '$.a[?(@.v != 1)].n')", ['y']],
  ['jsonpath(doc, "$.a[?(@.n =~ \'[xy]\')].n")', ['x', 'y']],
  ["jsonpath(doc, '$.a[?(@.v in [2,3])].n')", ['y']],
  ["jsonpath(doc, '$.a[?(@.v > 1)][0].n')", 'y'],
  ["jsonpath(doc, '$.a[?(@.v > 9)]')", []],
  ["jsonpath(doc, '$.a[?(@.v + 1 == 2)].n')", ['x']],
  ["jsonpath('[1, 2]', '$[1]')", 2],
  ["jsonpath('[1, 2]', '$')", [1, 2]],
])('%s', (source, want) => {
  expect(valueOf(source, { doc })).toEqual(want);
});

test.each([
  ["jsonpath(doc, '$.nope')", '$.nope matches nothing: there is no nope in the map'],
  ["jsonpath(doc, '$.nope.deeper')", '$.nope.deeper matches nothing: there is no nope in the map'],
  ["jsonpath(doc, '$.a[9]')", '$.a[9] matches nothing: there is no 9 in the array'],
  ["jsonpath(doc, '$.a.n')", '$.a.n matches nothing: there is no n in the array'],
  ["jsonpath(doc, '$.s[0]')", '$.s[0] matches nothing: there is no 0 in the string'],
  ["jsonpath(doc, 's')", 'invalid JSONPath: expected "$" but found "s"'],
  ["jsonpath('nope', '$')", 'invalid JSON'],
])('%s fails', (source, reason) => {
  expect(errorOf(() => valueOf(source, { doc })).reason).toContain(reason);
});
