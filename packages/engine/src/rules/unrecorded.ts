import { annotations, nodeId, type NodeStatus, type Pod } from '@tiphys/core';
import { isWithin, plainName } from '../graph/edges.ts';
import { attemptOfPod, isOfRun, nodeIdOfPod } from '../runtime/run-number.ts';
import type { Process } from '../runtime/scheduler.ts';
import type { Context, Work } from './contract.ts';

/** Whether the step, or one inside it, has in truth begun. Neither a suspension nor a cutoff may then leave it out. */
export function hasUnrecordedWork(run: Context, name: string): boolean {
  const hasTask = (nodeName: string): boolean => {
    const id = run.tasks.size > 0 ? nodeId(run.identity.name, nodeName) : '';
    const entry = run.tasks.get(id);
    return entry !== undefined && isOfRun(entry.attempt, run.repair.runOf(id));
  };
  return run.unrecorded.has(name) || hasTask(name) || hasTask(`${name}(0)`);
}

/**
 * Whether a step that waits for this one has begun. That proves that this one was seen to succeed: any other end is
 * stored before anything follows it.
 */
export function* hasBegunFollower({ run, site, node }: Work): Process<boolean> {
  const followers: string[] = [];
  for (let boundary = site.boundary; boundary; boundary = boundary.work.site.boundary) {
    // One that has a node did not wait: it runs beside a daemon.
    for (const name of boundary.followersOf(node.name)) if (!run.nodes.find(name)) followers.push(name);
  }
  if (followers.length === 0) return false;
  const begun = unrecordedNames(run, yield* run.outbox.ask('listPods', { completed: false }));
  return begun.some((name) => followers.some((follower) => isWithin(name, follower)));
}

export function unrecordedNames(run: Context, pods: readonly Pod[]): string[] {
  const ofPods = pods.map((pod) => ({
    id: nodeIdOfPod(pod),
    attempt: attemptOfPod(pod),
    nodeName: pod.metadata.annotations?.[annotations.nodeName],
  }));
  const ofTasks = Array.from(run.tasks.entries(), ([id, entry]) => ({ id, ...entry }));
  // A node that was stored while it waited does not show either that its step has begun.
  const isRecorded = (node: NodeStatus | undefined): boolean => node !== undefined && !node.synchronizationStatus;
  return [...ofPods, ...ofTasks].flatMap(({ id, attempt, nodeName }) =>
    nodeName && isOfRun(attempt, run.number) && !isRecorded(run.nodes.find(nodeName)) && !run.nodes.isInChunk(id)
      ? [nodeName]
      : [],
  );
}

/** Each name, and every name that it `isWithin`. */
export function withOuterNames(names: readonly string[]): Set<string> {
  const outerOf = (name: string): string[] => Array.from(name.matchAll(/[.[(]/g), ({ index }) => name.slice(0, index));
  return new Set(names.flatMap((name) => [plainName({ name }), ...outerOf(name)]));
}
