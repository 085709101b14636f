// `on-failure`: a workflow that would fail waits for a repair. A request makes a new engine, so only time ends the wait here.
import {
  annotations,
  DurationError,
  exitHandlerName,
  formatTime,
  heldCondition,
  holdMsOf,
  holdOf,
  parseTime,
  type NodeStatus,
  type WorkflowStatus,
} from '@tiphys/core';
import { isWork } from '../graph/edges.ts';
import type { Abort } from '../runtime/abort.ts';
import type { Process } from '../runtime/scheduler.ts';
import { recordWorkflowEvent } from '../runtime/workflow-event.ts';
import type { Context } from './contract.ts';

/** How many templates of each run are being held, to keep their daemons or locks. */
const holders = new WeakMap<Context, number>();

export function wasHeld({ conditions }: WorkflowStatus): boolean {
  return conditions?.some(({ type }) => type === heldCondition) === true;
}

/** Returns when the failure is to take its course. */
export function* holdForRepair(
  run: Context,
  cause = '',
  of: 'steps' | 'exit handler' = 'steps',
  abort?: Abort,
): Process {
  const { ms, fault } = policyOf(run);
  const guard = run.guard(false).under(abort);
  holders.set(run, (holders.get(run) ?? 0) + 1);
  while (ms > 0 && !run.budget.exceeded && guard.interruption === undefined) {
    const until = lastEnd(run, of) + ms;
    if (run.now >= until) break;
    const end = until < Infinity ? ` until ${formatTime(until)}` : '';
    announce(run, `Held for a repair${end}: ${cause}. Retry or skip the step, or stop the workflow.${fault}`);
    yield [until, guard.deadline, guard.aborted];
  }
  holders.set(run, (holders.get(run) ?? 1) - 1);
  if (holders.get(run) === 0 && holdOf(run.status)) {
    setCondition(run, 'False', 'The hold has ended without a repair.');
    run.journal.decided('clockRead');
  }
}

/** A value that was spoilt after validation must not cost the workflow its chance. */
function policyOf(run: Context): { ms: number; fault: string } {
  try {
    return { ms: holdMsOf(run.metadata('annotations')), fault: '' };
  } catch (error) {
    if (!(error instanceof DurationError)) throw error;
    return { ms: Infinity, fault: ` The annotation ${annotations.onFailure} sets no limit: ${error.message}` };
  }
}

/** Daemons and hooks end because a hold has, so they do not count. */
function lastEnd({ nodes, identity, status }: Context, of: 'steps' | 'exit handler'): number {
  const counts = (node: NodeStatus): boolean =>
    (isWork(node) || node.type === 'Skipped') &&
    !node.podIP &&
    (of === 'steps' ? !/\.(hooks\.|onExit)/.test(node.name) : node.name.startsWith(exitHandlerName(identity.name)));
  return nodes.byId
    .values()
    .filter(counts)
    .reduce((last, { finishedAt }) => Math.max(last, parseTime(finishedAt) ?? 0), parseTime(status.startedAt) ?? 0);
}

function announce(run: Context, message: string): void {
  const held = holdOf(run.status);
  // Of several templates, the first speaks.
  if (held && (held.message === message || (holders.get(run) ?? 0) > 1)) return;
  setCondition(run, 'True', message);
  run.journal.hurry();
  if (!held) recordWorkflowEvent(run, { type: 'Warning', reason: 'WorkflowHeld', message });
}

function setCondition(run: Context, status: 'True' | 'False', message: string): void {
  const others = run.status.conditions?.filter(({ type }) => type !== heldCondition) ?? [];
  run.setStatus({ conditions: [{ type: heldCondition, status, message }, ...others] });
}
