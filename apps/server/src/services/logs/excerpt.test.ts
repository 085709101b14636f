import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { excerpt } from './excerpt.ts';

test.each([
  [{}, ['one', 'two', 'three']],
  [{ tailLines: 2 }, ['two', 'three']],
  [{ tailLines: 0 }, []],
  [{ limitBytes: 4 }, ['one']],
  [{ tailLines: 2, limitBytes: 6 }, ['two', 'th']],
])('%j of an archived log', async (options, wanted) => {
  expect(await Array.fromAsync(excerpt(Readable.from(['one', 'two', 'three']), options))).toEqual(wanted);
});
