import type { Pod } from '@tiphys/core';
import { hasFinalPhase, statusesOf } from './container-states.ts';
import type { StopMethod } from './contract.ts';
import { factsOf } from './facts.ts';
import { defaultGraceSeconds } from './launcher-options.ts';

/** The `activeDeadlineSeconds` that ends a running pod: the least that Kubernetes accepts. */
export const loweredDeadlineSeconds = 1;

/** Whether somebody has set out to end the pod, in one of the two ways below. */
export function isBeingEnded({ metadata, spec }: Pod): boolean {
  return metadata.deletionTimestamp !== undefined || spec?.activeDeadlineSeconds === loweredDeadlineSeconds;
}

/** How to end the pod, or undefined once nothing in it runs or can still start. */
export function stopMethod(pod: Pod): StopMethod | undefined {
  // With no grace period left, only a finalizer keeps the pod, and no kubelet will report on it again.
  if (hasFinalPhase(pod) || pod.metadata.deletionGracePeriodSeconds === 0) return undefined;
  const statuses = statusesOf(pod);
  const { containers = [], initContainers = [], terminationGracePeriodSeconds = defaultGraceSeconds } = pod.spec ?? {};
  // In both cases the kubelet ends the pod by itself, its own kind of sidecar included.
  const allEnded = containers.every(({ name }) => statuses.get(name)?.state?.terminated);
  const initFailed = initContainers.some(
    ({ name, restartPolicy }) => restartPolicy !== 'Always' && statuses.get(name)?.state?.terminated?.exitCode,
  );
  if (allEnded || initFailed) return undefined;

  // A deadline keeps the logs, but only a kubelet that is already running the pod acts on it in good time.
  const isRunning = [...statuses.values()].some(({ state }) => state?.running);
  const kind = isRunning && !factsOf(pod).virtual ? 'deadline' : 'delete';
  return { kind, graceMs: terminationGracePeriodSeconds * 1000 };
}
