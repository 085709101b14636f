// Plain functions over a workflow's nodes. As in Argo, a node's `children` are those that follow it, not only those within it.
import { isFinished, type NodePhase, type NodeStatus, type NodeType } from '@tiphys/core';
import { stateOf } from './node-state.ts';

export type NodeMap = ReadonlyMap<string, NodeStatus>;

const workTypes: ReadonlySet<NodeType> = new Set(['Pod', 'Container', 'HTTP', 'Plugin', 'ResourceMonitor', 'Suspend']);

/** Whether the node does work itself, as opposed to holding other nodes or standing for a skipped step. */
export function isWork(node: NodeStatus): boolean {
  return workTypes.has(node.type);
}

export function isHook(node: NodeStatus): boolean {
  return node.nodeFlag?.hooked === true && !node.nodeFlag.retried;
}

/** Later steps may start: the node has ended, or is a daemon that is ready. */
export function isSettled(node: NodeStatus | undefined): node is NodeStatus {
  return node !== undefined && (isFinished(node.phase) || node.daemoned === true);
}

/** As in Argo, a memoized resubmit shows a step that had succeeded as Skipped. */
export function isReused(node: NodeStatus): boolean {
  return node.phase === 'Skipped' && stateOf(node)?.is === 'reused';
}

/**
 * Whether it is yet to be decided if the step runs. Format version 1 of a memoized resubmit has a Pending node for each
 * step that the original had skipped or omitted.
 */
export function isUndecided(node: NodeStatus | undefined): boolean {
  return node === undefined || (node.type === 'Skipped' && !isFinished(node.phase));
}

/** For its dependants, a reused step did succeed. */
export function effectivePhase(node: NodeStatus): NodePhase | undefined {
  return isReused(node) ? 'Succeeded' : node.phase;
}

/** Artifact GC has deleted what later steps may need from this one. */
export function hasLostArtifacts(node: NodeStatus): boolean {
  return (
    (isWork(node) || isReused(node)) && node.outputs?.artifacts?.some(({ deleted, path }) => deleted && path) === true
  );
}

export function nodesAt(nodes: NodeMap, ids: readonly string[] | undefined): NodeStatus[] {
  return (ids ?? []).flatMap((id) => nodes.get(id) ?? []);
}

/** The node's name less the mark that settles a collision of IDs. The names of its members begin with this. */
export function plainName({ name }: Pick<NodeStatus, 'name'>): string {
  return name.endsWith('~') ? name.replace(/~{1,9}$/, '') : name;
}

/** What stays of a node that starts afresh: which step it is, and where in the graph. */
export function placeOf(node: NodeStatus): NodeStatus {
  const { id, name, displayName, type, templateName, templateRef, templateScope, boundaryID, children, nodeFlag } =
    node;
  return { id, name, displayName, type, templateName, templateRef, templateScope, boundaryID, children, nodeFlag };
}

export function displayNameOf(name: string, boundary: NodeStatus | undefined): string {
  return boundary ? name.slice(plainName(boundary).length).replace(/^(\[\d+])?\./, '') : name;
}

export function isInside(node: NodeStatus, outer: NodeStatus): boolean {
  return isNamedAfter(node.name, plainName(outer));
}

/** Whether the name is that of the step, or of anything inside it: its members, attempts and hooks too. */
export function isWithin(name: string, stepName: string): boolean {
  return plainName({ name }) === stepName || isNamedAfter(name, stepName);
}

function isNamedAfter(name: string, prefix: string): boolean {
  return name.startsWith(prefix) && /^[.[(]/.test(name.charAt(prefix.length));
}

/** `children` means "runs next", so it mixes a node's members with its hooks and dependants. These are the members. */
export function membersOf(nodes: NodeMap, node: NodeStatus): NodeStatus[] {
  return nodesAt(nodes, node.children).filter((child) => isInside(child, node) && !isHook(child));
}

/** The nodes from which edges lead to whatever runs after `node`. */
export function outboundOf(nodes: NodeMap, node: NodeStatus): NodeStatus[] {
  const inner = innerOutbound(nodes, node);
  return inner.length > 0 ? inner : [node];
}

function innerOutbound(nodes: NodeMap, node: NodeStatus): NodeStatus[] {
  switch (node.type) {
    case 'Retry':
      return membersOf(nodes, node).slice(-1);
    case 'Steps':
    case 'DAG':
      return nodesAt(nodes, node.outboundNodes).flatMap((last) => outboundOf(nodes, last));
    case 'StepGroup':
    case 'TaskGroup':
      return membersOf(nodes, node).flatMap((member) => outboundOf(nodes, member));
    case 'Pod':
      return lastContainers(nodes, node);
    default:
      return [];
  }
}

function lastContainers(nodes: NodeMap, pod: NodeStatus): NodeStatus[] {
  const next = (node: NodeStatus): NodeStatus[] =>
    nodesAt(nodes, node.children).filter((child) => child.type === 'Container' && child.boundaryID === pod.id);
  const containers = new Set(next(pod));
  for (const container of containers) for (const later of next(container)) containers.add(later);
  return [...containers].filter((container) => next(container).length === 0);
}

/** The nodes that run directly after `node`, hooks aside. */
export function dependantsOf(nodes: NodeMap, node: NodeStatus): NodeStatus[] {
  const found = new Set<NodeStatus>();
  for (const last of [node, ...outboundOf(nodes, node)]) {
    for (const child of nodesAt(nodes, last.children)) if (!isInside(child, node) && !isHook(child)) found.add(child);
  }
  return [...found];
}

/** The given nodes and all that can be reached from them through `children`. */
export function reachableFrom(nodes: NodeMap, starts: Iterable<NodeStatus>): Set<NodeStatus> {
  const reached = new Set(starts);
  for (const node of reached) for (const child of nodesAt(nodes, node.children)) reached.add(child);
  return reached;
}

/** Removes nodes and every edge to them. */
export function removeNodes(nodes: Map<string, NodeStatus>, removed: Iterable<NodeStatus>): void {
  for (const { id } of removed) nodes.delete(id);
  const remaining = (ids: string[] | undefined): string[] | undefined => {
    const kept = ids?.filter((id) => nodes.has(id));
    return kept?.length ? kept : undefined;
  };
  for (const node of nodes.values()) {
    if (node.children) node.children = remaining(node.children);
    if (node.outboundNodes) node.outboundNodes = remaining(node.outboundNodes);
  }
}
