// Which members of a loop a chunk holds.
import { chunkOf, nameHash, type ChunkMembers, type NodeStatus } from '@tiphys/core';
import { effectivePhase } from './edges.ts';

/** `suffix` is the end of its name, with its position and its item. */
export function oneMember(node: NodeStatus, position: number, suffix: string): ChunkMembers {
  return { items: [[position, position]], succeeded: succeededIn(node), digest: addToDigest(0, suffix) };
}

export function addToDigest(digest: number, suffix: string): number {
  return (digest + Number(nameHash(suffix))) >>> 0;
}

export function joinMembers(parts: readonly ChunkMembers[]): ChunkMembers {
  const items: [number, number][] = [];
  for (const [first, last] of parts.flatMap((part) => part.items).sort(([a], [b]) => a - b)) {
    const previous = items.at(-1);
    if (previous?.[1] === first - 1) previous[1] = last;
    else items.push([first, last]);
  }
  return {
    items,
    succeeded: parts.reduce((sum, { succeeded }) => sum + succeeded, 0),
    digest: parts.reduce((sum, { digest }) => (sum + digest) >>> 0, 0),
  };
}

export function firstItem({ items }: ChunkMembers): number {
  return items[0]?.[0] ?? 0;
}

/** How many members that have succeeded the node stands for. */
export function succeededIn(member: NodeStatus): number {
  return chunkOf(member)?.members?.succeeded ?? Number(effectivePhase(member) === 'Succeeded');
}
