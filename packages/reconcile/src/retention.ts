import { awaitsArchiving, pendingRequests, type Workflow } from '@tiphys/core';
import { beyondRetention } from '@tiphys/engine';
import { keyOf, pause, resources } from '@tiphys/kube';
import { unlessGone } from './pod-writes.ts';
import type { Services } from './services.ts';

/** Each look goes through every workflow, so it is not made at every change. */
const intervalMs = 5000;

/** Deletes completed workflows beyond the configuration's `retentionPolicy`, until the controller stops. */
export async function enforceRetention(services: Services): Promise<void> {
  const { caches, client, clock, config, lanes, logger, signal } = services;

  async function remove({ metadata }: Workflow): Promise<void> {
    // Naming the version lets a retry that has just been asked for win.
    const { uid, resourceVersion } = metadata;
    const options = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background', signal } as const;
    await unlessGone(client.delete(resources.workflows, metadata, options)).catch((err) => {
      if (!signal.aborted) logger.warn({ workflow: keyOf(metadata), err }, 'Could not apply the retention policy');
    });
  }

  const mayGo = (workflow: Workflow): boolean =>
    pendingRequests(workflow).length === 0 && !awaitsArchiving(workflow, config());

  while (!signal.aborted) {
    const surplus = config().retentionPolicy ? beyondRetention(caches.workflows.list(), config()) : [];
    // One at a time, so that a long backlog leaves the lane to running workflows.
    for (const workflow of surplus.filter(mayGo)) await lanes.background(() => remove(workflow));
    await pause(clock, intervalMs, signal);
  }
}
