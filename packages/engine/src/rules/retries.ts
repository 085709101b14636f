import {
  isFailure,
  isFinished,
  parseDuration,
  parseTime,
  podName,
  type NodeStatus,
  type RetryStrategy,
} from '@tiphys/core';
import { evaluateCondition, layered, substitute, variablesOf } from '@tiphys/expr';
import { membersOf, plainName } from '../graph/edges.ts';
import type { Guard } from '../runtime/guard.ts';
import type { NodeFields, Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';
import { mayReadAttempt } from '../scope/attempt-variables.ts';
import { inputVariables } from '../scope/inputs.ts';
import { completeInputs, storedInputs } from './attempt-inputs.ts';
import { runAttempt, type Callee } from './attempt.ts';
import { applicantOf, guardOf, siteFields } from './contract.ts';
import { beforeStart, failureOf, outcomeOf } from './failure.ts';
import { decideRetry, lastRetryVariables } from './retry-policy.ts';

/** Makes attempts under a Retry node until one succeeds or the strategy gives up. */
export function* runWithRetries(callee: Callee, strategy: RetryStrategy, retryNode: NodeStatus): Process<Outcome> {
  const { run, site } = callee;
  if (retryNode.phase !== 'Running' || retryNode.synchronizationStatus) {
    run.nodes.update(retryNode, { phase: 'Running', message: undefined, synchronizationStatus: undefined });
  }
  const guard = guardOf(run, site);
  const attempts = membersOf(run.nodes.byId, retryNode);
  // The stock CLI's retry can remove an attempt and keep a later one. Counting then goes on from the gap.
  const gap = attempts.findIndex((attempt, index) => plainName(attempt) !== `${site.name}(${index})`);
  const earlier = attempts.slice(0, gap);

  for (;;) {
    const limit = earlier.length > 0 ? maxDurationEnd(strategy, retryNode, earlier[0]) : undefined;
    const last = yield* attemptOnce(callee, retryNode, earlier, guard.until(limit, 'Max duration limit exceeded'));
    // A daemon is not started again once its template is ending. Its hooks run then, and keep their retries.
    const isUnneeded = site.boundary?.isEnding && !site.hooked;
    if (!isFailure(last.phase) || guard.interruption !== undefined || isUnneeded) return outcomeOf(last);
    earlier.push(last);

    const variables = layered(variablesOf(lastRetryVariables(last)), callee.env.variables);
    const env = run.environment(variables, `${site.name}/retry`);
    env.unknowns?.insist([strategy.limit, strategy.retryPolicy, strategy.backoff]);
    const decision = decideRetry({
      strategy,
      attempts: earlier.length,
      last,
      deadline: maxDurationEnd(strategy, retryNode, earlier[0]),
      expressionHolds: (expression) => evaluateCondition(substitute(expression, env), env),
    });
    if (!('at' in decision)) return decision;
    const hasNext = run.nodes.find(`${site.name}(${earlier.length})`) !== undefined;
    if (!hasNext && !run.budget.admits(applicantOf(site), callee.inputs)) return outcomeOf(last);
    if (decision.at > run.now) {
      const seconds = Math.round((decision.at - (parseTime(last.finishedAt) ?? 0)) / 1000);
      const message = `Backoff for ${seconds} seconds`;
      run.nodes.update(retryNode, { message });
      yield* guard.sleepUntil(decision.at);
    }
    if (!hasNext) yield* run.repair.untilCeased();
    while (run.loaded.isSuspended) yield* guard.sleepUntil(Infinity);
    run.journal.decided('retryGranted');
    run.nodes.update(retryNode, { message: undefined });
  }
}

/** A manual retry restarts the Retry node but may keep its attempts, so the later of the two starts counts. */
function maxDurationEnd(
  { backoff }: RetryStrategy,
  retryNode: NodeStatus,
  first: NodeStatus | undefined,
): number | undefined {
  const start = Math.max(parseTime(retryNode.startedAt) ?? 0, parseTime(first?.startedAt) ?? 0);
  return backoff?.maxDuration ? start + parseDuration(backoff.maxDuration) : undefined;
}

function* attemptOnce(
  callee: Callee,
  retryNode: NodeStatus,
  earlier: readonly NodeStatus[],
  guard: Guard,
): Process<NodeStatus> {
  const { run, site, kind } = callee;
  const placement = { name: `${site.name}(${earlier.length})`, parents: [retryNode], boundary: site.boundary?.node };
  let node = run.nodes.find(placement.name);
  if (node && isFinished(node.phase)) return node;
  if (!node) yield* run.repair.untilCeased();

  let { inputs, env } = callee;
  const open = (fields: Partial<NodeFields>): NodeStatus =>
    (node ??= run.nodes.add(placement, {
      type: kind.nodeType(run.config),
      phase: 'Pending',
      ...siteFields(run, site),
      nodeFlag: { retried: true, hooked: site.hooked },
      inputs,
      ...fields,
    }));
  const retryVariables = { retries: String(earlier.length), ...lastRetryVariables(earlier.at(-1)) };
  let outcome: Outcome;
  try {
    if (mayReadAttempt(inputs)) {
      const fields = { ...siteFields(run, site), name: placement.name };
      const own = { ...retryVariables, 'pod.name': kind.holdsSteps ? undefined : podName(run.workflow, fields) };
      inputs = yield* node?.inputs
        ? storedInputs(callee, node.inputs, guard)
        : completeInputs(callee, variablesOf(own), guard);
      env = run.environment(layered(inputVariables(inputs), env.variables), site.name);
    }
    if (node && !node.inputs) run.nodes.update(node, { inputs });
    outcome = yield* runAttempt({ ...callee, inputs, env }, { node, open, guard, earlier, retryVariables });
  } catch (error) {
    outcome = node ? failureOf(error) : beforeStart(failureOf(error));
  }
  const ended = open({});
  run.metrics.followNode(callee, ended, earlier.length);
  run.nodes.finish(ended, outcome);
  // An attempt can fail without waiting for anything, and a strategy may have no limit.
  if (isFailure(outcome.phase)) yield* run.journal.decisionsStored();
  return ended;
}
