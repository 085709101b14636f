import { isFinished, parseTime, type JsonValue, type NodeStatus } from '@tiphys/core';
import { dependantsOf, plainName } from '../graph/edges.ts';
import { discardPrunedPods } from '../lifecycle/earlier-pods.ts';
import { failureOf } from '../rules/failure.ts';
import type { Outcome } from '../run/node-tree.ts';
import { join, type Fiber, type Process } from '../run/scheduler.ts';
import { expandItems, itemVariables, memberSuffix } from '../scope/items.ts';
import { evaluateSkip, runMember, type Member } from './member.ts';

/**
 * The loop's items, or why it has none. `since` is the start of the node that holds its members: a list that reads
 * the clock must come out the same after a crash.
 */
export function planLoop({ boundary, step, name }: Member, since: string | undefined): JsonValue[] | Outcome {
  const env = boundary.work.run.environment(boundary.variables, `${name}/items`, {
    now: parseTime(since),
    acrossRuns: true,
  });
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

/** Runs one member for each item under `group`, and gives their nodes. */
export function* runLoop(whole: Member, items: readonly JsonValue[], group: NodeStatus): Process<NodeStatus[]> {
  const { run } = whole.boundary.work;
  const names = memberNames(whole, items, group);
  dropOutdated(whole, names, group);
  const fibers: Fiber[] = [];
  for (const [index, item] of items.entries()) {
    if (run.scheduler.isSpent) yield [];
    const member = { ...whole, name: names[index] ?? '', parents: [group], order: [...whole.order, index] };
    fibers.push(run.scheduler.spawn(runMember({ ...member, item: itemVariables(item) })));
  }
  yield* join(fibers);
  const members = names.flatMap((name) => run.nodes.find(name) ?? []);
  run.nodes.arrange(group, members);
  return members;
}

/** A name holds the item's index. An item that a retry's new list has moved keeps its old name, and so its result. */
function memberNames(whole: Member, items: readonly JsonValue[], group: NodeStatus): string[] {
  const { nodes, number } = whole.boundary.work.run;
  const names = items.map((item, index) => `${whole.name}${memberSuffix(item, index)}`);
  if (number === 0) return names;
  const labelOf = (name: string): string => name.slice(name.indexOf(':', whole.name.length));
  const inPlace = new Set(names);
  const moved = existingMembers(whole, group)
    .map(plainName)
    .filter((name) => !inPlace.has(name));
  const byLabel = Map.groupBy(moved, labelOf);
  return names.map((name) => (nodes.find(name) ? name : (byLabel.get(labelOf(name))?.shift() ?? name)));
}

function existingMembers({ boundary, step, name }: Member, group: NodeStatus): NodeStatus[] {
  return boundary.siblings.membersOf({ step, nodeName: name, groupName: plainName(group) });
}

/** After a retry with other parameters the list may differ. Members that left it go, as does all that came after. */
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
  run.scheduler.spawn(discardPrunedPods(run));
}
