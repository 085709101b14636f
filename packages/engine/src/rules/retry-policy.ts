import { parseDuration, parseTime, type NodeStatus, type RetryStrategy } from '@tiphys/core';
import type { Outcome } from '../runtime/node-store.ts';
import { StepError } from '../step-error.ts';

export interface RetryFacts {
  strategy: RetryStrategy;
  /** How many attempts there have been. */
  attempts: number;
  /** The latest, which has failed. */
  last: NodeStatus;
  /** When `backoff.maxDuration` runs out. */
  deadline: number | undefined;
  expressionHolds: (expression: string) => boolean;
}

/** Messages of faults that tend to pass by themselves. */
const transient =
  /exceeded quota|too many requests|connection (reset|refused|timed out)|timeout|timed out|service unavailable|try again|broken pipe|unexpected EOF|ECONN|ETIMEDOUT|EAI_AGAIN/i;

/** When to make the next attempt, or how the step ends if there is to be none. */
export function decideRetry({
  strategy,
  attempts,
  last,
  deadline,
  expressionHolds,
}: RetryFacts): Outcome | { at: number } {
  const giveUp = (message = last.message): Outcome => ({
    phase: last.phase ?? 'Error',
    message,
    outputs: last.outputs,
  });
  if (!policyAllows(strategy, last)) return giveUp();
  if (strategy.limit !== undefined && attempts > numberIn('limit', strategy.limit))
    return giveUp('No more retries left');
  if (strategy.expression && !expressionHolds(strategy.expression)) {
    return giveUp('retryStrategy.expression evaluated to false');
  }
  const finishedAt = parseTime(last.finishedAt) ?? 0;
  const at = finishedAt + backoffMs(strategy, attempts);
  if (deadline === undefined || at < deadline) return { at };
  return giveUp(finishedAt >= deadline ? 'Max duration limit exceeded' : 'Backoff would exceed max duration limit');
}

function policyAllows({ retryPolicy, expression }: RetryStrategy, { phase, message = '' }: NodeStatus): boolean {
  const policy = retryPolicy || (expression ? 'Always' : 'OnFailure');
  switch (policy) {
    case 'Always':
      return true;
    case 'OnFailure':
      return phase === 'Failed';
    case 'OnError':
      return phase === 'Error';
    case 'OnTransientError':
      return transient.test(message);
    default:
      throw new StepError(`retryPolicy "${policy}" is not one of Always, OnFailure, OnError and OnTransientError`);
  }
}

function backoffMs({ backoff }: RetryStrategy, attempts: number): number {
  if (!backoff?.duration) return 0;
  const factor = numberIn('backoff.factor', backoff.factor ?? 1) || 1;
  return Math.min(
    parseDuration(backoff.duration) * factor ** (attempts - 1),
    backoff.cap ? parseDuration(backoff.cap) : Infinity,
  );
}

function numberIn(field: string, given: string | number): number {
  if (String(given).trim() !== '' && Number(given) >= 0) return Number(given);
  throw new StepError(`retryStrategy.${field} must be a number that is not negative, but is "${given}"`);
}

/** The `lastRetry.*` variables. Before the first attempt has ended they have neutral values. */
export function lastRetryVariables(last: NodeStatus | undefined): Record<string, string> {
  const elapsedMs = (parseTime(last?.finishedAt) ?? 0) - (parseTime(last?.startedAt) ?? 0);
  return {
    'lastRetry.exitCode': last ? (last.outputs?.exitCode ?? '-1') : '0',
    'lastRetry.status': last?.phase ?? '',
    'lastRetry.duration': String(Math.max(0, Math.round(elapsedMs / 1000))),
    'lastRetry.message': last?.message ?? '',
  };
}
