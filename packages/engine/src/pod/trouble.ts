import type { Pod } from '@tiphys/core';
import { exitMessage, hasStarted, isStuck, statusesOf, waitingMessage, type Termination } from './container-states.ts';
import { factsOf } from './facts.ts';

const signalledExitCodes = new Set([137, 143]);

/** Why the scheduler or the kubelet has not started the pod, if either says. */
export function pendingCause(pod: Pod): string | undefined {
  const unscheduled = pod.status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  const unplaced = unscheduled && [unscheduled.reason, unscheduled.message].filter(Boolean).join(': ');
  return waitingMessage([...statusesOf(pod).values()].find(isStuck)) ?? unplaced;
}

/** Whether a sidecar that ended with this code failed by itself. */
export function isSidecarFailure(exitCode = 0): boolean {
  return exitCode !== 0 && !signalledExitCodes.has(exitCode);
}

/** The same for a whole termination, which also tells a kill for memory from a stop. */
export function hasCrashed(ended: Termination): boolean {
  return isSidecarFailure(ended.exitCode) || ended.reason === 'OOMKilled';
}

/** The message of a step that failed or was cut off, with what its pod shows as the likely cause. */
export function withTrouble(message: string, pod: Pod): string {
  const trouble = troubleOf(pod);
  return trouble && !message.includes(trouble.detail) ? `${message}. ${trouble.lead}${trouble.detail}` : message;
}

function troubleOf(pod: Pod): { lead: string; detail: string } | undefined {
  const { mains, sidecars } = factsOf(pod);
  const statuses = statusesOf(pod);
  if (!mains.some((name) => hasStarted(statuses.get(name)))) {
    const init = pod.spec?.initContainers?.find(
      ({ name, restartPolicy }) => !restartPolicy && statuses.get(name)?.state?.running,
    );
    const detail = pendingCause(pod) ?? (init && `the init container "${init.name}" was still running`);
    return detail ? { lead: 'The step never started: ', detail } : undefined;
  }
  for (const name of sidecars) {
    const status = statuses.get(name);
    const ended = status?.state?.terminated;
    const cause = ended && hasCrashed(ended) ? exitMessage(ended) : isStuck(status) && waitingMessage(status);
    if (cause) return { lead: 'A sidecar failed: ', detail: `${name}: ${cause}` };
  }
  return undefined;
}
