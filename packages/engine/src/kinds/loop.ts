import { isChunk, isFinished, parseTime, type NodeStatus, type WorkflowStep } from '@tiphys/core';
import type { Environment } from '@tiphys/expr';
import { positionOf } from '../graph/chunks.ts';
import { dependantsOf, plainName } from '../graph/edges.ts';
import type { Context } from '../rules/contract.ts';
import { failureOf } from '../rules/failure.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';
import { expandItems, type Items } from '../scope/items.ts';
import { LoopMembers, type Loop } from './loop-members.ts';
import { LoopRun } from './loop-run.ts';
import { evaluateSkip, skipMember, type Member } from './member.ts';

/**
 * The loop's items, or why it has none. `since` is the start of the node that holds its members: a list that reads
 * the clock must come out the same after a crash.
 */
export function planLoop({ boundary, step, name }: Member, since: string | undefined): Items | Outcome {
  const env = boundary.work.run.environment(boundary.variables, `${name}/items`, {
    now: parseTime(since),
    acrossRuns: true,
  });
  return decideLoop(step, env);
}

export function decideLoop(step: WorkflowStep, env: Environment): Items | Outcome {
  try {
    const items = expandItems(step, env);
    return items.length > 0 ? items : { phase: 'Skipped', message: 'Skipped, empty params' };
  } catch (error) {
    const failure = failureOf(error);
    try {
      // A list that cannot be read is forgiven if the step would not have run.
      return evaluateSkip(step, env) ?? failure;
    } catch (second) {
      // This throws on what is no fault of the step.
      failureOf(second);
      return failure;
    }
  }
}

/** Gives a loop that has no members its one node. */
export function skipLoop(whole: Member, outcome: Outcome): void {
  const { boundary, step, name, failureIsHandled } = whole;
  const { nodes } = boundary.work.run;
  if (!isFinished(nodes.find(name)?.phase)) skipMember(whole, outcome);
  const node = nodes.find(name);
  if (node && boundary.failureStrategy) boundary.memberSettled(step, node, failureIsHandled);
}

/** The nodes of a step's members, and whether each has one. */
export interface Members {
  nodes: NodeStatus[];
  areAll: boolean;
}

/** Runs one member for each item under `group`. */
export function* runLoop(whole: Member, items: Items, group: NodeStatus): Process<Members> {
  const { run } = whole.boundary.work;
  // A group that has ended is gone through only for its hooks, whatever the list says now.
  const loop = loopOf(whole, items, group);
  const members = yield* LoopMembers.of(run, loop, !isFinished(group.phase));
  if (mayBeOutdated(run, group) && !members.areAsListed)
    dropMembers(whole, loop, (node) => members.positionOf(node) === undefined);
  whole.boundary.failureStrategy?.expand(items.length);
  const close = run.budget.open(items.length);
  const areAll = yield* new LoopRun(whole, loop, members).perform();
  close();

  const placed = loop.existing().flatMap((node) => {
    const position = isChunk(node) ? positionOf(node, whole.name) : members.positionOf(node);
    return position === undefined ? [] : { node, position };
  });
  const nodes = placed.sort((a, b) => a.position - b.position).map(({ node }) => node);
  run.nodes.arrange(group, nodes);
  return { nodes, areAll };
}

function loopOf({ boundary, step, name }: Member, items: Items, group: NodeStatus): Loop {
  const existing = (): NodeStatus[] =>
    boundary.siblings.membersOf({ step, nodeName: name, groupName: plainName(group) });
  return { stepName: name, items, group, existing };
}

/** After a retry the list may differ for other causes than a parameter, too. */
function mayBeOutdated({ number }: Context, group: NodeStatus): boolean {
  return number > 0 && !isFinished(group.phase);
}

/** For a loop that now has no list. */
export function dropOutdated(whole: Member, group: NodeStatus): void {
  const loop = loopOf(whole, [], group);
  if (mayBeOutdated(whole.boundary.work.run, group) && loop.existing().length > 0) dropMembers(whole, loop, () => true);
}

/** Members that have left the list go, as does all that came after. */
function dropMembers(whole: Member, loop: Loop, hasLeft: (node: NodeStatus) => boolean): void {
  const { nodes, cleanUp } = whole.boundary.work.run;
  const { group, items } = loop;
  const outdated = loop.existing().filter((member) => isFinished(member.phase) && hasLeft(member));
  const wasEmpty = items.length > 0 && group.type === 'StepGroup' ? nodes.find(whole.name) : undefined;
  const stale = [...outdated, ...dependantsOf(nodes.byId, group), ...(wasEmpty ? [wasEmpty] : [])];
  if (stale.length === 0) return;
  nodes.prune(stale);
  cleanUp.prunedPods();
}
