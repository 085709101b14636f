import type { ListOptions } from '@tiphys/api';
import type { KubernetesObject } from '@tiphys/core';
import { listPages, type Resource, type Selection, type WatchEvent, type WatchOptions } from '@tiphys/kube';
import type { Call } from '../operation.ts';

/** The changes after `resourceVersion`. Without one, all that exists comes first, as ADDED. */
export async function* changesTo<T extends KubernetesObject>(
  resource: Resource<T>,
  selection: Selection,
  { kube, signal }: Call,
  { resourceVersion, timeoutSeconds, onOpen }: Pick<WatchOptions, 'resourceVersion' | 'timeoutSeconds' | 'onOpen'> = {},
): AsyncGenerator<WatchEvent<T>> {
  // "0" would allow any old state, and after a retry `argo wait` would take the last run's end for this one's.
  // A list is always current, whereas a watch that must begin with the current state fails on older etcd.
  // Any state will do for Events, which Argo's role lets a server watch and not list.
  if (resource.kind === 'Event') resourceVersion ||= '0';
  else if (!resourceVersion || resourceVersion === '0') {
    for await (const { items, metadata } of listPages(kube, resource, { ...selection, limit: 50, signal })) {
      ({ resourceVersion } = metadata);
      // Taken out one by one, so that a watch which lasts does not hold on to them.
      for (let object; (object = items.shift());) yield { type: 'ADDED', object };
    }
  }
  yield* kube.watch(resource, { ...selection, resourceVersion, timeoutSeconds, signal, onOpen });
}

/**
 * Resolves once Kubernetes has accepted the watch. The events end without an error when Kubernetes closes it or the
 * server stops, because that is when clients connect again.
 */
export async function openWatch<T extends KubernetesObject>(
  resource: Resource<T>,
  selection: Selection,
  { resourceVersion, timeoutSeconds }: ListOptions,
  call: Call,
): Promise<AsyncIterable<WatchEvent<T>>> {
  const opened = Promise.withResolvers<void>();
  const events = changesTo(resource, selection, call, { resourceVersion, timeoutSeconds, onOpen: opened.resolve });
  let next = events.next();
  await Promise.race([opened.promise, next]);

  return (async function* () {
    try {
      for (let event; !(event = await next).done; next = events.next()) yield event.value;
    } catch (error) {
      if (!call.signal.aborted) throw error;
    } finally {
      await events.return(undefined);
    }
  })();
}
