import type { KubernetesObject } from '@tiphys/core';
import { type CacheHealth, announce } from './activity.ts';
import { keyOf, type ObjectRef, type WatchEvent } from './client.ts';
import { isExpired, KubeError } from './errors.ts';
import { IndexedStore, type Indexes } from './indexed-store.ts';
import { listAndWatch, type ListAndWatchOptions } from './list-and-watch.ts';
import type { Logger } from './logger.ts';

export interface WatchCacheOptions<T extends KubernetesObject, Index extends string> extends ListAndWatchOptions<T> {
  logger: Logger;
  indexes?: Indexes<T, Index>;
  /** Leaves out what no selector can. Its answer for one object must never change. */
  filter?: (object: T) => boolean;
  /** Slims an object before it is stored. It must keep the name, namespace, UID and resource version. */
  transform?: (object: T) => T;
  /** Told of each failed list or watch. The cache tries again whatever the error, until it is stopped. */
  onError?: (error: unknown) => void;
  /** The process can do without it, so is ready even while it fails. */
  optional?: boolean;
}

/**
 * `deleted` also means that the object no longer matches the selectors; `object` is then the last state known.
 * A name that was reused gives `deleted` and then `added`, so `old` always has the UID of `object`.
 */
export type Change<T> =
  | { type: 'added'; object: T; old?: undefined }
  | { type: 'modified' | 'deleted'; object: T; old: T };

/** A copy of some objects in memory that a watch keeps current. Readers share the objects and must not change them. */
export class WatchCache<T extends KubernetesObject, Index extends string = never> {
  readonly #options: WatchCacheOptions<T, Index>;
  readonly #store: IndexedStore<T, Index>;
  readonly #handlers = new Set<(change: Change<T>) => unknown>();
  readonly #synced = Promise.withResolvers<void>();
  readonly #counts = { lists: 0, watches: 0, errors: 0 };
  #failing: CacheHealth['failing'];
  #heardAt = 0;

  constructor(options: WatchCacheOptions<T, Index>) {
    this.#options = options;
    this.#store = new IndexedStore(options.indexes);
    // Nobody need be waiting when the cache is stopped early.
    this.#synced.promise.catch(() => {});
  }

  /** Resolves once the first list is stored and its handlers have been called. Rejects if the cache is stopped sooner. */
  get synced(): Promise<void> {
    return this.#synced.promise;
  }

  get(ref: ObjectRef | string): T | undefined {
    return this.#store.get(typeof ref === 'string' ? ref : keyOf(ref));
  }

  list(): T[] {
    return this.#store.values();
  }

  byIndex(index: Index, value: string): T[] {
    return this.#store.find(index, value);
  }

  /** Calls the handler after each later change is stored. What it throws or rejects with is logged. Returns its undoing. */
  onChange(handler: (change: Change<T>) => unknown): () => void {
    this.#handlers.add(handler);
    return () => this.#handlers.delete(handler);
  }

  health(): CacheHealth {
    const silentMs = this.#options.clock.monotonic() - this.#heardAt;
    return {
      synced: this.#counts.lists > 0,
      size: this.#store.size,
      failing: this.#failing,
      silentMs,
      ...this.#counts,
    };
  }

  /** Lists and watches until the signal aborts. It never rejects. */
  async run(signal: AbortSignal): Promise<void> {
    const { resource, optional = false } = this.#options;
    this.#heard();
    announce('cacheStarted', { resource: resource.plural, optional, health: () => this.health(), signal });
    await listAndWatch(
      this.#options,
      {
        snapshot: (objects) => this.#replaceAll(objects),
        event: (event) => this.#apply(event),
        watching: () => {
          this.#heard();
          this.#counts.watches++;
          this.#failing = undefined;
        },
        failed: (error, retryInMs) => this.#failed(error, retryInMs),
      },
      signal,
    );
    this.#synced.reject(signal.reason);
  }

  async #replaceAll(objects: AsyncIterable<T>): Promise<void> {
    const listed = new Map<string, T | undefined>();
    for await (const object of objects) {
      this.#heard();
      listed.set(keyOf(object.metadata), this.#slim(object));
    }

    const gone = this.#store.keys().filter((key) => !listed.has(key));
    const changes = gone.flatMap((key) => this.#remove(key));
    for (const object of listed.values()) if (object) changes.push(...this.#put(object));
    this.#counts.lists++;
    this.#notify(changes);
    this.#synced.resolve();
  }

  #apply({ type, object }: WatchEvent<T>): void {
    this.#heard();
    if (type === 'BOOKMARK') return;
    const slim = this.#slim(object);
    if (type === 'DELETED') this.#notify(this.#remove(keyOf(object.metadata), slim));
    else if (slim) this.#notify(this.#put(slim));
  }

  #slim(object: T): T | undefined {
    const { filter, transform } = this.#options;
    try {
      if (filter?.(object) === false) return undefined;
      return transform ? transform(object) : object;
    } catch (error) {
      this.#report(object, error, 'Skipped an object that could not be read');
      return undefined;
    }
  }

  #put(object: T): Change<T>[] {
    const key = keyOf(object.metadata);
    const stored = this.#store.get(key);
    const old = stored?.metadata.uid === object.metadata.uid ? stored : undefined;
    if (old && old.metadata.resourceVersion === object.metadata.resourceVersion) return [];

    const changes = old ? [] : this.#remove(key);
    try {
      this.#store.set(key, object);
      changes.push(old ? { type: 'modified', object, old } : { type: 'added', object });
    } catch (error) {
      this.#report(object, error, 'Skipped an object that could not be indexed');
    }
    return changes;
  }

  #remove(key: string, last?: T): Change<T>[] {
    const old = this.#store.get(key);
    if (!old) return [];
    this.#store.delete(key);
    return [{ type: 'deleted', object: last && last.metadata.uid === old.metadata.uid ? last : old, old }];
  }

  #notify(changes: Change<T>[]): void {
    for (const change of changes) {
      for (const handler of this.#handlers) {
        Promise.try(handler, change).catch((error) => this.#report(change.object, error, 'A change handler failed'));
      }
    }
  }

  #failed(error: unknown, retryInMs: number): void {
    const { clock, logger, onError, resource } = this.#options;
    const fields = { resource: resource.plural, retryInMs, err: error };
    if (error instanceof KubeError && error.code > 0) this.#heard();
    if (isExpired(error)) return logger.info({ resource: resource.plural }, 'The watch expired; listing again');
    this.#counts.errors++;
    this.#failing = { since: this.#failing?.since ?? clock.now(), error };
    logger.warn(fields, 'Listing or watching failed and will be tried again');
    if (onError)
      Promise.try(onError, error).catch((err) => logger.error({ ...fields, err }, 'An error handler failed'));
  }

  #heard(): void {
    this.#heardAt = this.#options.clock.monotonic();
  }

  #report(object: T, error: unknown, message: string): void {
    const { logger, resource } = this.#options;
    logger.error({ resource: resource.plural, key: keyOf(object.metadata), err: error }, message);
  }
}

/** A `transform` that drops the bookkeeping of server-side apply, which is often half of an object. */
export function withoutManagedFields<T extends KubernetesObject>(object: T): T {
  const { managedFields: _, ...metadata } = object.metadata;
  return { ...object, metadata };
}
