import { type PodGC, identityOf, isFinished, type NodeStatus, type Pod } from '@tiphys/core';
import { discardEarlierPod, keepLog } from '../kinds/pod-ending.ts';
import { attemptOfPod, isLaterAttempt, nodeIdOfPod } from '../runtime/run-number.ts';
import { join, type Process, type Signal } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { podFate } from '../pod/pod-gc.ts';

/**
 * After a manual retry: deletes the pods of steps that run again, and brings kept pods back into view if pod GC may
 * yet want them. Every new engine does so, and the workflow does not complete before it is done whole.
 */
export function* resetEarlierPods(run: RunView, podGC: PodGC | undefined): Process {
  if (run.number === 0) return;
  // One of these may be labelled complete at any moment, for a node that has only just gone.
  const leaving = Array.from(run.pods.entries(), ([, pod]) => pod).filter((pod) => !nodeOfPod(run, pod));
  const pods = yield* run.outbox.ask('listPods', { completed: true }, { persist: true });
  const earlier = [...leaving, ...pods].filter((pod) => isEarlier(run, pod));
  yield* join(earlier.map((pod) => run.scheduler.spawn(resetPod(run, pod, podGC))));
}

/** A changed loop list shows only later that more steps go. Their pods follow once that is stored. */
export function* discardPrunedPods(run: RunView): Process {
  yield* run.journal.stored();
  const pods = yield* run.outbox.ask('listPods', { completed: true }, { persist: true });
  const pruned = pods.filter((pod) => isEarlier(run, pod) && !isFinished(nodeOfPod(run, pod)?.phase));
  yield* join(pruned.map((pod) => run.scheduler.spawn(discardEarlierPod(run, pod))));
}

/**
 * Waits for a pod's time to be collected. A patch of an earlier run that had timed out can label it complete meanwhile,
 * and after a crash nobody would look at it again.
 */
export function* keepInView(run: RunView, pod: Pod, isDue: () => boolean, wakeOn: Signal | number): Process {
  const { name, uid } = identityOf(pod);
  let wasInView = true;
  while (!isDue()) {
    const isInView = run.pods.get(name) !== undefined;
    if (wasInView && !isInView && isEarlier(run, pod))
      yield* run.outbox.ask('releasePod', { name, uid, completed: false }, { persist: true });
    else yield [wakeOn, run.pods.changed(name)];
    wasInView = isInView;
  }
}

export function isEarlier(run: RunView, pod: Pod): boolean {
  return isLaterAttempt(String(run.repair.runOf(nodeIdOfPod(pod))), attemptOfPod(pod));
}

export type NodeOfPod = Pick<NodeStatus, 'type' | 'phase'>;

export function nodeOfPod({ nodes }: RunView, pod: Pod): NodeOfPod | undefined {
  const id = nodeIdOfPod(pod);
  if (!nodes.isInChunk(id)) return nodes.byId.get(id);
  return { type: 'Pod', phase: nodes.inChunks.hasFailed(id) ? 'Failed' : 'Succeeded' };
}

function* resetPod(run: RunView, pod: Pod, podGC: PodGC | undefined): Process {
  const { name, uid } = identityOf(pod);
  const node = nodeOfPod(run, pod);
  if (node?.type !== 'Pod' || !isFinished(node.phase)) return yield* discardEarlierPod(run, pod);
  // A step that was skipped by request keeps its node.
  yield* keepLog(run, pod);
  const fate = podFate({
    podGC,
    podLabels: pod.metadata.labels,
    nodePhase: node.phase,
    workflowPhase: undefined,
  });
  if (fate !== 'keep') yield* run.outbox.ask('releasePod', { name, uid, completed: false }, { persist: true });
}
