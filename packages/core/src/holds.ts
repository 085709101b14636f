// The two ways in which a workflow waits for a person without a suspend step: after a failure, and before a step.
import { annotations } from './labels.ts';
import type { Condition, NodeStatus, WorkflowStatus } from './schema/status.ts';
import { parseDuration } from './time.ts';

/** `True` while a workflow that would have failed waits for a repair, and `False` once it has given up. */
export const heldCondition = 'Held';

/** In a node's `synchronizationStatus.waiting`. */
export const waitingAtBreakpoint = 'breakpoint';

/** For how many milliseconds a failed workflow is held. Throws `DurationError`. */
export function holdMsOf(given: Readonly<Record<string, string>> | undefined): number {
  const value = given?.[annotations.onFailure]?.trim();
  if (!value) return 0;
  return value === 'hold' ? Infinity : parseDuration(value);
}

export function holdOf(status: WorkflowStatus | undefined): Condition | undefined {
  return status?.conditions?.find(({ type, status: holds }) => type === heldCondition && holds === 'True');
}

export function isAtBreakpoint({ synchronizationStatus }: NodeStatus): boolean {
  return synchronizationStatus?.waiting === waitingAtBreakpoint;
}
