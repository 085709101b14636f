// Moving a part of the graph into a chunk, and back. core/chunks.ts says what a chunk is.
import { chunkOf, type Chunk, type NodeStatus } from '@tiphys/core';
import { isInside, membersOf, nodesAt, outboundOf, plainName, type NodeMap } from './edges.ts';
import { rollUp } from './rollup.ts';

/** Nodes that are entered from one parent alone. */
export interface Region {
  parent: NodeStatus;
  first: NodeStatus[];
  last: NodeStatus[];
  nodes: Set<NodeStatus>;
}

/** Members of a group, each with its attempts, steps and hooks. */
export function regionOfMembers(nodes: NodeMap, group: NodeStatus, members: NodeStatus[]): Region {
  return {
    parent: group,
    first: members,
    last: members.flatMap((member) => outboundOf(nodes, member)),
    nodes: new Set(members.flatMap((member) => reachedInside(nodes, member, [member]))),
  };
}

/** The steps of a call, without its own node and its hooks. */
export function regionInside(nodes: NodeMap, call: NodeStatus): Region {
  const first = membersOf(nodes, call);
  const last = nodesAt(nodes, call.outboundNodes).flatMap((each) => outboundOf(nodes, each));
  return { parent: call, first, last, nodes: new Set(reachedInside(nodes, call, first)) };
}

function reachedInside(nodes: NodeMap, outer: NodeStatus, starts: readonly NodeStatus[]): NodeStatus[] {
  const reached = new Set(starts);
  for (const node of reached)
    for (const child of nodesAt(nodes, node.children)) if (isInside(child, outer)) reached.add(child);
  return [...reached];
}

const idsOf = (nodes: Iterable<NodeStatus>): string[] => Array.from(nodes, ({ id }) => id);

/** The region as it is stored, and the sums of its nodes. */
export function chunkFrom(region: Region): { chunk: Chunk } & Pick<NodeStatus, 'progress' | 'resourcesDuration'> {
  const ids = new Set(idsOf(region.nodes));
  const inner = Array.from(region.nodes, (node) => {
    const children = node.children?.filter((id) => ids.has(id));
    return [node.id, { ...node, children: children?.length ? children : undefined }] as const;
  });
  const { nodes, progress, resourcesDuration } = rollUp(new Map(inner));
  const chunk = { first: idsOf(region.first), last: idsOf(region.last), nodes: Object.values(nodes) };
  return { chunk, progress, resourcesDuration };
}

/** The IDs of the nodes that follow the region. Undefined unless they follow each of its last nodes, and no other. */
export function followersOf({ nodes, last }: Region): string[] | undefined {
  const [ids, isLast] = [new Set(idsOf(nodes)), new Set(last)];
  const outside = (node: NodeStatus | undefined): string[] => node?.children?.filter((id) => !ids.has(id)) ?? [];
  const followers = outside(last[0]);
  const expected = followers.join();
  return nodes.values().every((node) => outside(node).join() === (isLast.has(node) ? expected : ''))
    ? followers
    : undefined;
}

/** Puts the chunk node in the region's place. Gives the other nodes whose edges have changed. */
export function replaceByChunk(nodes: Map<string, NodeStatus>, region: Region, chunkNode: NodeStatus): NodeStatus[] {
  const ids = new Set(idsOf(region.nodes));
  const redirected = (edges: string[] | undefined): string[] | undefined =>
    edges && [...new Set(edges.map((id) => (ids.has(id) ? chunkNode.id : id)))];
  for (const id of ids) nodes.delete(id);
  nodes.set(chunkNode.id, chunkNode);
  region.parent.children = redirected(region.parent.children);
  const around = callsAround(nodes, region.parent);
  for (const call of around) call.outboundNodes &&= redirected(call.outboundNodes);
  return around;
}

/** Puts the chunk's nodes in the place of its node, whose parent is given. They are copies. */
export function restoreChunk(
  nodes: Map<string, NodeStatus>,
  parent: NodeStatus,
  chunkNode: NodeStatus,
  chunk: Chunk,
): Region {
  const restored = chunk.nodes.map((node) => ({ ...node, children: node.children?.slice() }));
  nodes.delete(chunkNode.id);
  for (const node of restored) nodes.set(node.id, node);
  const last = nodesAt(nodes, chunk.last);
  if (chunkNode.children) for (const node of last) node.children = [...(node.children ?? []), ...chunkNode.children];

  const expanded = (edges: string[], ids: string[]): string[] =>
    edges.flatMap((id) => (id === chunkNode.id ? ids : id));
  parent.children &&= expanded(parent.children, chunk.first);
  for (const call of callsAround(nodes, parent))
    if (call.outboundNodes?.includes(chunkNode.id)) call.outboundNodes = expanded(call.outboundNodes, chunk.last);
  return { parent, first: nodesAt(nodes, chunk.first), last, nodes: new Set(restored) };
}

/** The node, and the calls that it lies in. Only their `outboundNodes` can name what it holds. */
export function callsAround(nodes: NodeMap, node: NodeStatus): NodeStatus[] {
  const around = new Set([node]);
  for (const { boundaryID = '' } of around) around.add(nodes.get(boundaryID) ?? node);
  return [...around];
}

/** The position that a loop's member has in its name, or that of a chunk's first. `stepName` is the loop's own. */
export function positionOf(member: NodeStatus, stepName: string): number {
  return chunkOf(member)?.members?.items[0]?.[0] ?? Number.parseInt(member.name.slice(stepName.length + 1));
}

/** The name of the loop whose members a chunk node stands for. */
export function loopOf(chunkNode: NodeStatus): string {
  return chunkNode.name.slice(0, chunkNode.name.lastIndexOf('('));
}

/** A loop's members in the order of their positions, and the group's other children where they are. */
export function sortMembers(nodes: NodeMap, group: NodeStatus, stepName: string): void {
  const members = membersOf(nodes, group).filter((node) => plainName(node).startsWith(`${stepName}(`));
  const positions = new Map(members.map((member) => [member.id, positionOf(member, stepName)]));
  const next = [...positions].sort(([, a], [, b]) => a - b).values();
  group.children &&= group.children.map((id) => (positions.has(id) ? (next.next().value?.[0] ?? id) : id));
}

/** The nodes with each of the given chunks restored, also those that lie inside one another. */
export function withChunksRestored(stored: NodeMap, chunks: ReadonlyMap<string, Chunk>): Map<string, NodeStatus> {
  const nodes = new Map(Array.from(stored, ([id, node]) => [id, { ...node }]));
  const parents = [...nodes.values()];
  for (const parent of parents) {
    const loops = new Set<string>();
    const children = nodesAt(nodes, parent.children);
    for (const child of children) {
      const reference = chunkOf(child);
      const chunk = reference && chunks.get(reference.key);
      if (!chunk) continue;
      const region = restoreChunk(nodes, parent, child, chunk);
      for (const node of region.nodes) parents.push(node);
      for (const node of region.first) children.push(node);
      if (reference.members) loops.add(loopOf(child));
    }
    for (const stepName of loops) sortMembers(nodes, parent, stepName);
  }
  return nodes;
}
