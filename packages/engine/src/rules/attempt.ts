import { parseDuration, parseTime, podName, type Inputs, type NodeStatus } from '@tiphys/core';
import { layered, substituteDeep, variablesOf, type Environment } from '@tiphys/expr';
import type { Resolved } from '@tiphys/spec';
import { withMemberNames } from '../loaded/member-names.ts';
import type { Guard } from '../runtime/guard.ts';
import type { NodeFields, Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';
import { namingEnvironment } from '../scope/globals.ts';
import { withCheckedOutputs } from '../scope/typed-values.ts';
import type { FailFast } from '../sharing/fail-fast.ts';
import { type Context, applicantOf, type CallSite, type Kind, type Work } from './contract.ts';
import { hasUnrecordedWork } from './unrecorded.ts';

/** A template that is ready to run, once or several times. */
export interface Callee extends Resolved {
  run: Context;
  site: CallSite;
  kind: Kind;
  inputs: Inputs | undefined;
  env: Environment;
  onDaemoned(): void;
}

export interface Attempt {
  /** Its node, if that exists already. */
  node: NodeStatus | undefined;
  open(fields: Partial<NodeFields>): NodeStatus;
  guard: Guard;
  failFast?: FailFast;
  earlier: readonly NodeStatus[];
  /** `retries` and `lastRetry.*`, for a template that has a retry strategy. */
  retryVariables?: Record<string, string>;
}

/** Waits for the workflow's parallelism, then lets the template's kind do the work within its timeout. */
export function* runAttempt(callee: Callee, attempt: Attempt): Process<Outcome> {
  const { run, site, kind, template, scope, inputs } = callee;
  const releaseSlot = kind.occupies === 'pod' ? yield* acquirePodSlot(callee, attempt) : undefined;
  try {
    const isNew = attempt.node === undefined;
    if (isNew && !kind.holdsSteps && !hasUnrecordedWork(run, site.name)) attempt.guard.check();
    const node = attempt.open({ phase: kind.occupies === 'pod' ? 'Pending' : 'Running' });
    if (node.synchronizationStatus) run.nodes.update(node, { synchronizationStatus: undefined, message: undefined });
    if (kind.occupies !== 'pod') run.nodes.update(node, { phase: 'Running' });
    if (releaseSlot && run.podSlots.isLimited && (isNew || node.phase === 'Pending'))
      run.journal.decided('slotGranted');
    // Under a Retry node, it is that one which has its caller's slot.
    if (isNew && (run.podSlots.isLimited || (site.boundary?.slots.isLimited && !attempt.retryVariables)))
      run.cleanUp.granted(node);
    if (node.daemoned) releaseSlot?.();
    run.metrics.followNode(callee, node, attempt.earlier.length);
    if (kind.holdsSteps && !isNew) yield* run.chunker.restoreInside(node);

    const pod = kind.holdsSteps ? undefined : podName(run.workflow, node);
    const names = { 'node.name': node.name, 'pod.name': pod, ...attempt.retryVariables };
    const env = run.environment(layered(variablesOf(names), callee.env.variables), `${node.name}/body`);
    const timeout = kind.holdsSteps ? undefined : substituteDeep(template.timeout, env);
    env.unknowns?.insist(timeout);
    const deadline = timeout ? (parseTime(node.startedAt) ?? run.now) + parseDuration(timeout) : undefined;
    const work: Work = {
      run,
      site,
      node,
      template: withMemberNames(template, namingEnvironment(run, env.variables, node.name)),
      scope,
      inputs,
      env,
      guard: attempt.guard.until(deadline, `timeout: the step did not end within ${timeout}`),
      earlier: attempt.earlier,
      onDaemoned() {
        releaseSlot?.();
        callee.onDaemoned();
      },
    };
    const { parameters = [], artifacts = [] } = template.outputs ?? {};
    // One more for a log.
    run.nodes.size.expectOutputs(node, parameters.length + artifacts.length + Number(kind.occupies === 'pod'));
    const ended = withCheckedOutputs(template, yield* kind.perform(work), env);
    // A Retry node repeats the outputs of its last attempt.
    const outcome = run.budget.fit(applicantOf(site), ended, attempt.retryVariables ? 2 : 1);
    run.globals.export(outcome.outputs);
    return outcome;
  } finally {
    releaseSlot?.();
  }
}

/** A node that exists has its slot, unless it was made early to show that it waits for a lock. */
function* acquirePodSlot({ run, site }: Callee, { node, guard, failFast }: Attempt): Process<() => void> {
  if (node && !node.synchronizationStatus) return run.podSlots.occupy();
  if (node && run.podSlots.isLimited && node.synchronizationStatus?.waiting !== 'parallelism') {
    const message = `Waiting for another step to end: the workflow's parallelism is ${run.spec.parallelism}`;
    run.nodes.update(node, { message, synchronizationStatus: { waiting: 'parallelism' } });
  }
  return yield* run.podSlots.acquire(site.order, guard, failFast);
}
