import { parseTime, type Pod } from '@tiphys/core';
import { hasFinalPhase, statusesOf, writeOffOf } from './container-states.ts';
import type { StopMethod } from './contract.ts';
import { factsOf } from './facts.ts';
import { defaultGraceSeconds } from './launcher-options.ts';

/** The `activeDeadlineSeconds` that ends a running pod: the least that Kubernetes accepts. */
export const loweredDeadlineSeconds = 1;
/** What a kubelet gets beyond the grace period, to notice that a pod must end and to report that it has. */
export const kubeletSlackMs = 15_000;

/** Whether somebody has set out to end the pod, in one of the two ways below. */
export function isBeingEnded({ metadata, spec }: Pod): boolean {
  return metadata.deletionTimestamp !== undefined || spec?.activeDeadlineSeconds === loweredDeadlineSeconds;
}

/** How to end the pod, or undefined once nothing in it runs or can still start. */
export function stopMethod(pod: Pod): StopMethod | undefined {
  const statuses = statusesOf(pod);
  const isRunning = [...statuses.values()].some(({ state }) => state?.running);
  if (hasFinalPhase(pod) && !(isRunning && writeOffOf(pod))) return undefined;
  // A deleted pod is never given a node.
  if (pod.metadata.deletionTimestamp && !pod.spec?.nodeName && !isRunning) return undefined;
  const { containers = [], initContainers = [] } = pod.spec ?? {};
  // In both cases the kubelet ends the pod by itself, its own kind of sidecar included.
  const allEnded = containers.every(({ name }) => statuses.get(name)?.state?.terminated);
  const initFailed = initContainers.some(
    ({ name, restartPolicy }) => restartPolicy !== 'Always' && statuses.get(name)?.state?.terminated?.exitCode,
  );
  if (allEnded || initFailed) return undefined;

  // A deadline keeps the logs, but only a kubelet that is already running the pod acts on it in good time.
  const kind = isRunning && !factsOf(pod).virtual && killedBy(pod) === undefined ? 'deadline' : 'delete';
  return { kind, graceMs: graceMsOf(pod.spec) };
}

/** Whether a container of the step itself runs, or a command can still start. Injected sidecars do not count. */
export function mayStillRun(pod: Pod): boolean {
  if (!stopMethod(pod)) return false;
  const { mains, sidecars, executors } = factsOf(pod);
  const statuses = statusesOf(pod);
  return (
    mains.some((name) => !statuses.get(name)?.state?.terminated) ||
    [...sidecars, ...executors].some((name) => statuses.get(name)?.state?.running)
  );
}

/** Whether every container has ended, though the kubelet takes a second more to say so in the pod's phase. */
export function hasOnlyPhaseLeft(pod: Pod): boolean {
  return (
    !hasFinalPhase(pod) &&
    !stopMethod(pod) &&
    !statusesOf(pod)
      .values()
      .some(({ state }) => state?.running)
  );
}

/** A busy kubelet can report that it has failed a pod before it reports how the step's containers ended. */
export function lacksExits(pod: Pod): boolean {
  if (!hasFinalPhase(pod) || !pod.status?.reason) return false;
  const { mains, executors, virtual } = factsOf(pod);
  const statuses = statusesOf(pod);
  return !virtual && [...mains, ...executors].some((name) => statuses.get(name)?.state?.running);
}

/**
 * For a deleted pod: when a kubelet that is alive has killed its containers. A deletion by force counts with the pod's
 * own grace period, which a kubelet may have begun before, or fall back on.
 */
export function killedBy(pod: Pod): number | undefined {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = pod.metadata;
  const graceEnd = parseTime(deletionTimestamp ?? writeOffOf(pod)?.lastTransitionTime);
  if (graceEnd === undefined) return undefined;
  return graceEnd + (deletionGracePeriodSeconds > 0 ? 0 : graceMsOf(pod.spec)) + kubeletSlackMs;
}

export function graceMsOf(spec: Pod['spec']): number {
  return (spec?.terminationGracePeriodSeconds ?? defaultGraceSeconds) * 1000;
}
