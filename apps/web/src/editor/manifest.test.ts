import { bigNumber } from '@tiphys/core';
import { expect, test } from 'vitest';
import { readObject, toYaml } from './manifest.ts';

test('an object that is shown and saved again is unchanged', () => {
  const texts = [
    'no',
    'on',
    'y',
    '0644',
    '0o17',
    '1_000',
    '1e3',
    '0b1',
    '~',
    '',
    '2001-01-02',
    '{{a}}',
    'a\n  b\n',
    '<<',
  ];
  const spec = { texts, keys: Object.fromEntries(texts.map((text) => [text, 1])), big: bigNumber('9007199254740993') };
  const object = { apiVersion: 'v1', kind: 'Workflow', metadata: { name: 'a' }, spec };
  const again = readObject(toYaml(object)).object;
  expect(again).toEqual(object);
  expect(JSON.stringify(again)).toContain('"big":9007199254740993');
});

test('a file as editors save it reads as a clean one', () => {
  expect(readObject('\uFEFF---\r\nkind: Workflow\r\n---\r\n').object).toEqual({ kind: 'Workflow', metadata: {} });
});

test.each([
  ['', 'line 1, column 1: there is no document yet'],
  ['- a', 'this is not a Kubernetes object'],
  ['kind: A\n---\nkind: B', 'line 3, column 1: a second document starts here'],
])('%j is refused', (text, message) => {
  expect(() => readObject(text)).toThrow(message);
});
