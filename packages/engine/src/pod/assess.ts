import { annotations, resultLeftOutNote, type Outputs, type Pod, type WorkflowTaskResult } from '@tiphys/core';
import { validProgress } from '@tiphys/step-protocol';
import { hasStarted, isStuck, memberVerdict, realTime, statusesOf } from './container-states.ts';
import type { ContainerVerdict, PodVerdict } from './contract.ts';
import { factsOf } from './facts.ts';
import { Observation } from './observation.ts';
import { outcomeOf, type Outcome } from './outcome.ts';
import { withoutUnset } from './pod-settings.ts';
import { resourcesDuration } from './resource-duration.ts';
import { pendingCause, withTrouble } from './trouble.ts';

const noTaskResult =
  "the executor ended, but there is no WorkflowTaskResult with the step's outputs. The step's service account needs " +
  'the rights to create and patch workflowtaskresults.argoproj.io; the log of the executor says more.';
const unsavedNote = 'Not saved: ';
const namedOutputs = 20;

/** What a pod says about its step. The first finished verdict is the true one: a pod's status can change after it. */
export function assessPod(pod: Pod, taskResult: WorkflowTaskResult | undefined): PodVerdict {
  const seen = new Observation(pod, taskResult);
  const outcome = endOf(seen);
  const progress = [seen.latest?.progress, pod.metadata.annotations?.[annotations.progress]];
  const common = {
    podIP: pod.status?.podIP,
    hostNodeName: pod.spec?.nodeName,
    progress: progress.map(validProgress).find(Boolean),
  };
  const verdict = withoutUnset({ ...common, ...(outcome ? finished(seen, outcome) : unfinished(seen)) });
  return seen.facts.containerSet ? { ...verdict, containers: members(seen, outcome) } : verdict;
}

/** A step's message, with the outputs that it lost in place of any earlier list of them. */
export function withUnsaved(message: string | undefined, unsaved: readonly string[] = []): string | undefined {
  const [cause] = message?.split(`. ${unsavedNote}`) ?? [];
  const unnamed = unsaved.filter((name) => !cause?.startsWith(`${name}:`));
  if (unnamed.length === 0) return cause;
  const others = unnamed.length > namedOutputs ? ` and ${unnamed.length - namedOutputs} more` : '';
  const list = `${unsavedNote}${unnamed.slice(0, namedOutputs).join(', ')}${others}`;
  return cause ? `${cause.replace(/\.$/, '')}. ${list}` : list;
}

/** Exit codes cannot stand in for a report that is missing. */
function endOf(seen: Observation): Outcome | undefined {
  const outcome = outcomeOf(seen);
  const { metadata, status } = seen.pod;
  if (!outcome || !seen.lacksTaskResult || seen.report || status?.reason) return outcome;
  return { phase: 'Error', message: metadata.deletionTimestamp ? 'pod deleted' : noTaskResult };
}

/**
 * The verdict on a pod that something happened to, had that come only after its containers' end. Their times cannot
 * always tell, and a command may exit 0 on SIGTERM. It is undefined unless the step would then have succeeded.
 */
export function successIfUndisturbed(pod: Pod, taskResult: WorkflowTaskResult | undefined): PodVerdict | undefined {
  const { containerStatuses, initContainerStatuses, podIP } = pod.status ?? {};
  const metadata = { ...pod.metadata, deletionTimestamp: undefined };
  const status = { containerStatuses, initContainerStatuses, podIP, phase: 'Succeeded' };
  const verdict = assessPod({ ...pod, metadata, status }, taskResult);
  const hasRun = factsOf(pod).mains.every((name) => statusesOf(pod).get(name)?.state?.terminated);
  return hasRun && verdict.phase === 'Succeeded' ? verdict : undefined;
}

function unfinished({ pod, facts, statuses }: Observation): PodVerdict {
  const own = [...facts.mains, ...facts.sidecars];
  const stuck = [...statuses.values()].find(isStuck);
  const hasBegun = facts.mains.some(
    (name) => statuses.get(name)?.state?.running ?? statuses.get(name)?.state?.terminated,
  );
  if (!hasBegun || (stuck && pod.status?.phase === 'Pending')) {
    return { phase: 'Pending', message: pendingCause(pod) };
  }
  const isReady = facts.daemon && pod.status?.podIP && own.every((name) => statuses.get(name)?.ready);
  return { phase: 'Running', ...(isReady && { daemoned: true }) };
}

function finished(seen: Observation, outcome: Outcome): PodVerdict {
  const ends = [...seen.statuses.keys()].flatMap((name) => realTime(seen.terminationOf(name)?.finishedAt) ?? []);
  const unsaved = unsavedBy(seen);
  const { resultLeftOut } = seen.report ?? {};
  const note = resultLeftOut && `${resultLeftOutNote}${resultLeftOut}`;
  const cause =
    outcome.phase === 'Failed' && outcome.message ? withTrouble(outcome.message, seen.pod) : outcome.message;
  const message = unsaved ? withUnsaved(cause, unsaved) : cause;
  return {
    ...outcome,
    message: note ? [message, note].filter(Boolean).join('; ') : message,
    unsaved,
    awaitsTaskResult: seen.lacksTaskResult || undefined,
    finishedAt: ends.sort().at(-1),
    outputs: outputsOf(seen),
    resourcesDuration: resourcesDuration(seen.pod),
  };
}

function unsavedBy({ facts, statuses, latest }: Observation): string[] | undefined {
  if (!facts.mains.some((name) => hasStarted(statuses.get(name)))) return undefined;
  return facts.saves && !latest ? ["the step's outputs"] : latest?.unsaved;
}

function outputsOf(seen: Observation): Outputs {
  const exitCode = seen.terminationOf('main')?.exitCode ?? seen.exitOf('main')?.code;
  return {
    ...(seen.latest?.outputs ?? seen.facts.outputs),
    ...(exitCode !== undefined && { exitCode: String(exitCode) }),
  };
}

function members(seen: Observation, outcome: Outcome | undefined): Map<string, ContainerVerdict> {
  const { pod, facts, statuses } = seen;
  // Their exit codes cannot be trusted until the step's verdict is in.
  const isInDoubt = !outcome && Boolean(facts.virtual ?? pod.status?.reason ?? pod.metadata.deletionTimestamp);
  return new Map(
    facts.mains.map((name): [string, ContainerVerdict] => {
      const ended = seen.terminationOf(name);
      if (ended && isInDoubt) return [name, { phase: 'Running' }];
      if (outcome && !ended) return [name, { phase: outcome.phase, message: outcome.message }];
      return [name, withoutUnset(memberVerdict(statuses.get(name), ended))];
    }),
  );
}
