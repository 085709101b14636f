import { exitHandlerName, isFinished, type NodeStatus, type WorkflowSpec, type WorkflowStep } from '@tiphys/core';
import {
  isInside,
  nodesAt,
  outboundOf,
  plainName,
  graphOf,
  neededFor,
  targetsOf,
  type Vertex,
  type Context,
  siteFields,
  type Work,
} from '@tiphys/engine/offline';
import { substituteDeep } from '@tiphys/expr';
import type { Target } from '@tiphys/spec';

interface Step {
  name: string;
  target: WorkflowStep | Target;
  /** The names of the steps that it follows. With none, it comes first in its template. */
  after: readonly string[];
}

/** Adds a node for each step that is undecided or comes after one that is, so that the tree leaves nothing out. */
export function addUndecidedNodes(run: Context, open: Iterable<Work>, undecided: Iterable<string>): void {
  const { nodes, identity, spec } = run;
  // A loop's members are known only by their names: the step's, and then an item's.
  const names = [...nodes.byId.values().map(plainName), ...undecided];
  const loops = Map.groupBy(new Set(names), (name) => name.replace(/\([^()]*\)$/, ''));

  /** The nodes that a step ends in. One that has not ended does not list them. */
  function endsOf(name: string): NodeStatus[] {
    const own = nodes.find(name);
    const starts = own ? [own] : (loops.get(name) ?? []).flatMap((member) => nodes.find(member) ?? []);
    return starts.flatMap((start) => {
      if (isFinished(start.phase)) return outboundOf(nodes.byId, start);
      const inner = (node: NodeStatus): NodeStatus[] =>
        nodesAt(nodes.byId, node.children).filter((child) => isInside(child, start));
      const within = new Set([start]);
      for (const node of within) for (const child of inner(node)) within.add(child);
      return [...within].filter((node) => inner(node).length === 0);
    });
  }

  function add(steps: readonly Step[], boundary?: NodeStatus, templateScope?: string): void {
    const added = steps.flatMap(({ name, target, after }) => {
      if (nodes.find(name)) return [];
      const fields = { ...siteFields(run, { target }), templateScope, type: 'Skipped', phase: 'Pending' } as const;
      return { node: nodes.add({ name, parents: [], boundary }, fields), after };
    });
    // Only now, since a task may be written before one that it depends on.
    const edges = added.map(({ node, after }) => {
      const group = nodes.find(plainName(node).replace(/(?<=\])\.[^.(]+(\([^()]*\))?$|\([^()]*\)$/, ''));
      return { node, parents: group?.type.endsWith('Group') ? [group] : after.flatMap(endsOf) };
    });
    for (const { node, parents } of edges) {
      for (const parent of new Set(parents.length > 0 || !boundary ? parents : [boundary]))
        nodes.update(parent, { children: [...(parent.children ?? []), node.id] });
    }
  }

  function withHooks({ name, target, after }: Step): Step[] {
    return (loops.get(name) ?? [name]).flatMap((member): Step[] => {
      const node = nodes.find(member);
      const hooks = hooksOf(member, target as WorkflowStep);
      const isAttempt = node?.nodeFlag?.retried === true || node?.type === 'TaskGroup';
      const hangs = !isFinished(node?.phase) || hooks.some((hook) => loops.has(hook.name) && !nodes.find(hook.name));
      return [{ name: member, target, after }, ...(hangs && !isAttempt ? hooks : [])];
    });
  }

  // From the inside out, so that what follows a template follows its undecided steps too.
  for (const work of [...open].reverse()) {
    if (!isFinished(work.node.phase)) add(stepsIn(work).flatMap(withHooks), work.node, work.scope);
  }
  const hasConcluded = run.globals.phase !== 'Running' && nodes.find(exitHandlerName(identity.name));
  const entry = { name: identity.name, target: { template: spec.entrypoint }, after: [] };
  add([entry, ...(hasConcluded ? [] : hooksOf(identity.name, spec))]);
}

function stepsIn({ node, template: { steps = [], dag }, env }: Work): Step[] {
  const prefix = plainName(node);
  if (!dag) {
    const groups = steps.map((group, index) =>
      group.map((target) => ({ name: `${prefix}[${index}].${target.name}`, target })),
    );
    return groups.flatMap((group, index) => {
      const after = (groups[index - 1] ?? []).map(({ name }) => name);
      return group.map((step) => ({ ...step, after }));
    });
  }
  const nameOf = ({ task }: Vertex): string => `${prefix}.${task.name}`;
  const needed = neededFor(targetsOf(graphOf(dag), substituteDeep(dag.target, env)));
  return [...needed]
    .sort((a, b) => a.position - b.position)
    .map((vertex) => ({ name: nameOf(vertex), target: vertex.task, after: vertex.dependencies.map(nameOf) }));
}

function hooksOf(owner: string, { hooks = {}, onExit }: Pick<WorkflowSpec, 'hooks' | 'onExit'>): Step[] {
  const { exit = onExit ? { template: onExit } : undefined, ...others } = hooks;
  const named = Object.entries(others).map(([key, target]) => ({ name: `${owner}.hooks.${key}`, target }));
  return [...named, ...(exit ? [{ name: exitHandlerName(owner), target: exit }] : [])].map((hook) => ({
    ...hook,
    after: [owner],
  }));
}
