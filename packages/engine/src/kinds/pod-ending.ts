import { annotations, finalizers, identityOf, type Pod } from '@tiphys/core';
import { goesOnceConfirmed } from '../from-argo/pods.ts';
import { isWithin } from '../graph/edges.ts';
import { attemptLogName } from '../graph/history.ts';
import { factsOf } from '../pod/facts.ts';
import { hasSecrets } from '../pod/secrets.ts';
import { hasFinalPhase } from '../pod/container-states.ts';
import { hasOnlyPhaseLeft, killedBy, kubeletSlackMs, lacksExits, mayStillRun, stopMethod } from '../pod/stop.ts';
import type { InputOf } from '../runtime/effects.ts';
import { attemptOfPod, isOfRun, nodeIdOfPod } from '../runtime/run-number.ts';
import { join, type Fiber, type Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';

const mostLogTries = 3;
const persist = { persist: true };
/** A saturated kubelet takes many seconds to report a pod's phase. Only one that has died uses all of this. */
const phaseLagMs = 60_000;

/** Ends a pod that may still run, keeping its logs if it can. Gives its last state, even if its node never answers. */
export function* stopPod(run: RunView, pod: Pod): Process<Pod> {
  const { name, uid } = identityOf(pod);
  let current = pod;
  const method = stopMethod(current);
  if (!method) return current;
  const timeoutMs = method.graceMs + kubeletSlackMs;
  if (method.kind === 'deadline') {
    yield* run.outbox.ask('expirePod', { name, uid }, persist);
    current = yield* untilStopped(run, current, run.now + timeoutMs);
  }
  if (stopMethod(current) && killedBy(current) === undefined) {
    // The watch may lag, and deleting a pod that has ended would throw its logs away.
    let live = yield* lookUp(run, pod);
    if (live && stopMethod(live)) {
      current = live;
      yield* run.outbox.ask('deletePod', { name, uid }, persist);
      live = yield* lookUp(run, pod);
    }
    if (live ? !stopMethod(live) : !mayOutliveRemoval(current)) return live ?? current;
  }
  return yield* untilStopped(run, current, run.now + timeoutMs);
}

/**
 * Ends the pods that no step watches over any more. A rebuilt engine can fail a step, or the whole workflow, before it
 * has come to the pod, as when the spec has become invalid. `spared` names a node whose pods are still wanted.
 */
export function* stopStrayPods(run: RunView, spared?: string): Process {
  const isStray = (pod: Pod): boolean =>
    mayStillRun(pod) &&
    isOfRun(attemptOfPod(pod), run.repair.runOf(nodeIdOfPod(pod))) &&
    run.now < (killedBy(pod) ?? Infinity) &&
    !(spared && isWithin(pod.metadata.annotations?.[annotations.nodeName] ?? '', spared));
  const strays = Array.from(run.pods.entries(), ([, pod]) => pod).filter(isStray);
  if (strays.length === 0) return;
  run.journal.decided('stopping');
  yield* run.journal.decisionsStored();
  yield* join(strays.map((pod) => run.scheduler.spawn(stopIfLive(run, pod))));
}

function* stopIfLive(run: RunView, pod: Pod): Process {
  const live = yield* lookUp(run, pod);
  if (live && mayStillRun(live)) yield* stopPod(run, live);
}

function* lookUp(run: RunView, pod: Pod): Process<Pod | undefined> {
  const { name, uid } = identityOf(pod);
  const live = yield* run.outbox.ask('getPod', { name }, persist);
  return live?.metadata.uid === uid ? live : undefined;
}

/** Waits until `deadline` at most, or for a deleted pod until its grace period is over. */
function* untilStopped(run: RunView, pod: Pod, deadline: number): Process<Pod> {
  const { name, uid } = identityOf(pod);
  let current = pod;
  let seen = false;
  for (;;) {
    const watched = run.pods.get(name);
    const isWatched = watched !== undefined && watched.metadata.uid === uid;
    if (isWatched) current = watched;
    seen ||= isWatched;
    const giveUpAt = killedBy(current) ?? deadline;
    if ((seen && !isWatched && !mayOutliveRemoval(current)) || !stopMethod(current) || run.now >= giveUpAt)
      return current;
    yield [run.pods.changed(name), giveUpAt];
  }
}

/** The pod once its status has the exit codes and the executor's report, or as it is if they do not come. */
export function* withExits(run: RunView, pod: Pod): Process<Pod> {
  const { name, uid } = identityOf(pod);
  const deadline = run.now + kubeletSlackMs;
  let current = pod;
  for (;;) {
    const watched = run.pods.get(name);
    if (watched?.metadata.uid === uid && hasFinalPhase(watched)) current = watched;
    if (!lacksExits(current) || run.now >= deadline) return current;
    yield [run.pods.changed(name), deadline];
  }
}

/** Whether the containers of a pod that was last seen in this state may still run once its object has gone. */
export function mayOutliveRemoval(pod: Pod): boolean {
  return pod.spec?.nodeName !== undefined && mayStillRun(pod) && !goesOnceConfirmed(pod);
}

/**
 * The kubelet leaves a short-lived pod in phase Pending for a second after its containers have ended. The stock CLI
 * reads no log from such a pod, and stops looking once the workflow has completed, so completing waits for this.
 */
export function* untilLogsReadable(run: RunView, names: readonly string[]): Process {
  const deadline = run.now + phaseLagMs;
  const lags = (pod: Pod | undefined): boolean => pod?.status?.phase === 'Pending' && !stopMethod(pod);
  for (const name of names) {
    while (lags(run.pods.get(name)) && run.now < deadline) yield [run.pods.changed(name), deadline];
  }
}

/** Deletes a pod whose result nobody needs. Deleting comes first, so that a crash cannot hide it from the watch. */
export function* discardPod(run: RunView, { name, uid }: { name: string; uid: string }, hasEnded = false): Process {
  const watched = run.pods.get(name);
  // A node that is gone never confirms a deletion, and the next attempt needs the pod's name.
  const isOverdue = watched?.metadata.uid === uid && run.now >= (killedBy(watched) ?? Infinity);
  yield* run.outbox.ask('deletePod', { name, uid, ...((isOverdue || hasEnded) && { gracePeriodSeconds: 0 }) }, persist);
  // This may be held back for a minute, which must delay no step's end.
  run.scheduler.spawn(release(run, { name, uid }));
}

/** By the pod's UID. The step that waits for its name discards it again twice a second. */
const releasing = new WeakMap<RunView, Set<string>>();

function* release(run: RunView, pod: { name: string; uid: string }): Process {
  const underWay = releasing.get(run) ?? new Set<string>();
  if (underWay.has(pod.uid)) return;
  releasing.set(run, underWay.add(pod.uid));
  try {
    yield* run.outbox.ask('releasePod', { ...pod, completed: false }, persist);
  } finally {
    underWay.delete(pod.uid);
  }
}

/** The same for a pod that a retry or a skip may have superseded. It first ceases to run, and leaves the end of its log. */
export function* discardEarlierPod(run: RunView, pod: Pod): Process {
  yield* keepLog(run, pod);
  yield* discardPod(run, identityOf(pod), hasOnlyPhaseLeft(pod));
}

/** By the pod's UID. A second copy could read the log of the next pod of that name. */
const logCopies = new WeakMap<RunView, Map<string, Fiber>>();

/** Does nothing unless the workflow's history promises this pod's log. The controller could not mask a secret in it. */
export function* keepLog(run: RunView, pod: Pod): Process {
  yield* run.repair.untilCeased();
  const { name, uid } = identityOf(pod);
  const ofPod = Number.parseInt(attemptOfPod(pod));
  const attempt = run.superseded.find(({ node, run: next }) => node.id === nodeIdOfPod(pod) && next > ofPod);
  // A warm step's log stays in its worker's.
  if (!attempt?.hasLog || hasSecrets(pod) || factsOf(pod).warm) return;
  const input = { pod: name, containers: factsOf(pod).mains, name: attemptLogName(run.identity.uid, attempt) };
  const copies = logCopies.get(run) ?? new Map<string, Fiber>();
  const copy = copies.get(uid) ?? run.scheduler.spawn(copyLog(run, input));
  logCopies.set(run, copies.set(uid, copy));
  yield* join([copy]);
}

/** The step that runs again waits for this, so it is soon given up. */
function* copyLog({ outbox }: RunView, input: InputOf<'keepLog'>): Process {
  let tries = 0;
  const onRetry = (message: string): void => {
    if (++tries >= mostLogTries) throw new StepError(message);
  };
  try {
    yield* outbox.ask('keepLog', input, { onRetry });
  } catch (error) {
    if (!(error instanceof StepError)) throw error;
  }
}

export function holdsFinalizer({ metadata }: Pod): boolean {
  return metadata.finalizers?.includes(finalizers.podStatus) === true;
}
