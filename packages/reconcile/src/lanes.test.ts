import { createClock } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { Lanes } from './lanes.ts';

/** Its time jumps to each timer as that is set. */
function hastyClock(onTick = (_now: number) => {}) {
  let now = 0;
  const after = (delayMs: number, callback: () => void) => {
    onTick((now += delayMs));
    setImmediate(callback);
    return () => {};
  };
  return createClock({ now: () => now, monotonic: () => now, random: () => 0, after });
}

test.each([
  { name: 'at once with few calls under way', calls: { foreground: 4, status: 3 }, want: 0 },
  { name: 'at once with only clean-up under way', calls: { background: 12 }, want: 0 },
  { name: 'a second after a burst was last seen', calls: { foreground: 4, status: 4 }, endsAt: 2000, want: 2750 },
  { name: 'after 30 s of a load that never ends', calls: { status: 100 }, want: 30_000 },
])('a lull comes $name', async ({ calls, endsAt = Infinity, want }) => {
  const burst = Promise.withResolvers<void>();
  const clock = hastyClock((now) => now >= endsAt && burst.resolve());
  const lanes = new Lanes(clock, new AbortController().signal);
  for (const [lane, count] of Object.entries(calls)) {
    for (let call = 0; call < count; call++) void lanes[lane](() => burst.promise);
  }
  await new Promise((resolve) => setImmediate(resolve));

  await Promise.all([lanes.lull(), lanes.lull()]);
  expect(clock.monotonic()).toBe(want);
});

test('the lanes are shared while two workflows use them', () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const lanes = new Lanes(hastyClock(), new AbortController().signal);
  lanes.join(first.signal);
  expect(lanes.areShared).toBe(false);
  lanes.join(second.signal);
  expect(lanes.areShared).toBe(true);
  first.abort();
  expect(lanes.areShared).toBe(false);
});
