import { readYaml } from '@tiphys/core';
import { expect, test } from 'vitest';
import { applyPodSpecPatch } from './pod-spec-patch.ts';

const patched = (base, patch) => applyPodSpecPatch(readYaml(base), patch);
const main = (fields) => `containers: [{name: main, ${fields}}]`;

test.each([
  ['merges containers by name', main('image: a'), main('tty: true'), main('image: a, tty: true')],
  ['reads JSON', main('image: a'), '{"containers":[{"name":"main","image":"b"}]}', main('image: b')],
  [
    'reads CRLF and a byte-order mark',
    main('image: a'),
    '\uFEFFcontainers:\r\n- name: main\r\n  image: b\r\n',
    main('image: b'),
  ],
  [
    'takes a number for a quantity',
    main(''),
    main('resources: {limits: {cpu: 0.5}}'),
    main('resources: {limits: {cpu: "0.5"}}'),
  ],
  ['replaces a list that has no key', main('args: [a, b]'), main('args: [c]'), main('args: [c]')],
  ['removes a field with null', main('tty: true'), main('tty: null'), main('')],
  ['puts a new item first', main('env: [{name: A}]'), main('env: [{name: B}]'), main('env: [{name: B}, {name: A}]')],
  [
    'keeps the place of an item that it changes',
    main('env: [{name: A}, {name: B}, {name: C}]'),
    main('env: [{name: B, value: x}]'),
    main('env: [{name: A}, {name: B, value: x}, {name: C}]'),
  ],
  [
    'merges mounts by path',
    main('volumeMounts: [{name: v, mountPath: /a}]'),
    main('volumeMounts: [{name: w, mountPath: /a}]'),
    main('volumeMounts: [{name: w, mountPath: /a}]'),
  ],
  [
    'deletes an item',
    main('env: [{name: A}, {name: B}]'),
    main('env: [{name: A, $patch: delete}]'),
    main('env: [{name: B}]'),
  ],
  [
    'replaces a keyed list',
    main('env: [{name: A}]'),
    main('env: [{name: B}, {$patch: replace}]'),
    main('env: [{name: B}]'),
  ],
  [
    'replaces a map',
    'nodeSelector: {a: x}',
    'nodeSelector: {$patch: replace, b: z}',
    '{containers: [], nodeSelector: {b: z}}',
  ],
  [
    'retains only the named keys',
    'volumes: [{name: v, emptyDir: {}}]',
    'volumes: [{name: v, secret: {secretName: s}, $retainKeys: [name, secret]}]',
    '{containers: [], volumes: [{name: v, secret: {secretName: s}}]}',
  ],
  [
    'orders a list',
    main('env: [{name: A}, {name: B}]'),
    main('$setElementOrder/env: [{name: B}, {name: A}]'),
    main('env: [{name: B}, {name: A}]'),
  ],
  [
    'deletes from a list of values',
    main('args: [a, b]'),
    main('$deleteFromPrimitiveList/args: [a]'),
    main('args: [b]'),
  ],
  ['does nothing when it holds only a comment', main(''), '# nothing', main('')],
])('a patch %s', (_, base, patch, want) => {
  expect(patched(base, patch)).toEqual(readYaml(want));
});

test('a key named __proto__ is a key like any other', () => {
  const { nodeSelector } = patched(main(''), '{"nodeSelector": {"__proto__": "x"}}');
  expect(Object.entries(nodeSelector)).toEqual([['__proto__', 'x']]);
});

test.each([
  ['hostNetwrok: true', /unknown field "hostNetwrok". Did you mean "hostNetwork"/],
  [main('tty: maybe'), /containers\[0\].tty: must be true or false/],
  ['containers: [{image: a}]', /each item of containers needs a "name"/],
  ['nodeSelector: {$patch: drop}', /must be merge, replace or delete/],
  ['[a]', /must be a map/],
  ['{a', /^invalid podSpecPatch/],
])('%s is refused', (patch, message) => {
  expect(() => patched(main(''), patch)).toThrow(message);
});
