import {
  formatTime,
  isFailure,
  labels,
  nodesOf,
  podName,
  type Nodes,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';
import { copy } from '../api/json.ts';

// What the stock CLI writes when it has no server, as far as the generated workflows can tell.

const retriedTypes: ReadonlySet<string> = new Set(['Pod', 'Container', 'HTTP', 'Plugin']);
const groupTypes: ReadonlySet<string> = new Set(['StepGroup', 'TaskGroup', 'Retry']);

/** The workflow with its status rewritten, and the pods that are deleted first. */
export function retriedByStockCli(stored: Workflow, now: number): { workflow: Workflow; pods: string[] } {
  const workflow = copy(stored);
  const nodes = nodesOf(workflow.status);
  const all = Object.values(nodes);
  const parentOf = ({ id }: NodeStatus): NodeStatus | undefined =>
    all.findLast(({ children }) => children?.includes(id));
  const hasSucceededLater = (node: NodeStatus): boolean => {
    const parent = parentOf(node);
    return [...reach(nodes, [parent?.type === 'Retry' ? parent : node])].some(({ phase }) => phase === 'Succeeded');
  };
  const starts = [
    ...reach(
      nodes,
      all.filter(({ name }) => name === stored.metadata.name),
    ),
  ]
    .filter((node) => isFailure(node.phase) && retriedTypes.has(node.type) && !hasSucceededLater(node))
    .flatMap((node) => (node.type === 'Container' ? (nodes[node.boundaryID ?? ''] ?? []) : node));
  const removed = reach(nodes, [
    ...starts,
    ...all.filter(({ name }) => name.startsWith(`${stored.metadata.name}.onExit`)),
  ]);

  for (const start of starts) {
    for (let inner: NodeStatus | undefined = start; inner;) {
      const parent = parentOf(inner);
      const holds: boolean = parent !== undefined && groupTypes.has(parent.type) && inner.name.startsWith(parent.name);
      inner = holds ? parent : nodes[inner.boundaryID ?? ''];
      if (inner)
        Object.assign(inner, {
          phase: 'Running',
          message: undefined,
          finishedAt: undefined,
          startedAt: formatTime(now),
        });
    }
  }
  for (const { id } of removed) delete nodes[id];
  for (const node of Object.values(nodes)) {
    node.children = node.children?.filter((id) => id in nodes);
    node.outboundNodes = node.outboundNodes?.filter((id) => id in nodes);
  }

  delete workflow.metadata.labels?.[labels.completed];
  delete workflow.spec.shutdown;
  const cleared = { phase: undefined, message: undefined, finishedAt: undefined, persistentVolumeClaims: undefined };
  workflow.status = {
    ...workflow.status,
    ...cleared,
    startedAt: formatTime(now),
    conditions: [{ type: 'Completed', status: 'False' }],
  };
  return { workflow, pods: [...removed].filter(({ type }) => type === 'Pod').map((node) => podName(stored, node)) };
}

export function resumedByStockCli(stored: Workflow, now: number): Workflow {
  const workflow = copy(stored);
  delete workflow.spec.suspend;
  for (const node of waitingSuspendNodes(workflow))
    Object.assign(node, { phase: 'Succeeded', finishedAt: formatTime(now) });
  return workflow;
}

export function waitingSuspendNodes({ status }: Workflow): NodeStatus[] {
  return Object.values(nodesOf(status)).filter(({ type, phase }) => type === 'Suspend' && phase === 'Running');
}

function reach(nodes: Nodes, starts: readonly NodeStatus[]): Set<NodeStatus> {
  const reached = new Set(starts);
  for (const { children = [] } of reached)
    for (const child of children.flatMap((id) => nodes[id] ?? [])) reached.add(child);
  return reached;
}
