import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { mebibyte, partsOf } from './parts.ts';

const sizesOf = (content, options) => Array.fromAsync(partsOf(content, options), ({ bytes }) => bytes.length);

test('thousands of parts have one size', async () => {
  const sizes = await sizesOf(Readable.from([Buffer.alloc(10_001)]), { partBytes: 4 });
  expect([new Set(sizes.slice(0, -1)), sizes.length, sizes.at(-1)]).toEqual([new Set([4]), 2501, 1]);
});

test('content that would take more than 10,000 parts gets larger ones, from the first on', async () => {
  const bytes = randomBytes(5 * mebibyte);
  const content = Object.assign(Readable.from([bytes]), { mostBytes: async () => 15_000 * mebibyte });
  const parts = await Array.fromAsync(partsOf(content, { partBytes: mebibyte }), (part) => Buffer.from(part.bytes));
  expect(parts.map(({ length }) => length / mebibyte)).toEqual([2, 2, 1]);
  expect(Buffer.concat(parts).equals(bytes)).toBe(true);
});
