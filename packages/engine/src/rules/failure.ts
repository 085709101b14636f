import { ArtifactLocationError, DurationError, failureBehind, SelectorError, type NodeStatus } from '@tiphys/core';
import { ExpressionError } from '@tiphys/expr';
import { type NodeMap } from '../graph/edges.ts';
import { messageFor, stateOf } from '../graph/node-state.ts';
import { overLimit, OverLimit } from '../runtime/budget.ts';
import { Interrupted } from '../runtime/guard.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { LeftOut } from '../sharing/fail-fast.ts';
import { StepError } from '../step-error.ts';

const faultsOfTheStep = [StepError, ExpressionError, DurationError, SelectorError, ArtifactLocationError];
const longestMessage = 4096;
const longestCause = 1000;

/** How a node ends that met this error. Anything else is a fault of the engine, and is thrown on. */
export function failureOf(error: unknown): Outcome {
  if (error instanceof Interrupted) return { phase: 'Failed', message: error.message };
  if (error instanceof OverLimit) return overLimit;
  if (error instanceof LeftOut) return { phase: 'Omitted', message: messageFor({ is: 'leftOut' }) };
  if (!faultsOfTheStep.some((fault) => error instanceof fault)) throw error;
  return { phase: 'Error', message: (error as Error).message.slice(0, longestMessage) };
}

/** The node's message. If that blames a child, the step at the end of the blame follows it, with its cause. */
export function withRootCause(nodes: NodeMap, { message }: NodeStatus): string | undefined {
  const step = failureBehind(message, (id) => nodes.get(id));
  if (!step) return message;
  const cause = step.message ? `: ${step.message.slice(0, longestCause)}` : '';
  return `${message}: step '${step.displayName}'${cause}`;
}

/** The outcome of a step that was cut off, with what it was waiting for. */
export function whileWaiting(outcome: Outcome, { phase, message: awaited }: Partial<NodeStatus> = {}): Outcome {
  const { message = '' } = outcome;
  const isTold = !awaited || message.includes(awaited);
  return outcome.phase === 'Failed' && phase === 'Pending' && !isTold
    ? { ...outcome, message: `${message}. It was waiting: ${awaited}` }
    : outcome;
}

export function beforeStart(outcome: Outcome): Outcome {
  const { phase, message: cause = '' } = outcome;
  return phase === 'Failed' ? { ...outcome, message: messageFor({ is: 'neverStarted', cause }) } : outcome;
}

export function hasStarted(node: NodeStatus): boolean {
  const state = stateOf(node)?.is;
  return node.type === 'Skipped' ? state === 'reused' || state === 'skippedByRequest' : state !== 'neverStarted';
}

export function outcomeOf({ phase = 'Error', message, outputs }: NodeStatus): Outcome {
  return { phase, message, outputs };
}
