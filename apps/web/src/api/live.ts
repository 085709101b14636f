import { useCallback, useEffect, useEffectEvent, useState } from 'react';
import { hasStatus } from './client.ts';
import { untilSignedIn } from './signed-out.ts';

/** Gives a value, and again whenever it changes. After a passing failure it is started afresh. */
export type Source<T> = (signal: AbortSignal) => AsyncIterable<T>;

export interface Live<T> {
  /** The latest value, which stays through a failure. */
  value?: T;
  error?: unknown;
  reload: () => void;
}

const frameMs = 100;
const longestPauseMs = 10_000;

/** Follows a source for as long as `key` stays the same. Values that come in a rush are drawn once. */
export function useLive<T>(key: string, source: Source<T>): Live<T> {
  const [state, setState] = useState<{ key: string; value?: T; error?: unknown }>({ key });
  const [round, setRound] = useState(0);
  const open = useEffectEvent(source);

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    let latest: { value?: T; error?: unknown } = {};
    let timer: ReturnType<typeof setTimeout> | undefined;
    let drawnAt = 0;
    function draw(): void {
      timer = undefined;
      drawnAt = Date.now();
      const change = latest;
      if (!signal.aborted) setState((last) => ({ ...(last.key === key && last), key, ...change }));
    }
    function show(change: typeof latest): void {
      latest = { ...latest, ...change };
      timer ??= setTimeout(draw, Math.max(0, drawnAt + frameMs - Date.now()));
    }

    async function follow(): Promise<void> {
      for (let failures = 0; !signal.aborted; failures++) {
        try {
          for await (const value of open(signal)) {
            failures = 0;
            show({ value, error: undefined });
          }
          return;
        } catch (error) {
          if (signal.aborted) return;
          show({ error });
          if (hasStatus(error, 400, 403, 404, 501)) return;
          if (hasStatus(error, 401)) await untilSignedIn(signal);
          await pause(hasStatus(error, 401) ? 100 : Math.min(500 * 2 ** failures, longestPauseMs), signal);
        }
      }
    }
    void follow();
    return () => stop.abort();
  }, [key, round]);

  const reload = useCallback(() => setRound((count) => count + 1), []);
  return state.key === key ? { ...state, reload } : { reload };
}

/** Whether what is shown has been deleted since it was read. */
export function isGone({ value, error }: Live<unknown>): boolean {
  return value !== undefined && hasStatus(error, 404);
}

/** The last value that was given, for what should stay in view while its successor is read. */
export function useLast<T>(value: T | undefined): T | undefined {
  const [last, setLast] = useState(value);
  if (value !== undefined && value !== last) setLast(value);
  return value ?? last;
}

export function once<T>(read: (signal: AbortSignal) => Promise<T>): Source<T> {
  return async function* (signal) {
    yield await read(signal);
  };
}

/** For what the API cannot watch. */
export function polled<T>(read: (signal: AbortSignal) => Promise<T>): Source<T> {
  return async function* (signal) {
    for (; !signal.aborted; await pause(5000, signal)) {
      await untilVisible(signal);
      yield await read(signal);
    }
  };
}

/**
 * Runs a source that reads and then watches, again each time that its watch ends. A hidden tab gives up its watch,
 * since a browser has six connections to an HTTP/1.1 host. One who may read but not watch reads every few seconds.
 */
export function watched<T>(source: Source<T>): Source<T> {
  return async function* (signal) {
    while (!signal.aborted) {
      await untilVisible(signal);
      const round = new AbortController();
      const either = AbortSignal.any([signal, round.signal]);
      document.addEventListener('visibilitychange', () => round.abort(), { signal: either });
      let hasRead = false;
      try {
        for await (const value of source(either)) {
          hasRead = true;
          yield value;
        }
      } catch (error) {
        if (hasRead && hasStatus(error, 400, 403)) await pause(5000, either);
        else if (!either.aborted) throw error;
      } finally {
        round.abort();
      }
      await pause(250, signal);
    }
  };
}

/** Ends early, and without an error, when the signal is aborted. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
      resolve();
    };
    const timer = setTimeout(end, signal.aborted ? 0 : ms);
    signal.addEventListener('abort', end);
  });
}

async function untilVisible(signal: AbortSignal): Promise<void> {
  while (document.hidden && !signal.aborted) await pause(250, signal);
}
