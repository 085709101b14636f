import type { ContainerStatus, Pod } from '@tiphys/core';
import { faultExitCode } from '@tiphys/step-protocol';
import type { ContainerVerdict } from './contract.ts';

export type Statuses = ReadonlyMap<string, ContainerStatus>;
export type Termination = NonNullable<NonNullable<ContainerStatus['state']>['terminated']>;

export function statusesOf({ status }: Pod): Statuses {
  const all = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return new Map(all.map((container) => [container.name, container]));
}

export function hasFinalPhase({ status }: Pod): boolean {
  return status?.phase === 'Succeeded' || status?.phase === 'Failed';
}

/** After an eviction, a container that did run can be `ContainerStatusUnknown` with only a last state to show for it. */
export function hasStarted(status: ContainerStatus | undefined): boolean {
  const { state, lastState } = status ?? {};
  return Boolean(state?.running ?? realTime(state?.terminated?.startedAt) ?? lastState?.terminated);
}

/** When the first container began that is no init container. */
export function firstStartOf({ status }: Pod): string | undefined {
  const starts = status?.containerStatuses?.flatMap(
    ({ state }) => realTime((state?.running ?? state?.terminated)?.startedAt) ?? [],
  );
  return starts?.sort()[0];
}

/** Kubernetes marks the pods of a deleted Node as Failed, whether or not their kubelet still runs them. */
export function writeOffOf({ status }: Pod): { lastTransitionTime?: string } | undefined {
  return status?.conditions?.find(({ reason }) => reason === 'DeletionByPodGC');
}

/** Waiting for something other than its turn, such as an image that cannot be pulled. */
export function isStuck(status: ContainerStatus | undefined): boolean {
  const reason = status?.state?.waiting?.reason;
  return reason !== undefined && reason !== 'ContainerCreating' && reason !== 'PodInitializing';
}

export function waitingMessage(status: ContainerStatus | undefined): string | undefined {
  const { reason, message } = status?.state?.waiting ?? {};
  return reason && message ? `${reason}: ${message}` : reason;
}

/** In Argo's words: `Error (exit code 1): what the container wrote`. */
export function exitMessage({ reason, exitCode, message }: Termination): string {
  const summary = `${!reason || reason === 'Completed' ? 'Error' : reason} (exit code ${exitCode})`;
  return message?.trim() ? `${summary}: ${message.trim()}` : summary;
}

/** A member of a container set. */
export function memberVerdict(status: ContainerStatus | undefined, ended: Termination | undefined): ContainerVerdict {
  const running = status?.state?.running;
  if (running && !ended) return { phase: 'Running', startedAt: running.startedAt };
  if (!ended) return { phase: 'Pending' };
  const times = { startedAt: realTime(ended.startedAt), finishedAt: realTime(ended.finishedAt) };
  if (ended.exitCode === 0) return { phase: 'Succeeded', ...times };
  return { phase: ended.exitCode === faultExitCode ? 'Error' : 'Failed', message: exitMessage(ended), ...times };
}

/** The kubelet writes the epoch, or null, for a time that it does not know. */
export function realTime(time: string | null | undefined): string | undefined {
  return time && time > '1971' ? time : undefined;
}
