import { ArtifactLocationError, DurationError, SelectorError, type NodeStatus } from '@tiphys/core';
import { ExpressionError } from '@tiphys/expr';
import { Interrupted } from '../run/guard.ts';
import type { Outcome } from '../run/node-tree.ts';
import { StepError } from '../step-error.ts';
import { LeftOut } from './fail-fast.ts';

const faultsOfTheStep = [StepError, ExpressionError, DurationError, SelectorError, ArtifactLocationError];
const longestMessage = 4096;
const neverStartedNote = ' (the step never started)';

/** How a node ends that met this error. Anything else is a fault of the engine, and is thrown on. */
export function failureOf(error: unknown): Outcome {
  if (error instanceof Interrupted) return { phase: 'Failed', message: error.message };
  if (error instanceof LeftOut) return { phase: 'Omitted', message: error.message };
  if (!faultsOfTheStep.some((fault) => error instanceof fault)) throw error;
  return { phase: 'Error', message: (error as Error).message.slice(0, longestMessage) };
}

export function beforeStart(outcome: Outcome): Outcome {
  return outcome.phase === 'Failed' ? { ...outcome, message: `${outcome.message}${neverStartedNote}` } : outcome;
}

export function hasStarted(node: NodeStatus): boolean {
  return node.type !== 'Skipped' && !node.message?.endsWith(neverStartedNote);
}

export function outcomeOf({ phase = 'Error', message, outputs }: NodeStatus): Outcome {
  return { phase, message, outputs };
}
