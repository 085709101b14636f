import { parseDuration, parseTime, type Template } from '@tiphys/core';
import type { Work } from '../rules/contract.ts';
import type { Guard } from '../runtime/guard.ts';

/** The step's guard, shortened by `pendingTimeout` for as long as its node is Pending. */
export function pendingGuard({ node, guard, run }: Work, { pendingTimeout }: Template): Guard {
  if (!pendingTimeout || node.phase !== 'Pending') return guard;
  const deadline = (parseTime(node.startedAt) ?? run.now) + parseDuration(pendingTimeout);
  const cause = node.message ? `: ${node.message}` : '';
  return guard.until(deadline, `timeout: the step was still pending after ${pendingTimeout}${cause}`);
}
