import { join } from 'node:path';
import { expect, test } from 'vitest';
import { threadedJq } from './jq.ts';

const entryFile = join(import.meta.dirname, 'main.ts');
const jq = threadedJq(entryFile, 60_000);
const { signal } = new AbortController();
const json = '{"b":"two words","a":[1,{"z":true}],"big":9007199254740993}';

test.each([
  ['.b', 'two words'],
  ['.a[]', '1\n{"z":true}'],
  ['{b, a: 1}', '{"a":1,"b":"two words"}'],
  ['.big', '9007199254740993'],
  ['-.a[0]', '-1'],
  ['.missing', 'null'],
])('%s gives %j', async (filter, want) => {
  expect((await jq(filter, json, signal)).trim()).toBe(want);
});

test("an error is jq's own, and the next filter runs", async () => {
  await expect(jq('.b.c', json, signal)).rejects.toThrow('Cannot index string');
  await expect(jq('.[', json, signal)).rejects.toThrow('syntax error');
  expect((await jq('.b', json, signal)).trim()).toBe('two words');
});

test('a filter that never ends is stopped', async () => {
  await expect(threadedJq(entryFile, 100)('last(repeat(1))', json, signal)).rejects.toThrow('longer than 0.1 s');
});
