import { createClock } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { PodRate } from './pod-rate.ts';

test.each([
  { name: 'no limit', limit: undefined, asked: [0, 0, 0], want: [0, 0, 0] },
  { name: 'no burst', limit: { limit: 2 }, asked: [0, 0, 0], want: [0, 500, 1000] },
  { name: 'a burst', limit: { limit: 2, burst: 2 }, asked: [0, 0, 0, 0], want: [0, 0, 500, 1000] },
  { name: 'a rest', limit: { limit: 0.5, burst: 2 }, asked: [0, 9000, 9000, 9000], want: [0, 9000, 9000, 11_000] },
])('pods get their turns with $name', async ({ limit, asked, want }) => {
  let [now, waited] = [0, 0];
  const after = (delayMs, callback) => {
    waited = delayMs;
    queueMicrotask(callback);
    return () => {};
  };
  const clock = createClock({ now: () => now, monotonic: () => now, random: () => 0, after });
  const rate = new PodRate({ clock, config: () => ({ resourceRateLimit: limit }) });

  const turns = [];
  for (now of asked) {
    waited = 0;
    await rate.turn(new AbortController().signal);
    turns.push(now + waited);
  }
  expect(turns).toEqual(want);
});
