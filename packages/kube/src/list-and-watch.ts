import type { KubernetesObject } from '@tiphys/core';
import { backoffMs, type Backoff } from '@tiphys/net/retry';
import { listPages, type KubeClient, type Selection, type WatchEvent } from './client.ts';
import { pause, type Clock } from './clock.ts';
import { isTransient, KubeError, retryAfterMs } from './errors.ts';
import type { Resource } from './resources.ts';

export interface ListAndWatchOptions<T extends KubernetesObject> extends Selection {
  client: Pick<KubeClient, 'list' | 'watch'>;
  resource: Resource<T>;
  clock: Clock;
  pageSize?: number;
  /** A watch that says nothing for this long is opened again. The API server sends a bookmark every minute. */
  silenceMs?: number;
}

export interface Observer<T> {
  /** A fresh snapshot, which replaces all that came before. If reading it throws, it must be discarded. */
  snapshot(objects: AsyncIterable<T>): Promise<void>;
  event(event: WatchEvent<T>): void;
  watching(): void;
  failed(error: unknown, retryInMs: number): void;
}

const reconnection: Backoff = { firstMs: 100, longestMs: 15_000 };
/** A watch that ends sooner, having said nothing, counts as a failure, lest we spin on it. */
const shortestHealthyWatchMs = 1000;

/** Keeps the observer up to date, through any failure, until the signal aborts. */
export async function listAndWatch<T extends KubernetesObject>(
  options: ListAndWatchOptions<T>,
  observer: Observer<T>,
  signal: AbortSignal,
): Promise<void> {
  const { client, resource, clock, namespace, labelSelector, fieldSelector, silenceMs = 90_000 } = options;
  const selection = { namespace, labelSelector, fieldSelector };
  let resourceVersion: string | undefined;
  let failures = 0;

  async function* listAll(): AsyncGenerator<T> {
    let listed;
    for await (const page of listPages(client, resource, { ...selection, limit: options.pageSize, signal })) {
      yield* page.items;
      listed = page.metadata.resourceVersion;
    }
    resourceVersion = listed;
  }

  async function watchOnce(): Promise<void> {
    const watchdog = startWatchdog(clock, silenceMs);
    let openedAt = Infinity;
    const events = client.watch(resource, {
      ...selection,
      resourceVersion,
      allowWatchBookmarks: true,
      timeoutSeconds: Math.round(300 * (1 + clock.random())),
      signal: AbortSignal.any([signal, watchdog.signal]),
      onOpen() {
        openedAt = clock.monotonic();
        observer.watching();
      },
    });
    try {
      for await (const event of events) {
        if (signal.aborted) return;
        watchdog.feed();
        failures = 0;
        resourceVersion = event.object.metadata.resourceVersion;
        observer.event(event);
      }
    } catch (error) {
      if (!watchdog.signal.aborted) throw error;
    } finally {
      watchdog.stop();
      if (clock.monotonic() - openedAt >= shortestHealthyWatchMs) failures = 0;
    }
  }

  while (!signal.aborted) {
    // Every round counts as a failure until its watch proves healthy.
    failures++;
    try {
      if (resourceVersion === undefined) await observer.snapshot(listAll());
      await watchOnce();
      if (failures > 0) await pause(clock, backoffMs(reconnection, failures, clock), signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!canResume(error)) resourceVersion = undefined;
      const retryInMs = Math.ceil(Math.max(backoffMs(reconnection, failures, clock), retryAfterMs(error)));
      observer.failed(error, retryInMs);
      await pause(clock, retryInMs, signal);
    }
  }
}

/** Whether to watch on from the last version seen. Otherwise we list again. */
function canResume(error: unknown): boolean {
  // After etcd is restored from a backup, our version lies in its future.
  const isAhead =
    error instanceof KubeError && error.details?.causes?.some((cause) => cause.reason === 'ResourceVersionTooLarge');
  return isTransient(error) && !isAhead;
}

/** Aborts its signal when it has not been fed for the given time. */
function startWatchdog(clock: Clock, limitMs: number): { signal: AbortSignal; feed(): void; stop(): void } {
  const starved = new AbortController();
  let fedAt = clock.monotonic();
  const check = (): void => {
    const leftMs = fedAt + limitMs - clock.monotonic();
    if (leftMs > 0) cancel = clock.after(leftMs, check);
    else starved.abort();
  };
  let cancel = clock.after(limitMs, check);
  return {
    signal: starved.signal,
    feed() {
      fedAt = clock.monotonic();
    },
    stop: () => cancel(),
  };
}
