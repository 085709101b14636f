import { parseTime, type Pod } from '@tiphys/core';
import { artifactPluginPrefix } from '@tiphys/step-protocol';
import { hasReportedWell } from '../from-argo/pods.ts';
import { exitMessage, hasFinalPhase, hasStarted, isStuck, waitingMessage, writeOffOf } from './container-states.ts';
import type { PodVerdict } from './contract.ts';
import type { Observation } from './observation.ts';
import { failedToStart, refusalOf } from './start-trouble.ts';
import { hasCrashed, isSidecarFailure } from './trouble.ts';

export type Outcome = Pick<PodVerdict, 'phase' | 'message' | 'neverStarted'>;

const infrastructureReasons = new Set(['Evicted', 'NodeShutdown', 'NodeAffinity', 'UnexpectedAdmissionError']);

/** How the step ended, or undefined while it has not. What happened to the pod goes before exit codes. */
export function outcomeOf(seen: Observation): Outcome | undefined {
  const early = misfit(seen) ?? initFailure(seen) ?? startFailure(seen) ?? pluginFailure(seen) ?? refusal(seen);
  if (!early && !hasEnded(seen)) return undefined;
  return interference(seen) ?? early ?? containerFailure(seen) ?? podFailure(seen) ?? { phase: 'Succeeded' };
}

function hasEnded(seen: Observation): boolean {
  const { pod, facts, statuses, report, endedExecutor } = seen;
  if (hasFinalPhase(pod) || isAbandoned(pod)) return true;
  const hasTerminated = (name: string): boolean => seen.terminationOf(name) !== undefined;
  if (endedExecutor && (!report || report.error)) {
    // Launchers that the executor did not see end may be waiting for it. The pod is stopped after the verdict.
    return facts.mains.every((name) => hasTerminated(name) || (!seen.exitOf(name) && !isBeingStopped(seen, name)));
  }
  // The final phase is on its way, and on a virtual node it is more to be trusted than exit codes.
  if (facts.virtual && pod.spec?.containers.every(({ name }) => hasTerminated(name))) return false;
  return (
    [...facts.mains, ...facts.executors].every(hasTerminated) &&
    [...facts.sidecars, ...facts.plugins].every((name) => hasTerminated(name) || isStuck(statuses.get(name)))
  );
}

/** Deleted unbound, by force or for a taint. No kubelet may ever report its end, though its containers may still run. */
function isAbandoned({ metadata, spec, status }: Pod): boolean {
  if (!metadata.deletionTimestamp) return false;
  // A deleted pod is never given a node.
  if (!spec?.nodeName && !status?.containerStatuses?.length) return true;
  const isStranded = status?.conditions?.some(({ reason }) => reason === 'DeletionByTaintManager') ?? false;
  return isStranded || metadata.deletionGracePeriodSeconds === 0;
}

function isBeingStopped({ pod, statuses }: Observation, name: string): boolean {
  return pod.metadata.deletionTimestamp !== undefined && statuses.get(name)?.state?.running !== undefined;
}

/** A deadline, an eviction or a deletion. A command that exits 0 on SIGTERM has not done its work. */
function interference(seen: Observation): Outcome | undefined {
  const { reason, message: detail, conditions } = seen.pod.status ?? {};
  if (reason) {
    const isRestartable =
      infrastructureReasons.has(reason) && !seen.facts.mains.some((name) => hasStarted(seen.statuses.get(name)));
    return {
      phase: 'Failed',
      message: reason === 'DeadlineExceeded' ? (detail ?? reason) : [reason, detail].filter(Boolean).join(': '),
      ...(isRestartable && { neverStarted: { reason: 'infrastructure' } }),
    };
  }
  const disruption = conditions?.find(({ type, status }) => type === 'DisruptionTarget' && status === 'True');
  if ((!disruption && !seen.pod.metadata.deletionTimestamp) || finishedUndisturbed(seen)) return undefined;
  const cause = disruption && [disruption.reason, disruption.message].filter(Boolean).join(': ');
  const message = cause ? `pod deleted: ${cause}` : 'pod deleted';
  return { phase: 'Error', message, ...(wasDeletedUnstarted(seen) && { neverStarted: { reason: 'deleted' } }) };
}

/** Only the kubelet's last word can show that. The status of a pod whose node is gone may be out of date. */
function wasDeletedUnstarted({ pod, statuses }: Observation): boolean {
  if (!pod.metadata.deletionTimestamp || [...statuses.values()].some(hasStarted)) return false;
  return !pod.spec?.nodeName || (hasFinalPhase(pod) && !writeOffOf(pod));
}

/** A pod that was deleted only after its work was done keeps its result, where that can be shown. */
function finishedUndisturbed(seen: Observation): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = seen.pod.metadata;
  const { mains, executors } = seen.facts;
  if (seen.report && !seen.report.error && mains.every((name) => seen.exitOf(name)?.ending === 'ran')) return true;
  // The kubelet's own, last deletion has no grace period, and moves the timestamp to after the containers' end.
  if (deletionGracePeriodSeconds === 0) return false;
  const deletedAt = (parseTime(deletionTimestamp) ?? 0) - deletionGracePeriodSeconds * 1000;
  return [...mains, ...executors].every(
    (name) => (parseTime(seen.terminationOf(name)?.finishedAt) || Infinity) < deletedAt,
  );
}

