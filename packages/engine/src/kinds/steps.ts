import { childFailed, isFinished, type NodeStatus, type WorkflowStep } from '@tiphys/core';
import { isWithin, outboundOf, plainName } from '../graph/edges.ts';
import type { Kind, Work } from '../rules/contract.ts';
import type { Outcome } from '../runtime/node-store.ts';
import { join, type Process } from '../runtime/scheduler.ts';
import { isLoop } from '../scope/items.ts';
import { Boundary } from './boundary.ts';
import { dropOutdated, planLoop, runLoop, skipLoop, type Members } from './loop.ts';
import { runMember, type Member } from './member.ts';
import { startWorkersAhead } from './workers-ahead.ts';

export const steps: Kind = {
  nodeType: () => 'Steps',
  occupies: 'step',
  holdsSteps: true,

  *perform(work: Work): Process<Outcome> {
    const { run, node, template } = work;
    const groups = template.steps ?? [];
    const groupName = (index: number): string => `${plainName(node)}[${index}]`;
    const boundary = new Boundary(work, 'steps', (nodeName) => {
      const names = groups.map((_, index) => groupName(index));
      return names.slice(names.findIndex((name) => isWithin(nodeName, name)) + 1);
    });

    let previous: NodeStatus | undefined;
    const outbound = (): NodeStatus[] => (previous ? outboundOf(run.nodes.byId, previous) : []);
    for (const [index, group] of groups.entries()) {
      const name = groupName(index);
      const fields = { type: 'StepGroup', phase: 'Running', templateScope: work.scope } as const;
      previous =
        run.nodes.find(name) ??
        run.nodes.add({ name, parents: previous ? outbound() : [node], boundary: node }, fields);
      if (!isFinished(previous.phase)) startWorkersAhead(work, group, groups[index + 1] ?? []);
      yield* runGroup(boundary, previous, group, index);
      const { failureStrategy } = boundary;
      // A new engine first counts the members of the groups that have begun since.
      const isLatest = failureStrategy !== undefined && !run.nodes.find(groupName(index + 1));
      if (isLatest) failureStrategy.decide();
      if (previous.phase !== 'Succeeded' || (isLatest && failureStrategy.outcome))
        return yield* boundary.end(outbound, { phase: 'Failed', message: previous.message });
    }
    return yield* boundary.end(outbound, undefined);
  },
};

function* runGroup(boundary: Boundary, group: NodeStatus, groupSteps: readonly WorkflowStep[], index: number): Process {
  const { run, site } = boundary.work;
  const wasFinished = isFinished(group.phase);
  if (boundary.isDoneWith(group, groupSteps)) return;
  if (!wasFinished) run.nodes.update(group, { phase: 'Running' });

  const members: Members[] = [];
  function* runStep(step: WorkflowStep, position: number): Process {
    const name = `${plainName(group)}.${step.name}`;
    members[position] = yield* runMembers(
      { boundary, step, name, parents: [group], order: [...site.order, index, position] },
      group,
    );
  }
  yield* join(groupSteps.map((step, position) => run.scheduler.spawn(runStep(step, position))));

  if (wasFinished) return;
  const [failed] = groupSteps.flatMap(
    (step, position) => members[position]?.nodes.find(({ phase }) => !boundary.tolerates(step, phase)) ?? [],
  );
  if (failed) run.nodes.finish(group, { phase: 'Failed', message: childFailed(failed) });
  else run.nodes.finish(group, members.every(({ areAll }) => areAll) ? { phase: 'Succeeded' } : boundary.cutShort);
}

function* runMembers(member: Member, group: NodeStatus): Process<Members> {
  const { nodes } = member.boundary.work.run;
  if (isLoop(member.step)) {
    if (!group.children && member.boundary.leavesOut(member.name, false)) return { nodes: [], areAll: false };
    const plan = planLoop(member, group.startedAt);
    if ('length' in plan) return yield* runLoop(member, plan, group);
    dropOutdated(member, group);
    const known = nodes.find(member.name);
    if (known ? isFinished(known.phase) : !isFinished(group.phase)) skipLoop(member, plan);
  } else {
    yield* runMember(member);
  }
  const node = nodes.find(member.name);
  return { nodes: node ? [node] : [], areAll: node !== undefined };
}
