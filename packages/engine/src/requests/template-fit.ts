// Whether the nodes that a retry keeps can go on under other templates. The engine finds a step by its name and place, and
// watches over a running one by its template, so those must not have changed.
import { isFinished, kindOf, stepsIn, type NodeStatus, type Template, type Workflow } from '@tiphys/core';
import { hasTaggedNames } from '@tiphys/spec';
import { isSettled, isWork, plainName } from '../graph/edges.ts';
import { graphOf } from '../kinds/dag-graph.ts';
import { looksAlike } from '../restrictions/canonical.ts';
import { isLoop } from '../scope/items.ts';
import { siblingsIn } from '../scope/siblings.ts';
import { Refusal } from './refusal.ts';
import { StoredSteps } from './stored-steps.ts';

const watchedFields = [
  'outputs',
  'timeout',
  'pendingTimeout',
  'activeDeadlineSeconds',
  'daemon',
  'synchronization',
  'memoize',
] as const;

/** Both have the nodes that are kept, the first with the stored templates and the second with today's. Throws `Refusal`. */
export function checkFit(stored: Workflow, refreshed: Workflow): void {
  const [old, next] = [new StoredSteps(stored), new StoredSteps(refreshed)];
  const [oldSpec, nextSpec] = [stored, refreshed].map(({ spec, status }) => status?.storedWorkflowTemplateSpec ?? spec);
  const nodes = Object.values(next.nodes);
  if (nodes.length > 0 && oldSpec?.entrypoint !== nextSpec?.entrypoint) refuse('the entry point is another');
  if (stored.status?.phase === 'Running' && !looksAlike(oldSpec?.synchronization, nextSpec?.synchronization))
    refuse("the workflow's synchronization has changed, and it is running");

  for (const node of nodes) {
    if (isFinished(node.phase) || ['StepGroup', 'TaskGroup', 'Container'].includes(node.type)) continue;
    const [was, is] = [old.templateOf(node), next.templateOf(node)];
    const step = `step "${node.displayName}"`;
    if (!was) continue;
    if (!is) refuse(`the template of ${step} is gone`);
    if (kindOf(was) !== kindOf(is)) refuse(`the template of ${step} is of another kind`);
    if (!(was.retryStrategy ?? oldSpec?.retryStrategy) !== !(is.retryStrategy ?? nextSpec?.retryStrategy))
      refuse(`${step} has begun, and has gained or lost a retryStrategy`);
    if (node.type === 'Steps' || node.type === 'DAG') checkCall(node, was, is, old, next);
    if (!isWork(node) || node.synchronizationStatus) continue;
    const containersOf = ({ containerSet }: Template): unknown => containerSet?.containers.map(({ name }) => name);
    const changed =
      watchedFields.find((field) => !looksAlike(was[field], is[field])) ??
      (looksAlike(containersOf(was), containersOf(is)) ? undefined : 'containers');
    if (changed)
      refuse(`${step} is running, and its template's ${changed} changed`, 'Wait for it, or run it again too');
  }
}

function checkCall(call: NodeStatus, was: Template, is: Template, old: StoredSteps, next: StoredSteps): void {
  const where = `in template "${is.name ?? call.displayName}"`;
  if (hasTaggedNames(was) || hasTaggedNames(is)) {
    if (!looksAlike(stepsIn(was), stepsIn(is))) refuse(`the steps ${where} have changed, and their names hold tags`);
    return;
  }
  const [before, after] = [siblingsIn(was, plainName(call)), siblingsIn(is, plainName(call))];
  const isKept = (name: string): boolean => next.nodesOf(call, { name }).length > 0;
  const hasEnded = (name: string): boolean => isKept(name) && next.nodesOf(call, { name }).every(isSettled);

  for (const [name, { step, nodeName }] of before) {
    if (!isKept(name)) continue;
    const now = after.get(name);
    if (now?.nodeName !== nodeName) refuse(`step "${name}" ${where} is kept, but has gone or moved`);
    if (isLoop(step) !== isLoop(now.step)) refuse(`step "${name}" ${where} is kept, but has gained or lost its loop`);
    if (!hasEnded(name) && !looksAlike([step.template, step.templateRef], [now.step.template, now.step.templateRef]))
      refuse(`step "${name}" ${where} has begun, and calls another template`);
    const earlier = is.dag
      ? (graphOf(is.dag)
          .get(name)
          ?.dependencies.map(({ task }) => task.name) ?? [])
      : (is.steps ?? [])
          .slice(
            0,
            is.steps?.findIndex((group) => group.includes(now.step)),
          )
          .flatMap((group) => group.map((each) => each.name));
    const wasEarlier = (other: string): boolean =>
      was.dag
        ? graphOf(was.dag)
            .get(name)
            ?.dependencies.some(({ task }) => task.name === other) === true
        : before.has(other) && before.get(other)?.nodeName === after.get(other)?.nodeName;
    const missed = earlier.find((other) => !wasEarlier(other) && !hasEnded(other));
    if (missed) refuse(`step "${name}" ${where} is kept, but now comes after "${missed}", which has not run`);

    for (const node of next.nodesOf(call, step)) {
      if (node.phase !== 'Succeeded' || node.nodeFlag || node.type === 'TaskGroup') continue;
      const lackedBefore = old.lackedBy(node);
      for (const [output, reader] of next.lackedBy(node)) {
        if (!lackedBefore.has(output)) refuse(`${reader} now reads ${output} of step "${name}", which did not give it`);
      }
    }
  }
  const ended = Object.values(next.nodes).filter(
    ({ type, phase, boundaryID }) => type === 'StepGroup' && boundaryID === call.id && isFinished(phase),
  );
  for (const [name, { groupName, nodeName }] of after) {
    if (before.get(name)?.nodeName !== nodeName && ended.some((group) => plainName(group) === groupName))
      refuse(`step "${name}" ${where} is new in a group that has ended`);
  }
}

function refuse(
  cause: string,
  remedy = 'Choose the steps that must run again with restartSuccessful, or resubmit',
): never {
  throw new Refusal(`today's templates do not fit the steps that are kept: ${cause}. ${remedy}.`);
}