function misfit({ report, facts }: Observation): Outcome | undefined {
  if (!report?.misfit) return undefined;
  const neverStarted = { reason: 'misfit', ...report.misfit } as const;
  return { phase: 'Error', message: report.error, ...(!facts.isRefitted && { neverStarted }) };
}

function initFailure(seen: Observation): Outcome | undefined {
  for (const { name, restartPolicy } of seen.pod.spec?.initContainers ?? []) {
    const ended = seen.terminationOf(name);
    if (!ended?.exitCode || restartPolicy === 'Always') continue;
    return executorFailure(seen) ?? { phase: 'Error', message: `${name}: ${exitMessage(ended)}` };
  }
  return undefined;
}

function startFailure(seen: Observation): Outcome | undefined {
  for (const name of [...seen.facts.mains, ...seen.facts.sidecars]) {
    const ended = seen.terminationOf(name);
    if (ended && failedToStart(ended, seen.facts.executors.length > 0)) {
      return { phase: 'Failed', message: `${name}: ${exitMessage(ended)}` };
    }
  }
  return undefined;
}

function refusal({ pod }: Observation): Outcome | undefined {
  const message = refusalOf(pod);
  return message === undefined ? undefined : { phase: 'Error', message };
}

function containerFailure(seen: Observation): Outcome | undefined {
  const { mains, sidecars, executors } = seen.facts;
  const commands = mains.filter((name) => !executors.includes(name));
  // Without a record of their exits, the executor called the commands off.
  const calledOff = Boolean(seen.report?.error) && !seen.report?.exits;
  const neverRan = (name: string): boolean =>
    calledOff || ['skipped', 'fault'].includes(seen.exitOf(name)?.ending ?? '');
  const firstFailure = (names: string[]): Outcome | undefined => {
    const [failure] = names.flatMap((name): Outcome[] => {
      const ended = seen.terminationOf(name);
      return ended?.exitCode ? [{ phase: 'Failed', message: `${name}: ${exitMessage(ended)}` }] : [];
    });
    return failure;
  };
  return (
    firstFailure(commands.filter((name) => !neverRan(name))) ??
    executorFailure(seen) ??
    firstFailure(commands) ??
    firstFailure(sidecars.filter((name) => isSidecarFailure(seen.terminationOf(name)?.exitCode)))
  );
}

function executorFailure(seen: Observation): Outcome | undefined {
  const { endedExecutor, report, facts } = seen;
  if (report?.error) return { phase: 'Error', message: report.error };
  if (!endedExecutor || report?.exits || hasReportedWell(report, endedExecutor.exitCode)) return undefined;
  const { name, message, ...termination } = endedExecutor;
  const cause =
    termination.exitCode === 0
      ? `its termination message is ${message ? 'cut short' : 'missing'}`
      : exitMessage(message?.includes('tiphys/1') ? termination : endedExecutor);
  const count = seen.statuses.size;
  const advice = message
    ? `. The kubelet shares 12 KiB among the pod's ${count} containers, so let the step's account create and patch workflowtaskresults`
    : ". See the container's log";
  const hint = termination.exitCode === 0 && !facts.virtual ? advice : '';
  return {
    phase: 'Error',
    message: `${name}: the executor ended without reporting the step's outputs: ${cause}${hint}`,
  };
}

/** The executor would find out only when its wait for the plugin's socket is over, and not why. */
function pluginFailure(seen: Observation): Outcome | undefined {
  if (seen.report && !seen.report.error) return undefined;
  for (const name of seen.facts.plugins) {
    const ended = seen.terminationOf(name);
    if (ended?.exitCode) return { phase: 'Error', message: `${name}: ${exitMessage(ended)}` };
  }
  // The kubelet starts those beside the init container again and again, and signals them when the pod is done.
  for (const { name, state, lastState } of seen.pod.status?.initContainerStatuses ?? []) {
    const ended = name.startsWith(artifactPluginPrefix) ? (lastState?.terminated ?? state?.terminated) : undefined;
    if (ended && hasCrashed(ended)) return { phase: 'Error', message: `${name}: ${exitMessage(ended)}` };
  }
  return undefined;
}

/** The pod is over, though not every container of the step ran, or its node says that it failed and not why. */
function podFailure(seen: Observation): Outcome | undefined {
  const { pod, facts, statuses, report } = seen;
  const unfinished = [...facts.mains, ...facts.executors].find((name) => !seen.terminationOf(name));
  if (unfinished !== undefined && (pod.status?.phase === 'Failed' || facts.executors.length > 0)) {
    const cause = pod.status?.message ?? waitingMessage(statuses.get(unfinished)) ?? 'no reason was given';
    return { phase: 'Error', message: `Pod failed before ${unfinished} container starts due to ${cause}` };
  }
  const hasOtherCause = [...statuses.keys()].some((name) => seen.terminationOf(name)?.exitCode);
  if (pod.status?.phase !== 'Failed' || report || hasOtherCause) return undefined;
  return { phase: 'Failed', message: pod.status.message ?? 'the pod failed, and its node gave no reason' };
}
