import { chunkOf, countItems, isAtBreakpoint, type NodeStatus } from '@tiphys/core';
import type { ShownPhase } from '../ui/phase.tsx';

export function phaseOfNode(node: NodeStatus): ShownPhase {
  const { type, phase = 'Pending' } = node;
  return (type === 'Suspend' && phase === 'Running') || isAtBreakpoint(node) ? 'Suspended' : phase;
}

/** What most needs attention comes first. */
const byUrgency = ['Error', 'Failed', 'Suspended', 'Running', 'Pending', 'Succeeded', 'Skipped', 'Omitted'] as const;

export function tallyOf(nodes: readonly NodeStatus[]): [phase: ShownPhase, count: number][] {
  const counts = new Map<ShownPhase, number>();
  const add = (phase: ShownPhase, count: number): unknown => counts.set(phase, (counts.get(phase) ?? 0) + count);
  for (const node of nodes) {
    const { items, succeeded = 1 } = chunkOf(node)?.members ?? {};
    add(phaseOfNode(node), succeeded);
    if (items) add('Skipped', countItems(items) - succeeded);
  }
  return byUrgency.filter((phase) => counts.get(phase)).map((phase) => [phase, counts.get(phase) ?? 0]);
}

/** A chunk node counts for the members that it stands for. */
export function countSteps(nodes: readonly NodeStatus[]): number {
  return tallyOf(nodes).reduce((sum, [, count]) => sum + count, 0);
}

export function phaseOfAll(nodes: readonly NodeStatus[]): ShownPhase {
  return tallyOf(nodes)[0]?.[0] ?? 'Pending';
}
