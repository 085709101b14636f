import { channel } from 'node:diagnostics_channel';

export interface CacheHealth {
  synced: boolean;
  size: number;
  /** When the current run of failures began, and its latest error. Absent while the watch works. */
  failing?: { since: number; error: unknown };
  /** How long ago the API server last said anything to this cache. A refusal counts. */
  silentMs: number;
  lists: number;
  watches: number;
  errors: number;
}

export interface WorkQueueStats {
  /** Keys that wait for a worker. */
  depth: number;
  active: number;
  /** Keys that wait for their time. */
  delayed: number;
  /** Keys whose last pass threw. */
  failing: number;
  /** How long the oldest unfinished pass has run. */
  longestActiveMs: number;
  /** How long all unfinished passes have run, together. */
  totalActiveMs: number;
  /** How long keys have waited without any being started. */
  stalledMs: number;
}

/** What this package's requests, queues and caches do, for metrics and health checks. */
export interface Activities {
  /** One attempt has had its response's head, or has failed with status 0. */
  request: { method: string; path: string; isWatch: boolean; status: number; tookMs: number };
  /** The queue runs until the signal aborts. */
  queueStarted: { name: string; stats: () => WorkQueueStats; signal: AbortSignal };
  keyQueued: { name: string };
  keyWorked: { name: string; waitedMs: number; tookMs: number; failed: boolean };
  /** The cache runs until the signal aborts. */
  cacheStarted: { resource: string; optional: boolean; health: () => CacheHealth; signal: AbortSignal };
}

const channels = {
  request: channel('tiphys:request'),
  queueStarted: channel('tiphys:queueStarted'),
  keyQueued: channel('tiphys:keyQueued'),
  keyWorked: channel('tiphys:keyWorked'),
  cacheStarted: channel('tiphys:cacheStarted'),
};

/** Does nothing while nobody listens. */
export function announce<K extends keyof Activities>(kind: K, activity: Activities[K]): void {
  channels[kind].publish(activity);
}

/** Hears of every client, queue and cache in the process, until the signal aborts. The listener must not throw. */
export function onActivity<K extends keyof Activities>(
  kind: K,
  listener: (activity: Activities[K]) => void,
  signal: AbortSignal,
): void {
  if (signal.aborted) return;
  const relay = (activity: unknown): void => listener(activity as Activities[K]);
  channels[kind].subscribe(relay);
  signal.addEventListener('abort', () => channels[kind].unsubscribe(relay), { once: true });
}
