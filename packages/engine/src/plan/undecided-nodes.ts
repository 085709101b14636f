import { exitHandlerName, isFinished, type NodeStatus, type WorkflowSpec, type WorkflowStep } from '@tiphys/core';
import { substituteDeep } from '@tiphys/expr';
import { plainName } from '../graph/edges.ts';
import { graphOf, neededFor, targetsOf } from '../kinds/dag-graph.ts';
import { siteFields, type Work } from '../rules/call-site.ts';
import type { Run } from '../run/run.ts';
import type { Target } from '../spec/library.ts';

type Missing = [name: string, target: Target];

/** Adds a node for each step that is undecided or comes after one that is, so that the tree leaves nothing out. */
export function addUndecidedNodes(run: Run, open: Iterable<Work>, undecided: Iterable<string>): void {
  const { nodes, identity, spec } = run;
  const all = [...nodes.byId.values()];
  const membersByBoundary = Map.groupBy(all, ({ boundaryID }) => boundaryID);
  // A loop's members are known only by their names: the step's, and then an item's.
  const names = [...all.map(plainName), ...undecided];
  const loops = Map.groupBy(new Set(names), (name) => name.replace(/\([^()]*\)$/, ''));

  function add(missing: readonly Missing[], boundary: NodeStatus | undefined, scope?: string): void {
    let parents = boundary ? [boundary, ...(membersByBoundary.get(boundary.id) ?? [])] : [];
    for (const [name, target] of missing.filter(([wanted]) => !nodes.find(wanted))) {
      const fields = {
        ...siteFields(run, { target }),
        templateScope: scope,
        type: 'Skipped',
        phase: 'Pending',
      } as const;
      parents = [nodes.add({ name, parents, boundary }, fields)];
    }
  }

  function withHooks([name, step]: [string, WorkflowStep]): Missing[] {
    return (loops.get(name) ?? [name]).flatMap((member): Missing[] => {
      const node = nodes.find(member);
      const hooks = hooksOf(member, step);
      const isAttempt = node?.nodeFlag?.retried === true || node?.type === 'TaskGroup';
      const hangs = !isFinished(node?.phase) || hooks.some(([hook]) => loops.has(hook) && !nodes.find(hook));
      return [[member, step], ...(hangs && !isAttempt ? hooks : [])];
    });
  }

  for (const work of open) {
    if (!isFinished(work.node.phase)) add(stepsIn(work).flatMap(withHooks), work.node, work.scope);
  }
  const hasConcluded = run.globals.phase !== 'Running' && nodes.find(exitHandlerName(identity.name));
  add(
    [[identity.name, { template: spec.entrypoint }], ...(hasConcluded ? [] : hooksOf(identity.name, spec))],
    undefined,
  );
}

function stepsIn({ node, template: { steps = [], dag }, env }: Work): [string, WorkflowStep][] {
  const prefix = plainName(node);
  if (!dag) return steps.flatMap((group, index) => group.map((step) => [`${prefix}[${index}].${step.name}`, step]));
  const needed = neededFor(targetsOf(graphOf(dag), substituteDeep(dag.target, env)));
  return [...needed].sort((a, b) => a.position - b.position).map(({ task }) => [`${prefix}.${task.name}`, task]);
}

function hooksOf(owner: string, { hooks = {}, onExit }: Pick<WorkflowSpec, 'hooks' | 'onExit'>): Missing[] {
  const { exit = onExit ? { template: onExit } : undefined, ...others } = hooks;
  const named = Object.entries(others).map(([key, hook]): Missing => [`${owner}.hooks.${key}`, hook]);
  return exit ? [...named, [exitHandlerName(owner), exit]] : named;
}
