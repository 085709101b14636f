import { finalizers, identityOf, type Pod } from '@tiphys/core';
import { stopMethod } from '../pod/index.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';

const persist = { persist: true };
/** What a kubelet gets beyond the grace period: to act on a lowered deadline, and to confirm a deletion. */
const deadlineSlackMs = 5000;
const deletionSlackMs = 30_000;
const phaseLagMs = 3000;

/** Ends a pod that may still run, keeping its logs if it can. Gives its last state, even if its node never answers. */
export function* stopPod(run: Run, pod: Pod): Process<Pod> {
  const { name, uid } = identityOf(pod);
  let current = pod;
  const method = stopMethod(current);
  if (method?.kind === 'deadline') {
    yield* run.outbox.ask('expirePod', { name, uid }, persist);
    current = yield* untilStopped(run, current, run.now + method.graceMs + deadlineSlackMs);
  }
  if (!method || !stopMethod(current)) return current;
  // The watch may lag, and deleting a pod that has ended would throw its logs away.
  const live = yield* run.outbox.ask('getPod', { name }, persist);
  if (!live || live.metadata.uid !== uid) return current;
  if (!stopMethod(live)) return live;
  yield* run.outbox.ask('deletePod', { name, uid }, persist);
  return yield* untilStopped(run, current, run.now + method.graceMs + deletionSlackMs);
}

function* untilStopped(run: Run, pod: Pod, deadline: number): Process<Pod> {
  const { name, uid } = identityOf(pod);
  let current = pod;
  let seen = false;
  for (;;) {
    const watched = run.pods.get(name);
    const isWatched = watched !== undefined && watched.metadata.uid === uid;
    if (isWatched) current = watched;
    if ((seen && !isWatched) || !stopMethod(current) || run.now >= deadline) return current;
    seen = isWatched;
    yield [run.pods.changed(name), deadline];
  }
}

/**
 * The kubelet leaves a short-lived pod in phase Pending for a second after its containers have ended. The stock CLI
 * reads no log from such a pod, and stops looking once the workflow has completed, so completing waits for this.
 */
export function* untilLogsReadable(run: Run, names: readonly string[]): Process {
  const deadline = run.now + phaseLagMs;
  const lags = (pod: Pod | undefined): boolean => pod?.status?.phase === 'Pending' && !stopMethod(pod);
  for (const name of names) {
    while (lags(run.pods.get(name)) && run.now < deadline) yield [run.pods.changed(name), deadline];
  }
}

/** Deletes a pod whose result nobody needs. Deleting comes first, so that a crash cannot hide it from the watch. */
export function* discardPod(run: Run, { name, uid }: { name: string; uid: string }): Process {
  yield* run.outbox.ask('deletePod', { name, uid }, persist);
  yield* run.outbox.ask('releasePod', { name, uid, completed: false }, persist);
}

export function holdsFinalizer({ metadata }: Pod): boolean {
  return metadata.finalizers?.includes(finalizers.podStatus) === true;
}
