import { expect, it } from 'vitest';
import { ChunkIndex } from './chunk-index.ts';

const summary = (ids, inner = [], failed = []) => ({ ids: Uint32Array.from(ids).sort(), inner, failed, phases: [] });
const known = (index, hashes) => hashes.filter((hash) => index.has(`wf-${hash}`));

it('has the IDs of all chunks that were added, however they interleave', () => {
  const hashes = Array.from({ length: 600 }, (_, index) => Math.imul(index, 2654435761) >>> 0);
  const index = new ChunkIndex();
  for (let number = 1; number <= 10; number++) {
    index.add(`${number}-key`, summary(hashes.slice((number - 1) * 50, number * 50)));
    expect(known(index, hashes)).toEqual(hashes.slice(0, number * 50));
  }
  expect([index.size, index.nextNumber]).toEqual([500, 11]);
});

it('keeps the chunks that the status names, and those inside them', () => {
  const index = new ChunkIndex(
    new Map([
      ['1-a', summary([1, 2], [], [2])],
      ['2-b', summary([3], [], [3])],
      ['3-c', summary([4], ['1-a'])],
    ]),
  );
  index.keep(['3-c']);
  expect(known(index, [1, 2, 3, 4])).toEqual([1, 2, 4]);
  expect(['wf-1', 'wf-2', 'wf-3'].map((id) => index.hasFailed(id))).toEqual([false, true, false]);
  expect(index.has('wf-chunk1')).toBe(false);
});
