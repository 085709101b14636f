import { messageOf, type KubernetesObject } from '@tiphys/core';
import { silentLogger, systemClock, WatchCache, type Resource, type Selection } from '@tiphys/kube';
import { client } from './cluster.ts';

export interface WaitOptions {
  timeoutMs?: number;
}

export type Truthy<T> = Exclude<T, false | 0 | '' | null | undefined>;

export const defaultTimeoutMs = 180_000;

/**
 * Watches some objects until `check` returns something truthy, and returns that. It starts from a fresh list, so it
 * never sees a state from before the call, and then sees every change. `deleted` is the last state of an object that
 * has just gone.
 */
export async function watchUntil<T extends KubernetesObject, R>(
  resource: Resource<T>,
  selection: Selection,
  check: (objects: T[], deleted?: T) => R,
  { timeoutMs = defaultTimeoutMs }: WaitOptions = {},
): Promise<Truthy<R>> {
  const cache = new WatchCache({ client, resource, ...selection, clock: systemClock, logger: silentLogger });
  const { promise, resolve, reject } = Promise.withResolvers<Truthy<R>>();
  const look = (deleted?: T): void => {
    try {
      const result = check(cache.list(), deleted);
      if (result) resolve(result as Truthy<R>);
    } catch (error) {
      reject(error);
    }
  };
  cache.onChange(({ type, object }) => look(type === 'deleted' ? object : undefined));
  cache.synced.then(() => look(), reject);
  const cancel = systemClock.after(timeoutMs, () => {
    const { failing } = cache.health();
    const trouble = failing ? ` The watch fails: ${messageOf(failing.error)}` : '';
    reject(
      new Error(`Waited ${timeoutMs / 1000} s in vain for ${resource.plural} ${JSON.stringify(selection)}.${trouble}`),
    );
  });
  const stop = new AbortController();
  void cache.run(stop.signal);
  return promise.finally(() => {
    cancel();
    stop.abort();
  });
}
