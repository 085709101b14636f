import { parseTime, type Pod } from '@tiphys/core';
import { exitMessage, hasFinalPhase, isStuck, waitingMessage } from './container-states.ts';
import type { PodVerdict } from './contract.ts';
import type { Observation } from './observation.ts';
import type { Findings } from './protocol.ts';

export type Outcome = Pick<PodVerdict, 'phase' | 'message' | 'neverStarted'>;

const infrastructureReasons = new Set(['Evicted', 'NodeShutdown', 'NodeAffinity', 'UnexpectedAdmissionError']);
/** The runtime never ran the launcher, so the executor would wait for it for ever. */
const startFailures = new Set(['StartError', 'ContainerCannotRun', 'ContainerStatusUnknown']);
const signalledExitCodes = new Set([137, 143]);

/** How the step ended, or undefined while it has not. What happened to the pod goes before exit codes. */
export function outcomeOf(seen: Observation): Outcome | undefined {
  const early = misfit(seen) ?? initFailure(seen) ?? startFailure(seen) ?? pluginFailure(seen);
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

/** Deleted by force, or because its node is unreachable. No kubelet may ever report its end. */
function isAbandoned({ metadata, status }: Pod): boolean {
  if (!metadata.deletionTimestamp) return false;
  const isStranded = status?.conditions?.some(({ reason }) => reason === 'DeletionByTaintManager') ?? false;
  return isStranded || metadata.deletionGracePeriodSeconds === 0;
}

function isBeingStopped({ pod, statuses }: Observation, name: string): boolean {
  return pod.metadata.deletionTimestamp !== undefined && statuses.get(name)?.state?.running !== undefined;
}

/** A deadline, an eviction or a deletion. A command that exits 0 on SIGTERM has not done its work. */
function interference(seen: Observation): Outcome | undefined {
  const { reason, message, conditions } = seen.pod.status ?? {};
  if (reason) {
    const isRestartable = infrastructureReasons.has(reason) && !hasStarted(seen);
    return {
      phase: 'Failed',
      message: reason === 'DeadlineExceeded' ? (message ?? reason) : [reason, message].filter(Boolean).join(': '),
      ...(isRestartable && { neverStarted: { reason: 'infrastructure' } }),
    };
  }
  const disruption = conditions?.find(({ type, status }) => type === 'DisruptionTarget' && status === 'True');
  if ((!disruption && !seen.pod.metadata.deletionTimestamp) || finishedUndisturbed(seen)) return undefined;
  const cause = disruption && [disruption.reason, disruption.message].filter(Boolean).join(': ');
  return { phase: 'Error', message: cause ? `pod deleted: ${cause}` : 'pod deleted' };
}

function hasStarted({ facts, statuses }: Observation): boolean {
  return facts.mains.some((name) => {
    const { state, lastState } = statuses.get(name) ?? {};
    // After an eviction, a container that did run can be `ContainerStatusUnknown` with only a last state to show for it.
    return Boolean(state?.running ?? lastState?.terminated ?? parseTime(state?.terminated?.startedAt));
  });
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

function misfit({ report, facts: { findings: before = {} } }: Observation): Outcome | undefined {
  const found = report?.misfit;
  if (!found) return undefined;
  const folders = new Set([...(before.folders ?? []), ...(found.folders ?? [])]);
  const findings: Findings = { architecture: before.architecture ?? found.architecture, folders: [...folders] };
  const isNew = findings.architecture !== before.architecture || folders.size > (before.folders?.length ?? 0);
  return {
    phase: 'Error',
    message: report.error,
    ...(isNew && { neverStarted: { reason: 'misfit', findings: JSON.stringify(findings) } }),
  };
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
    // The launcher is built for another processor, which the executor is about to report.
    const isMisfit = seen.facts.executors.length > 0 && ended?.message?.includes('exec format error');
    if (ended && startFailures.has(ended.reason ?? '') && !isMisfit) {
      return { phase: 'Failed', message: `${name}: ${exitMessage(ended)}` };
    }
  }
  return undefined;
}

function containerFailure(seen: Observation): Outcome | undefined {
  const { mains, sidecars, executors } = seen.facts;
  const commands = mains.filter((name) => !executors.includes(name));
  // Without a record of their exits, the executor called the commands off.
  const calledOff = Boolean(seen.report?.error) && !seen.report?.exits;
  const neverRan = (name: string): boolean =>
    calledOff || ['skipped', 'fault', 'unwritable'].includes(seen.exitOf(name)?.ending ?? '');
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
    firstFailure(sidecars.filter((name) => !signalledExitCodes.has(seen.terminationOf(name)?.exitCode ?? 0)))
  );
}

function executorFailure(seen: Observation): Outcome | undefined {
  const { endedExecutor, report, facts } = seen;
  if (report?.error) return { phase: 'Error', message: report.error };
  // Argo's executor reports no error, and tells of one by its exit code.
  if (!endedExecutor || report?.exits || (report && endedExecutor.exitCode === 0)) return undefined;
  const { name, message, ...termination } = endedExecutor;
  const cause =
    termination.exitCode === 0
      ? `its termination message is ${message ? 'cut short' : 'missing'}`
      : exitMessage(message?.includes('tiphys/1') ? termination : endedExecutor);
  const hint = termination.exitCode === 0 && !facts.virtual ? ". See the container's log" : '';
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
