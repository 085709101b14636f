// A step that is ended early keeps its node open until its work has ceased. Meanwhile the node's message holds the
// outcome, since after a crash the pod would only tell of being killed, and the task would be gone.
import { formatTime, parseTime, type NodeStatus, type Pod } from '@tiphys/core';
import type { Context, Work } from '../rules/contract.ts';
import { Interrupted } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';

const daemonIsDone = 'the daemon is no longer needed';
const stopping = /^Stopping( after an error)?(?: until (\S+))?: (.*)$/s;

/** How the step will end, if that has been decided. */
export function stoppingOutcome({ message }: NodeStatus): Outcome | undefined {
  const [, error, , cause] = stopping.exec(message ?? '') ?? [];
  if (cause === undefined) return undefined;
  return cause === daemonIsDone ? { phase: 'Succeeded' } : { phase: error ? 'Error' : 'Failed', message: cause };
}

/** Stores the outcome. Only then may the step's pod or task be touched. */
export function* beginStopping({ run, node }: Work, { phase, message }: Outcome, until?: number): Process {
  const kind = phase === 'Error' ? ' after an error' : '';
  const end = until === undefined ? '' : ` until ${formatTime(until)}`;
  run.nodes.update(node, {
    message: `Stopping${kind}${end}: ${phase === 'Succeeded' ? daemonIsDone : (message ?? '')}`,
  });
  run.journal.decided('stopping');
  yield* run.journal.decisionsStored();
}

/** Waits for containers that nothing reports on. A time that is stored already stands. */
export function* outwaitRemoval(work: Work, outcome: Outcome, killedAt: number): Process {
  const until = parseTime(stopping.exec(work.node.message ?? '')?.[2]) ?? killedAt;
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
    const made = error instanceof Interrupted && (yield* run.outbox.ask('getPod', { name }));
    if (made) return made;
    throw error;
  }
}
