import { awaitsArchiving, hasNotices, labels, pendingRequests, type Workflow } from '@tiphys/core';
import { beyondRetention } from '@tiphys/engine';
import { keyOf, pause } from '@tiphys/kube';
import type { Caches } from './caches.ts';
import { acrossShares } from './create-caches.ts';
import type { Services } from './services.ts';
import { deleteUnlessChanged } from './workflow-deletion.ts';

/** Each look goes through every workflow, so it is not made at every change. */
const intervalMs = 5000;

/** Deletes completed workflows beyond the configuration's `retentionPolicy`, until the controller stops. */
export async function enforceRetention(services: Services): Promise<void> {
  const { clock, config, lanes, logger, signal } = services;

  async function remove(workflow: Workflow): Promise<void> {
    await deleteUnlessChanged(services, workflow).catch((err) => {
      if (!signal.aborted)
        logger.warn({ workflow: keyOf(workflow.metadata), err }, 'Could not apply the retention policy');
    });
  }

  const mayGo = (workflow: Workflow): boolean =>
    pendingRequests(workflow).length === 0 && !hasNotices(workflow) && !awaitsArchiving(workflow, config());

  let completed: Caches['workflows'] | undefined;
  while (!signal.aborted) {
    if (config().retentionPolicy) completed ??= await acrossShares(services, `${labels.completed}=true`);
    const surplus = completed && config().retentionPolicy ? beyondRetention(completed.list(), config()) : [];
    // One at a time, so that a long backlog leaves the lane to running workflows.
    for (const workflow of surplus.filter(mayGo)) await lanes.background(() => remove(workflow));
    await pause(clock, intervalMs, signal);
  }
}
