// What a node's phase does not say of it. Only this file knows how that is stored.
//
// It is stored in the message, as in format version 1, since nothing else will hold it: the stock CLI erases every field
// that Argo's nodes lack, and an annotation has no room for a loop's members. Text from outside goes through `plainText`.
import { formatTime, parseTime, type NodePhase, type NodeStatus } from '@tiphys/core';

export type NodeState =
  /** It is being ended early, and will have this outcome. `until`: when containers that nothing reports on are gone. */
  | { is: 'stopping'; phase: NodePhase; cause?: string; until?: number }
  /** `failFast` kept it from beginning. */
  | { is: 'leftOut' }
  /** It was cut off while it waited for a slot or a lock. */
  | { is: 'neverStarted'; cause: string }
  /** A request has ended it as Succeeded. */
  | { is: 'skippedByRequest'; note?: string }
  /** A memoized resubmit has taken over its result. Argo's clients write this one too. */
  | { is: 'reused'; originalId: string };

const leftOut = 'omitted: another step has failed, and failFast is set';
const neverStarted = ' (the step never started)';
const reused = 'original pod: ';
const skippedByRequest = 'skipped by request';
const daemonIsDone = 'the daemon is no longer needed';
const stopping = /^Stopping( after an error)?(?: until (\S+))?: (.*)$/s;

export function messageFor(state: NodeState): string {
  if (state.is === 'leftOut') return leftOut;
  if (state.is === 'neverStarted') return state.cause + neverStarted;
  if (state.is === 'reused') return reused + state.originalId;
  if (state.is === 'skippedByRequest') return skippedByRequest + (state.note ? `: ${state.note}` : '');
  const { phase, cause = '', until } = state;
  const end = until === undefined ? '' : ` until ${formatTime(until)}`;
  return `Stopping${phase === 'Error' ? ' after an error' : ''}${end}: ${phase === 'Succeeded' ? daemonIsDone : cause}`;
}

export function stateOf({ phase, message }: Pick<NodeStatus, 'phase' | 'message'>): NodeState | undefined {
  if (!message) return undefined;
  if (message === leftOut) return { is: 'leftOut' };
  if (phase === 'Skipped' && message.startsWith(reused))
    return { is: 'reused', originalId: message.slice(reused.length) };
  if (phase === 'Succeeded' && `${message}: `.startsWith(`${skippedByRequest}: `))
    return { is: 'skippedByRequest', note: message.slice(skippedByRequest.length + 2) || undefined };
  if (phase === 'Pending' || phase === 'Running') return stoppingIn(message);
  return message.endsWith(neverStarted)
    ? { is: 'neverStarted', cause: message.slice(0, -neverStarted.length) }
    : undefined;
}

/** The message of a pod or a plugin, in quotes if it would pass for a state. */
export function plainText({ phase, message }: Pick<NodeStatus, 'phase' | 'message'>): string | undefined {
  return stateOf({ phase, message }) ? `"${message}"` : message || undefined;
}

function stoppingIn(message: string): NodeState | undefined {
  const [, error, time, cause] = stopping.exec(message) ?? [];
  if (cause === undefined) return undefined;
  const until = parseTime(time);
  return cause === daemonIsDone
    ? { is: 'stopping', phase: 'Succeeded', until }
    : { is: 'stopping', phase: error ? 'Error' : 'Failed', cause, until };
}
