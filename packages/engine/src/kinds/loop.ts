import { isFinished, parseTime, type JsonValue, type NodeStatus } from '@tiphys/core';
import { dependantsOf, plainName } from '../graph/edges.ts';
import { discardPrunedPods } from '../lifecycle/earlier-pods.ts';
import { failureOf } from '../rules/failure.ts';
import type { Outcome } from '../run/node-tree.ts';
import { join, type Process } from '../run/scheduler.ts';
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
    } catch {
      return failure;
    }
  }
}

/** Runs one member for each item under `group`, and gives their nodes. */
export function* runLoop(whole: Member, items: readonly JsonValue[], group: NodeStatus): Process<NodeStatus[]> {
  const { run } = whole.boundary.work;
  const names = items.map((item, index) => `${whole.name}${memberSuffix(item, index)}`);
  dropOutdated(whole, names, group);
  const fibers = items.map((item, index) => {
    const member = { ...whole, name: names[index] ?? '', parents: [group], order: [...whole.order, index] };
    return run.scheduler.spawn(runMember({ ...member, item: itemVariables(item) }));
  });
  yield* join(fibers);
  return names.flatMap((name) => run.nodes.find(name) ?? []);
}

/** After a retry with other parameters the list may differ. Members that left it go, as does all that came after. */
export function dropOutdated({ boundary, step, name }: Member, names: readonly string[], group: NodeStatus): void {
  const { run } = boundary.work;
  const { nodes, number } = run;
  if (number === 0 || isFinished(group.phase)) return;
  const wanted = new Set(names);
  const existing = boundary.siblings.membersOf({ step, nodeName: name, groupName: plainName(group) });
  const outdated = existing.filter((member) => isFinished(member.phase) && !wanted.has(plainName(member)));
  if (outdated.length === 0 && names.every((member) => nodes.find(member))) return;
  const wasEmpty = names.length > 0 && group.type === 'StepGroup' ? nodes.find(name) : undefined;
  const stale = [...outdated, ...dependantsOf(nodes.byId, group), ...(wasEmpty ? [wasEmpty] : [])];
  if (stale.length === 0) return;
  nodes.prune(stale);
  run.scheduler.spawn(discardPrunedPods(run));
}
