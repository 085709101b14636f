import type { ResourceFlags } from '@tiphys/core';
import { isForbidden, isNotFound, metadataOf } from '@tiphys/kube';
import { nameOf, read, type Step, type Target } from './step.ts';

const firstPollMs = 100;
const longestPollMs = 2000;

/** All are asked to go before any is waited for, so their grace periods run together. */
export async function deleteAll(step: Step, targets: readonly Target[]): Promise<void> {
  const { ignoreNotFound = true, wait = true } = step.flags;
  const deleted: Target[] = [];
  for (const target of targets) {
    if (await requestDeletion(step, target)) deleted.push(target);
    else if (!ignoreNotFound) throw new Error(`${nameOf(target)} not found`);
  }
  if (targets.length === 0) step.log('No resources found');
  for (const target of wait ? deleted : []) await untilGone(step, target);
}

/** Returns whether the object existed. */
export async function requestDeletion(step: Step, target: Target): Promise<boolean> {
  const options = {
    propagationPolicy: step.flags.cascade ?? 'Background',
    gracePeriodSeconds: gracePeriodOf(step.flags),
  };
  try {
    await step.call(({ client, signal }) => client.delete(target.resource, target.ref, { ...options, signal }));
  } catch (error) {
    if (!isNotFound(error)) throw error;
    step.log(`${nameOf(target)} not found`);
    return false;
  }
  step.log(`${nameOf(target)} deleted`);
  return true;
}

/** As in kubectl, only `--force` skips the grace period altogether. */
function gracePeriodOf({ force, gracePeriodSeconds }: ResourceFlags): number | undefined {
  if (force) return gracePeriodSeconds ?? 0;
  return gracePeriodSeconds === 0 ? 1 : gracePeriodSeconds;
}

/** An account that may delete but not read does not wait. */
export async function untilGone(step: Step, target: Target): Promise<void> {
  for (let pollMs = firstPollMs; ; pollMs = Math.min(2 * pollMs, longestPollMs)) {
    try {
      const { metadata } = await read(step, { ...target, resource: metadataOf(target.resource) });
      // Its controller has already made another of the same name.
      if (!metadata.deletionTimestamp) return;
    } catch (error) {
      if (isNotFound(error) || isForbidden(error)) return;
      throw error;
    }
    // After a report, a restarted agent would skip the action, and `replace --force` has its second half still to do.
    if (step.action === 'delete') step.report({ phase: 'Running', message: `Waiting for ${nameOf(target)} to go` });
    await step.clock.sleep(pollMs, step.signal);
  }
}
