import { parseTime, type NodeStatus } from '@tiphys/core';
import { attemptsOf, childrenOf, isGroup, isTemplateCall, type Structure } from './structure.ts';

/** Stored times are in whole seconds, and the next step is created a moment after the last one's end. */
const slackMs = 2000;

const startOf = ({ startedAt }: NodeStatus): number => parseTime(startedAt) ?? 0;
const endOf = ({ finishedAt }: NodeStatus): number => parseTime(finishedAt) ?? Infinity;

/**
 * The chain of steps that the workflow's end waited for, first to last. Each is the one whose end let the next begin:
 * its latest dependency or, under a limit on parallelism and before an exit handler, the step that made room.
 */
export function criticalPath({ nodes, holders }: Structure, isDaemon: (node: NodeStatus) => boolean): NodeStatus[] {
  const takesTime = (node: NodeStatus): boolean =>
    !isGroup(node) &&
    !isTemplateCall(node) &&
    !['Retry', 'Skipped', 'Container'].includes(node.type) &&
    !isDaemon(node);
  const later = (a: NodeStatus | undefined, b: NodeStatus | undefined): NodeStatus | undefined =>
    b && (!a || endOf(b) >= endOf(a)) ? b : a;

  // For each node, the step among all before it that ended last.
  const blockers = new Map<NodeStatus, NodeStatus | undefined>();
  for (const node of nodes.values()) {
    const step = node.type === 'Container' ? holders.get(node.id) : node;
    const own = step && takesTime(step) ? step : blockers.get(node);
    const attempts = attemptsOf(nodes, node);
    for (const child of childrenOf(nodes, node)) {
      const earlierAttempt = attempts.includes(child) ? attempts[attempts.indexOf(child) - 1] : attempts.at(-1);
      const blocker = earlierAttempt && takesTime(earlierAttempt) ? earlierAttempt : own;
      // A hook begins while its step still runs.
      const hasEnded = blocker && endOf(blocker) <= startOf(child) + slackMs;
      blockers.set(child, later(blockers.get(child), hasEnded ? blocker : blockers.get(node)));
    }
  }

  const steps = [...nodes.values()].filter((node) => node.startedAt && takesTime(node));
  const byEnd = Map.groupBy(steps, endOf);
  const path = new Set<NodeStatus>();
  for (let step = steps.reduce<NodeStatus | undefined>(later, undefined); step && !path.has(step);) {
    path.add(step);
    const start = startOf(step);
    const blocker = blockers.get(step);
    const justEnded = [0, 1000, slackMs].flatMap((ago) => byEnd.get(start - ago) ?? []);
    const isPrompt = blocker && endOf(blocker) >= start - slackMs;
    step = isPrompt ? blocker : (justEnded.find((other) => startOf(other) < start) ?? blocker);
  }
  return [...path].reverse();
}
