/** All that is not deterministic: time, timers and chance. A simulation passes in its own. */
export interface Clock {
  /** Milliseconds since the Unix epoch. */
  now(): number;
  /** Milliseconds since some fixed moment. It measures intervals, since `now` can jump. */
  monotonic(): number;
  /** A number in [0, 1), for jitter. */
  random(): number;
  /** Calls back after the delay and returns a function that cancels. With no delay it only lets waiting I/O go first. */
  after(delayMs: number, callback: () => void): () => void;
  /** Rejects with the signal's reason when aborted. */
  sleep(delayMs: number, signal?: AbortSignal): Promise<void>;
}

/** Completes a clock with a `sleep` that is built on its timers. */
export function createClock(base: Omit<Clock, 'sleep'>): Clock {
  const sleep = (delayMs: number, signal?: AbortSignal): Promise<void> =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const cancel = base.after(delayMs, () => {
        signal?.removeEventListener('abort', abort);
        resolve();
      });
      const abort = (): void => {
        cancel();
        reject(signal?.reason);
      };
      signal?.addEventListener('abort', abort, { once: true });
    });
  return { ...base, sleep };
}

/** Node fires a longer timer at once, and a time to live can be months. */
const longestTimerMs = 2 ** 31 - 1;

function after(delayMs: number, callback: () => void): () => void {
  if (delayMs <= 0) {
    const immediate = setImmediate(callback);
    return () => clearImmediate(immediate);
  }
  let timer: NodeJS.Timeout;
  const arm = (leftMs: number): void => {
    timer =
      leftMs > longestTimerMs
        ? setTimeout(arm, longestTimerMs, leftMs - longestTimerMs)
        : setTimeout(callback, Math.ceil(leftMs));
  };
  arm(delayMs);
  return () => clearTimeout(timer);
}

export const systemClock: Clock = createClock({
  now: () => Date.now(),
  monotonic: () => performance.now(),
  random: () => Math.random(),
  after,
});

/** Sleeps for the delay or until the signal aborts, whichever comes first. */
export function pause(clock: Clock, delayMs: number, signal: AbortSignal): Promise<void> {
  return clock.sleep(delayMs, signal).catch(() => {});
}

export function whenAborted(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve();
    else signal.addEventListener('abort', () => resolve(), { once: true });
  });
}
