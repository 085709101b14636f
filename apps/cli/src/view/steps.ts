import {
  isChunk,
  isResourceMonitor,
  nodesOf,
  own,
  stepsInChunk,
  type Nodes,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';

/** A node as people think of it: inside the steps or DAG that contains it. */
export interface Step {
  node: NodeStatus;
  /** What the node's stored type does not tell, such as ` (resource monitor)`. */
  remark: string;
  members: Step[];
}

/** The top-level steps: the entrypoint, then hooks and the exit handler. Siblings come in the order in which they run. */
export function stepsOf(workflow: Workflow): Step[] {
  const nodes = nodesOf(workflow.status);
  const shown = inRunningOrder(nodes, workflow.metadata.name).filter((node) => !isPlainGroup(node));
  const retryOf = new Map<string, string>();
  for (const retry of shown.filter((node) => node.type === 'Retry')) {
    for (const id of retry.children ?? [])
      if (own(nodes, id)?.name.startsWith(`${retry.name}(`)) retryOf.set(id, retry.id);
  }

  const steps = new Map<string, Step>();
  const top: Step[] = [];
  for (const node of shown) {
    const step: Step = { node, remark: remarkOn(workflow, nodes, node), members: [] };
    // A parent comes before its members in running order, so even a corrupt status gives a tree.
    const parent = steps.get(retryOf.get(node.id) ?? node.boundaryID ?? '');
    (parent?.members ?? top).push(step);
    steps.set(node.id, step);
  }
  return top;
}

function remarkOn(workflow: Workflow, nodes: Nodes, node: NodeStatus): string {
  if (isChunk(node)) return ` (${stepsInChunk(node)} steps in the database)`;
  return isResourceMonitor(workflow, nodes, node) ? ' (resource monitor)' : '';
}

export function flatten(step: Step): Step[] {
  return [step, ...step.members.flatMap(flatten)];
}

/** Groups only structure the graph, but one that could not be expanded has nothing else to show its error. */
function isPlainGroup({ type, phase, children }: NodeStatus): boolean {
  return (type === 'StepGroup' || type === 'TaskGroup') && !(phase === 'Error' && !children?.length);
}

/** `children` means "runs next", so this is a topological sort. */
export function inRunningOrder(nodes: Nodes, rootId: string | undefined): NodeStatus[] {
  const all = Object.values(nodes);
  const parentsLeft = new Map<string, number>();
  for (const id of all.flatMap((node) => node.children ?? [])) parentsLeft.set(id, (parentsLeft.get(id) ?? 0) + 1);

  const starts = all.filter((node) => !parentsLeft.has(node.id));
  const ordered = new Set(starts.toSorted((a, b) => Number(b.id === rootId) - Number(a.id === rootId)));
  for (const node of ordered) {
    for (const id of node.children ?? []) {
      const left = (parentsLeft.get(id) ?? 0) - 1;
      parentsLeft.set(id, left);
      const child = own(nodes, id);
      if (child && left === 0) ordered.add(child);
    }
  }
  return [...new Set([...ordered, ...all])];
}
