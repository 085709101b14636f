import { formatTime, type KubernetesObject } from '@tiphys/core';
import { isAlreadyExists, keyOf, resources, type Logger, type Resource } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';

export type WarnOn = (resource: Resource, object: KubernetesObject, reason: string, message: string) => Promise<void>;

/** Records a Warning Event on an object, as the server itself: the caller who met the fault is not who can mend it. */
export function warningsBy(own: LibraryClient, logger: Logger): WarnOn {
  return async ({ apiVersion, kind }, { metadata: { name, namespace, uid, resourceVersion } }, reason, message) => {
    const now = formatTime(Date.now());
    const event = {
      // At most one a minute for each version of the object, however many events come.
      metadata: { namespace, name: `${name}.${resourceVersion}.${Math.floor(Date.now() / 60_000)}` },
      involvedObject: { apiVersion, kind, name, namespace, uid },
      type: 'Warning',
      reason,
      message: message.slice(0, 1024),
      source: { component: 'argo-server' },
      firstTimestamp: now,
      lastTimestamp: now,
    };
    await own.create(resources.events, event).catch((err: unknown) => {
      if (!isAlreadyExists(err))
        logger.warn({ object: keyOf({ namespace, name }), message, err }, 'Could not record an event');
    });
  };
}
