import { setImmediate } from 'node:timers/promises';
import { createClock, type Clock } from '../clock.ts';

export interface ManualClock extends Clock {
  /** Moves time on. Timers fire in order, and all that each sets off without real I/O ends before the next. */
  advance(ms: number): Promise<void>;
  readonly pendingTimers: number;
}

/** A clock that stands still until a test moves it. Its jitter is none unless `random` is given. */
export function manualClock({ start = Date.UTC(2026, 0, 1), random = (): number => 0 } = {}): ManualClock {
  let elapsed = 0;
  const timers = new Set<{ due: number; callback: () => void }>();
  const clock = createClock({
    now: () => start + elapsed,
    monotonic: () => elapsed,
    random,
    after(delayMs, callback) {
      const timer = { due: elapsed + Math.max(delayMs, 0), callback };
      timers.add(timer);
      return () => timers.delete(timer);
    },
  });
  return {
    ...clock,
    get pendingTimers() {
      return timers.size;
    },
    async advance(ms) {
      const end = elapsed + ms;
      for (;;) {
        await setImmediate();
        const [next] = [...timers].filter((timer) => timer.due <= end).sort((a, b) => a.due - b.due);
        if (!next) break;
        timers.delete(next);
        elapsed = next.due;
        next.callback();
      }
      elapsed = end;
    },
  };
}
