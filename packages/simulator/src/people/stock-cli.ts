import {
  expandNodes,
  formatTime,
  isFailure,
  labels,
  nodeId,
  nodesOf,
  podName,
  withParameters,
  type Nodes,
  type NodeStatus,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';

// What the stock CLI writes when it has no server, as far as the generated workflows can tell.

export const stockCli = 'stock CLI';

const retriedTypes: ReadonlySet<string> = new Set(['Pod', 'Container', 'HTTP', 'Plugin']);
const groupTypes: ReadonlySet<string> = new Set(['StepGroup', 'TaskGroup', 'Steps', 'DAG']);

/** Its types lack these. Only the parameters of a generated workflow have a `secretKeyRef`. */
const unknownFields = new Set(['schema', 'secretKeyRef', 'failureStrategy']);

export function decoded<T>(stored: T): T {
  return JSON.parse(JSON.stringify(stored, (key, value: unknown) => (unknownFields.has(key) ? undefined : value))) as T;
}

/** The workflow with its status rewritten, and the pods that are deleted first. */
export function retriedByStockCli(
  stored: Workflow,
  now: number,
  parameters: readonly string[] = [],
): { workflow: Workflow; pods: string[] } {
  const workflow = decoded(expandNodes(stored));
  const nodes = nodesOf(workflow.status);
  const all = Object.values(nodes);
  // Of several parents, the one with the last ID counts.
  const byId = all.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const parentOf = ({ id }: NodeStatus): NodeStatus | undefined =>
    byId.findLast(({ children }) => children?.includes(id));
  const hasSucceededLater = (node: NodeStatus): boolean => {
    const first = node.nodeFlag?.retried ? (parentOf(node) ?? node) : node;
    return [...reach(nodes, [first])].some((each) => each !== first && each.phase === 'Succeeded');
  };
  const root = all.filter(({ name }) => name === stored.metadata.name);
  const failures = [...reach(nodes, root)].filter(
    (node) => isFailure(node.phase) && retriedTypes.has(node.type) && !hasSucceededLater(node),
  );

  const removed = new Set(all.filter(({ name }) => name.startsWith(`${stored.metadata.name}.onExit`)));
  const reopened = new Set<NodeStatus>();
  const remove = (first: readonly NodeStatus[]): void => reach(nodes, first).forEach((node) => removed.add(node));
  for (const failure of failures) {
    if (removed.has(failure)) continue;
    const start = failure.type === 'Container' ? (nodes[failure.boundaryID ?? ''] ?? failure) : failure;
    remove([start]);
    for (const node of reopenedFor(start, nodes, parentOf)) reopened.add(node);
  }
  for (const node of reopened) {
    // With new parameters it also empties each group that it reopens, of what had succeeded too.
    if (parameters.length > 0 && node.type.endsWith('Group'))
      remove(node.children?.flatMap((id) => nodes[id] ?? []) ?? []);
    Object.assign(node, { phase: 'Running', message: undefined, finishedAt: undefined, startedAt: formatTime(now) });
  }
  for (const { id } of removed) delete nodes[id];
  for (const node of Object.values(nodes)) {
    node.children = node.children?.filter((id) => id in nodes);
    node.outboundNodes = node.outboundNodes?.filter((id) => id in nodes);
  }

  delete workflow.metadata.labels?.[labels.completed];
  workflow.spec = restarted(workflow.spec, parameters);
  const cleared = { phase: undefined, message: undefined, finishedAt: undefined, persistentVolumeClaims: undefined };
  workflow.status = {
    ...workflow.status,
    ...cleared,
    startedAt: formatTime(now),
    conditions: [{ type: 'Completed', status: 'False' }],
  };
  return { workflow, pods: [...removed].filter(({ type }) => type === 'Pod').map((node) => podName(stored, node)) };
}

/**
 * It follows edges back to the first group or template, which can be one that merely ran before the failure.
 * From there it goes outwards.
 */
function* reopenedFor(
  failure: NodeStatus,
  nodes: Nodes,
  parentOf: (node: NodeStatus) => NodeStatus | undefined,
): Generator<NodeStatus> {
  let node: NodeStatus | undefined = failure;
  for (; node && !groupTypes.has(node.type); node = parentOf(node))
    if (node.type === 'Retry' && isFailure(node.phase)) yield node;
  for (; node; node = nodes[node.boundaryID ?? '']) {
    yield node;
    let parent = parentOf(node);
    if (parent?.type === 'Retry') {
      yield parent;
      parent = parentOf(parent);
    }
    if (parent?.type.endsWith('Group')) yield parent;
  }
}

/** `argo resubmit --memoized`. It shows every pod that has not failed as reused, and nearly all else as Pending. */
export function resubmittedByStockCli(
  stored: Workflow,
  parameters: readonly string[],
  suffix: string,
  now: number,
): Workflow {
  const { metadata, spec, status } = decoded(stored);
  const { name: oldName = '', generateName = `${oldName}-`, namespace, annotations } = metadata;
  const name = generateName + suffix;
  const old = nodesOf(status);
  const renamed = (node: NodeStatus | undefined): string => name + (node?.name.slice(oldName.length) ?? '');
  const newId = (id: string): string => nodeId(name, renamed(old[id]));

  const nodes = Object.values(old).flatMap((node): NodeStatus | [] => {
    const leadsToSuccess = (): boolean => [...reach(old, [node])].some(({ phase }) => phase === 'Succeeded');
    if (node.name.startsWith(`${oldName}.onExit`) || (node.type === 'Skipped' && !leadsToSuccess())) return [];
    const isPod = node.type === 'Pod';
    const time = isPod && isFailure(node.phase) ? undefined : formatTime(now);
    return {
      ...node,
      id: newId(node.id),
      name: renamed(node),
      boundaryID: node.boundaryID && newId(node.boundaryID),
      children: node.children?.map(newId),
      outboundNodes: node.outboundNodes?.map(newId),
      startedAt: time,
      finishedAt: time,
      ...(isPod && !isFailure(node.phase)
        ? { type: 'Skipped', phase: 'Skipped', message: `original pod: ${node.id}` }
        : { phase: 'Pending', message: undefined }),
    };
  });
  const { [labels.phase]: _phase, [labels.completed]: _completed, ...lasting } = metadata.labels ?? {};
  return {
    metadata: { namespace, name, generateName, annotations, labels: { ...lasting, [labels.resubmittedFrom]: oldName } },
    spec: restarted(spec, parameters),
    status: {
      nodes: Object.fromEntries(nodes.map((node) => [node.id, node])),
      storedTemplates: status?.storedTemplates,
      conditions: [{ type: 'Completed', status: 'False' }],
    },
  };
}

function restarted({ shutdown: _shutdown, ...spec }: WorkflowSpec, parameters: readonly string[]): WorkflowSpec {
  return withParameters(spec, parameters);
}

export function resumedByStockCli(stored: Workflow, now: number): Workflow {
  const workflow = decoded(expandNodes(stored));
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
