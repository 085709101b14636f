import { formatTime } from '@tiphys/core';
import { expect, test } from 'vitest';
import { cacheBytes, makeRoom } from './memo-caches.ts';

const now = 100_000;
/** An entry that takes a little less than the given tenths of a cache. */
const entry = (tenths: number, createdAt: number, expiresAt?: number) =>
  JSON.stringify({
    creationTimestamp: formatTime(createdAt * 1000),
    maxAgeSeconds: expiresAt && expiresAt - createdAt,
    outputs: { result: 'é'.repeat((cacheBytes * tenths) / 20 - 200) },
  });

test.each<{ name: string; data: Record<string, string>; added: Record<string, string>; want: object }>([
  { name: 'nothing while there is room', data: { a: entry(4, 1, 2) }, added: { n: entry(6, 99) }, want: [[], 0] },
  { name: 'nothing for a replacement', data: { n: entry(9, 1) }, added: { n: entry(9, 99) }, want: [[], 0] },
  {
    name: 'all the expired before an older one',
    data: { old: entry(4, 1), x: entry(3, 2, 50), y: entry(3, 3, 50) },
    added: { n: entry(1, 99) },
    want: [['x', 'y'], 0],
  },
  {
    name: 'then the oldest, and no more than it must',
    data: { young: entry(3, 9), old: entry(3, 1, 500), x: entry(1, 5, 50), middle: entry(3, 4) },
    added: { n: entry(4, 99) },
    want: [['x', 'old'], 1],
  },
  {
    name: 'what is no entry',
    data: { a: entry(5, 1), junk: 'x'.repeat(cacheBytes / 2) },
    added: { n: entry(4, 99) },
    want: [['junk'], 0],
  },
  {
    name: 'an entry from the future before a new one',
    data: { a: entry(6, 500) },
    added: { n: entry(6, 99) },
    want: [['a'], 1],
  },
  { name: 'one of two new ones', data: {}, added: { m: entry(6, 98), n: entry(6, 99) }, want: [['m'], 1] },
])('making room drops $name', ({ data, added, want }) => {
  const { dropped, evicted } = makeRoom({ data }, added, now);
  expect([dropped, evicted]).toEqual(want);
});

test('long keys count, although Kubernetes measures only values', () => {
  const data = Object.fromEntries(Array.from({ length: 4000 }, (_, index) => [`${index}`.padEnd(253, 'k'), '{}']));
  expect(makeRoom({ data }, { n: '{}' }, now).evicted).toBeGreaterThan(1900);
});
