// A step that is ended early keeps its node open until its work has ceased. Meanwhile the node's state holds the
// outcome, since after a crash the pod would only tell of being killed, and the task would be gone.
import type { NodeStatus, Pod } from '@tiphys/core';
import { stateOf } from '../graph/node-state.ts';
import type { Context, Work } from '../rules/contract.ts';
import { Interrupted } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';

/** How the step will end, if that has been decided. */
export function stoppingOutcome(node: NodeStatus): Outcome | undefined {
  const state = stateOf(node);
  return state?.is === 'stopping' ? { phase: state.phase, message: state.cause } : undefined;
}

/** Stores the outcome. Only then may the step's pod or task be touched. */
export function* beginStopping({ run, node }: Work, { phase, message }: Outcome, until?: number): Process {
  run.nodes.setState(node, { is: 'stopping', phase, cause: message, until });
  yield* run.journal.decisionsStored();
}

/** Waits for containers that nothing reports on. A time that is stored already stands. */
export function* outwaitRemoval(work: Work, outcome: Outcome, killedAt: number): Process {
  const state = stateOf(work.node);
  const until = (state?.is === 'stopping' ? state.until : undefined) ?? killedAt;
  yield* beginStopping(work, outcome, until);
  while (work.run.now < until) yield [until];
}

/** A create that a deadline cuts off may still make its pod, which must then be stopped like any other. */
export function* evenIfCutOff(
  run: Context,
  name: string,
  creation: Process<Pod | undefined>,
): Process<Pod | undefined> {
  try {
    return yield* creation;
  } catch (error) {
    const made = error instanceof Interrupted && (yield* run.outbox.ask('getPod', { name, withdrawsCreate: true }));
    if (made) return made;
    throw error;
  }
}
