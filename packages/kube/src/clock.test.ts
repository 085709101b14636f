import { afterEach, expect, test, vi } from 'vitest';
import { backoffMs } from '@tiphys/net/retry';
import { systemClock } from './clock.ts';
import { manualClock } from './testing/index.ts';

afterEach(() => vi.useRealTimers());

test('a timer of 90 days fires after 90 days', () => {
  vi.useFakeTimers();
  const days = 86_400_000;
  const fired = vi.fn();
  systemClock.after(90 * days, fired);
  vi.advanceTimersByTime(90 * days - 1);
  expect(fired).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1);
  expect(fired).toHaveBeenCalledOnce();
});

test('an aborted sleep rejects with the reason and leaves no timer', async () => {
  const clock = manualClock();
  const stop = new AbortController();
  const sleeping = clock.sleep(1000, stop.signal);
  stop.abort(new Error('enough'));
  await expect(sleeping).rejects.toThrow('enough');
  await expect(clock.sleep(1000, stop.signal)).rejects.toThrow('enough');
  expect(clock.pendingTimers).toBe(0);
});

test.each([
  { failures: 1, chance: 0, want: 100 },
  { failures: 3, chance: 0, want: 400 },
  { failures: 3, chance: 0.5, want: 300 },
  { failures: 5000, chance: 0, want: 1000 },
])('the backoff after $failures failures, with chance $chance, is $want ms', ({ failures, chance, want }) => {
  expect(backoffMs({ firstMs: 100, longestMs: 1000 }, failures, { random: () => chance })).toBe(want);
});
