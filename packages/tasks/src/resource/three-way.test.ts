import { expect, test } from 'vitest';
import { mergeSchemaOf } from './merge-schema.ts';
import { applyPatch } from './three-way.ts';

const schema = mergeSchemaOf(
  {
    Thing: {
      'x-kubernetes-group-version-kind': [{ kind: 'Thing' }],
      properties: {
        parts: {
          items: { allOf: [{ $ref: '#/components/schemas/Part' }] },
          'x-kubernetes-patch-strategy': 'merge',
          'x-kubernetes-patch-merge-key': 'name',
        },
        strategy: { allOf: [{ $ref: '#/components/schemas/Part' }], 'x-kubernetes-patch-strategy': 'retainKeys' },
      },
    },
    Part: { properties: { tags: { items: {}, 'x-kubernetes-patch-strategy': 'merge' }, args: { items: {} } } },
  },
  'Thing',
);

test.each([
  {
    name: 'a field that has gone is cleared',
    before: { a: { b: 1, c: 2 }, d: 3 },
    after: { a: { b: 4 } },
    want: { a: { b: 4, c: null }, d: null },
  },
  {
    name: 'a keyed list is patched item by item',
    before: { parts: [{ name: 'a', size: 1 }, { name: 'b' }] },
    after: { parts: [{ name: 'a', args: ['x'] }] },
    want: {
      parts: [
        { name: 'a', size: null, args: ['x'] },
        { name: 'b', $patch: 'delete' },
      ],
    },
  },
  {
    name: 'a merged list of values names those that have gone',
    before: { parts: [{ name: 'a', tags: ['x', 'y'] }] },
    after: { parts: [{ name: 'a', tags: ['y'] }] },
    want: { parts: [{ name: 'a', tags: ['y'], '$deleteFromPrimitiveList/tags': ['x'] }] },
  },
  {
    name: 'a union keeps only what is given',
    before: {},
    after: { strategy: { type: 'Recreate' } },
    want: { strategy: { type: 'Recreate', $retainKeys: ['type'] } },
  },
])('$name', ({ before, after, want }) => {
  expect(applyPatch(before, after, schema)).toEqual(want);
});

test('without a schema, lists are replaced whole', () => {
  expect(applyPatch({ parts: [{ name: 'a' }] }, { parts: [{ name: 'b' }] }, undefined)).toEqual({
    parts: [{ name: 'b' }],
  });
});
