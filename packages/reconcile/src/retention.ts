import { awaitsArchiving, hasNotices, pendingRequests, type Workflow } from '@tiphys/core';
import { beyondRetention } from '@tiphys/engine';
import { keyOf, pause } from '@tiphys/kube';
import type { Services } from './services.ts';
import { deleteUnlessChanged } from './workflow-deletion.ts';

/** Each look goes through every workflow, so it is not made at every change. */
const intervalMs = 5000;

/** Deletes completed workflows beyond the configuration's `retentionPolicy`, until the controller stops. */
export async function enforceRetention(services: Services): Promise<void> {
  const { caches, clock, config, lanes, logger, signal } = services;

  async function remove(workflow: Workflow): Promise<void> {
    await deleteUnlessChanged(services, workflow).catch((err) => {
      if (!signal.aborted)
        logger.warn({ workflow: keyOf(workflow.metadata), err }, 'Could not apply the retention policy');
    });
  }

  const mayGo = (workflow: Workflow): boolean =>
    pendingRequests(workflow).length === 0 && !hasNotices(workflow) && !awaitsArchiving(workflow, config());

  while (!signal.aborted) {
    const surplus = config().retentionPolicy ? beyondRetention(caches.workflows.list(), config()) : [];
    // One at a time, so that a long backlog leaves the lane to running workflows.
    for (const workflow of surplus.filter(mayGo)) await lanes.background(() => remove(workflow));
    await pause(clock, intervalMs, signal);
  }
}
