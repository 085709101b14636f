// The one way in which a failed call is repeated, and the one rule for how long to wait.
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';

export interface Backoff {
  firstMs: number;
  longestMs: number;
  /** By default 2. */
  factor?: number;
}

/** A simulation passes in its own. */
export interface Timers {
  random(): number;
  sleep(delayMs: number, signal?: AbortSignal): Promise<void>;
}

export interface RetryPolicy {
  backoff: Backoff;
  /** Whether to try again after this error, which is the last of so many in a row. */
  isWorthRetrying(error: Error, failures: number): boolean;
  /** A wait that the other side has asked for. */
  leastWaitMs?(error: Error): number;
  clock?: Timers;
  /** Ends a wait. */
  signal?: AbortSignal;
}

const systemTimers: Timers = { random: Math.random, sleep: (delayMs, signal) => sleep(delayMs, undefined, { signal }) };

/** Repeats `work` until it succeeds. Rejects with the first error that is not worth retrying. */
export function retry<T>(work: () => Promise<T>, policy: RetryPolicy): Promise<T> {
  const { backoff, clock = systemTimers, signal } = policy;
  return pRetry(work, {
    retries: Infinity,
    // The library would wait on the real clock.
    minTimeout: 0,
    async shouldRetry({ error, attemptNumber: failures }) {
      if (!policy.isWorthRetrying(error, failures)) return false;
      await clock.sleep(Math.max(backoffMs(backoff, failures, clock), policy.leastWaitMs?.(error) ?? 0), signal);
      return true;
    },
  });
}

/** The wait after so many failures in a row. It grows each time, less up to half by chance so that clients drift apart. */
export function backoffMs(backoff: Backoff, failures: number, clock: Pick<Timers, 'random'>): number {
  const { firstMs, longestMs, factor = 2 } = backoff;
  return Math.min(firstMs * factor ** (failures - 1), longestMs) * (1 - clock.random() / 2);
}
