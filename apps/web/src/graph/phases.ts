import { isAtBreakpoint, type NodeStatus } from '@tiphys/core';
import type { ShownPhase } from '../ui/phase.tsx';

export function phaseOfNode(node: NodeStatus): ShownPhase {
  const { type, phase = 'Pending' } = node;
  return (type === 'Suspend' && phase === 'Running') || isAtBreakpoint(node) ? 'Suspended' : phase;
}

/** What most needs attention comes first. */
const byUrgency = ['Error', 'Failed', 'Suspended', 'Running', 'Pending', 'Succeeded', 'Skipped', 'Omitted'] as const;

export function tallyOf(nodes: readonly NodeStatus[]): [phase: ShownPhase, count: number][] {
  const groups = Map.groupBy(nodes, phaseOfNode);
  return byUrgency.filter((phase) => groups.has(phase)).map((phase) => [phase, groups.get(phase)?.length ?? 0]);
}

export function phaseOfAll(nodes: readonly NodeStatus[]): ShownPhase {
  return tallyOf(nodes)[0]?.[0] ?? 'Pending';
}
