import { parseTime, type NodeStatus, type Waits } from '@tiphys/core';
import type { ShownPhase } from '../ui/phase.tsx';
import { phaseOfAll, phaseOfNode } from './phases.ts';
import { attemptsOf, isPlainGroup, nameOf, type Fold, type Structure } from './structure.ts';

export interface Row {
  id: string;
  depth: number;
  label: string;
  phase: ShownPhase;
  start?: number;
  /** Missing while it runs. */
  end?: number;
  fold?: Fold;
  /** The steps that the row stands for, with their attempts. */
  nodes: readonly NodeStatus[];
}

/** Each step under what holds it, in the order in which they started. */
export function rowsOf({ nodes, holders, folds }: Structure, unfolded: ReadonlySet<string>): Row[] {
  const isOnlyAttempt = (node: NodeStatus): boolean => {
    const holder = holders.get(node.id);
    return (
      node.type === 'Pod' &&
      holder?.type === 'Retry' &&
      holder.children?.length === 1 &&
      attemptsOf(nodes, holder)[0] === node
    );
  };
  const withAttempts = (node: NodeStatus): NodeStatus[] => [node, ...attemptsOf(nodes, node)];
  const steps = [...nodes.values()].filter((node) => !isPlainGroup(nodes, node));
  // Stored times are all in UTC, so they sort as text.
  steps.sort(({ startedAt: a = '~' }, { startedAt: b = '~' }) => (a === b ? 0 : a < b ? -1 : 1));
  const held = Map.groupBy(steps, ({ id }) => holders.get(id));

  const rows: Row[] = [];
  function addAll(siblings: NodeStatus[] = [], depth: number): void {
    for (const [fold, members] of Map.groupBy(siblings, (node) => folds.get(node.id) ?? node)) {
      if (!('members' in fold)) add(fold, depth);
      else {
        rows.push({
          id: fold.id,
          depth,
          label: fold.label,
          phase: phaseOfAll(members),
          ...spanOf(members),
          fold,
          nodes: members.flatMap(withAttempts),
        });
        if (unfolded.has(fold.id)) for (const member of members) add(member, depth + 1);
      }
    }
  }
  function add(node: NodeStatus, depth: number): void {
    const isShown = !isOnlyAttempt(node);
    if (isShown)
      rows.push({
        id: node.id,
        depth,
        label: nameOf(node),
        phase: phaseOfNode(node),
        ...spanOf([node]),
        nodes: withAttempts(node),
      });
    addAll(held.get(node), isShown ? depth + 1 : depth);
  }
  addAll(held.get(undefined), 0);
  return rows;
}

/** The nodes come in the order in which they started. */
function spanOf(nodes: readonly NodeStatus[]): Pick<Row, 'start' | 'end'> {
  const end = nodes.reduce((last, { finishedAt }) => Math.max(last, parseTime(finishedAt) ?? Infinity), 0);
  return { start: parseTime(nodes[0]?.startedAt), end: Number.isFinite(end) ? end : undefined };
}

/** For how long a step waited before it ran, which is all of its time so far if it has not run. Undefined if not known. */
export function waitMsOf(node: NodeStatus, waits: Waits): number | undefined {
  if (node.type === 'Suspend' || node.phase === 'Pending') return Infinity;
  const seconds = node.type === 'Pod' ? waits.get(node) : undefined;
  return seconds === undefined ? undefined : seconds * 1000;
}

const tickSteps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];

/** A few round times within a span, in milliseconds from its start. */
export function ticksOf(spanMs: number): number[] {
  const least = spanMs / 6000;
  const stepMs = 1000 * (tickSteps.find((step) => step >= least) ?? Math.ceil(least / 86_400) * 86_400);
  return Array.from({ length: Math.ceil(spanMs / stepMs) }, (_, index) => index * stepMs);
}
