import { isFinished, parseTime, type JsonValue, type NodeStatus, type WorkflowStep } from '@tiphys/core';
import type { Environment } from '@tiphys/expr';
import { dependantsOf, plainName } from '../graph/edges.ts';
import type { Context } from '../rules/contract.ts';
import { failureOf } from '../rules/failure.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { join, type Fiber, type Process } from '../runtime/scheduler.ts';
import { expandItems, itemVariables, memberSuffix } from '../scope/items.ts';
import { evaluateSkip, runMember, skipMember, type Member } from './member.ts';

/**
 * The loop's items, or why it has none. `since` is the start of the node that holds its members: a list that reads
 * the clock must come out the same after a crash.
 */
export function planLoop({ boundary, step, name }: Member, since: string | undefined): JsonValue[] | Outcome {
  const env = boundary.work.run.environment(boundary.variables, `${name}/items`, {
    now: parseTime(since),
    acrossRuns: true,
  });
  return decideLoop(step, env);
}

export function decideLoop(step: WorkflowStep, env: Environment): JsonValue[] | Outcome {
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
export function* runLoop(whole: Member, items: readonly JsonValue[], group: NodeStatus): Process<Members> {
  const { boundary } = whole;
  const { run } = boundary.work;
  const names = memberNames(run, whole.name, items, existingMembers(whole, group));
  dropOutdated(whole, names, group);
  run.budget.bind(names);
  boundary.failureStrategy?.expand(items.length);
  const close = run.budget.open(items.length);
  const measured = run.budget.forecast(items.length);
  // A group that has ended is gone through only for its hooks, whatever the list says now.
  const hasEnded = isFinished(group.phase);
  const fibers: Fiber[] = [];
  function start(index: number, name: string): void {
    if (boundary.leavesOut(name, true) || (hasEnded && !run.nodes.find(name))) return;
    const item = itemVariables(items[index] ?? null);
    const member = { ...whole, name, parents: [group], order: [...whole.order, index], item };
    fibers.push(measured(() => run.scheduler.spawn(runMember(member))));
  }

  // Members that wait their turn cost no process, and hold up none further on that has begun.
  const waiting: [number, string][] = [];
  for (const [index, name] of names.entries()) {
    if (run.scheduler.isSpent) yield [];
    if (waiting.length > 0 ? !boundary.hasBegun(name) : boundary.holdsBack(name)) waiting.push([index, name]);
    else start(index, name);
  }
  for (const [index, name] of waiting) {
    if (run.scheduler.isSpent) yield [];
    yield* boundary.turnOf(name, [...whole.order, index]);
    start(index, name);
  }
  yield* join(fibers);
  close();
  const nodes = names.flatMap((name) => run.nodes.find(name) ?? []);
  run.nodes.arrange(group, nodes);
  return { nodes, areAll: nodes.length === names.length };
}

/** A name holds the item's index. An item that a retry's new list has moved keeps its old name, and so its result. */
export function memberNames(
  { nodes, number }: Context,
  stepName: string,
  items: readonly JsonValue[],
  existing: readonly NodeStatus[],
): string[] {
  const names = items.map((item, index) => `${stepName}${memberSuffix(item, index)}`);
  if (number === 0) return names;
  const labelOf = (name: string): string => name.slice(name.indexOf(':', stepName.length));
  const inPlace = new Set(names);
  const moved = existing.map(plainName).filter((name) => !inPlace.has(name));
  const byLabel = Map.groupBy(moved, labelOf);
  return names.map((name) => (nodes.find(name) ? name : (byLabel.get(labelOf(name))?.shift() ?? name)));
}

function existingMembers({ boundary, step, name }: Member, group: NodeStatus): NodeStatus[] {
  return boundary.siblings.membersOf({ step, nodeName: name, groupName: plainName(group) });
}

/** After a retry the list may differ for other causes than a parameter, too. Members that left it go, as does all that came after. */
export function dropOutdated(whole: Member, names: readonly string[], group: NodeStatus): void {
  const { run } = whole.boundary.work;
  const { nodes, number } = run;
  if (number === 0 || isFinished(group.phase)) return;
  const wanted = new Set(names);
  const existing = existingMembers(whole, group);
  if (existing.length === names.length && existing.every((member, index) => plainName(member) === names[index])) return;
  const outdated = existing.filter((member) => isFinished(member.phase) && !wanted.has(plainName(member)));
  const wasEmpty = names.length > 0 && group.type === 'StepGroup' ? nodes.find(whole.name) : undefined;
  const stale = [...outdated, ...dependantsOf(nodes.byId, group), ...(wasEmpty ? [wasEmpty] : [])];
  if (stale.length === 0) return;
  nodes.prune(stale);
  run.cleanUp.prunedPods();
}
