import { annotations, type Outputs, type Pod, type WorkflowTaskResult } from '@tiphys/core';
import { isStuck, memberVerdict, realTime, statusesOf, waitingMessage } from './container-states.ts';
import type { ContainerVerdict, PodVerdict } from './contract.ts';
import { factsOf } from './facts.ts';
import { Observation } from './observation.ts';
import { outcomeOf, type Outcome } from './outcome.ts';
import { withoutUnset } from './pod-settings.ts';
import { validProgress } from './protocol.ts';
import { resourcesDuration } from './resource-duration.ts';

const noTaskResult =
  "the executor ended, but there is no WorkflowTaskResult with the step's outputs. The step's service account needs " +
  'the rights to create and patch workflowtaskresults.argoproj.io; the log of the executor says more.';

/** What a pod says about its step. The first finished verdict is the true one: a pod's status can change after it. */
export function assessPod(pod: Pod, taskResult: WorkflowTaskResult | undefined): PodVerdict {
  const seen = new Observation(pod, taskResult);
  const outcome = outcomeOf(seen);
  const progress = [seen.report?.progress, taskResult?.progress, pod.metadata.annotations?.[annotations.progress]];
  const common = {
    podIP: pod.status?.podIP,
    hostNodeName: pod.spec?.nodeName,
    progress: progress.map(validProgress).find(Boolean),
  };
  if (outcome && seen.lacksTaskResult && !pod.status?.reason) {
    const message = pod.metadata.deletionTimestamp ? 'pod deleted' : noTaskResult;
    return withoutUnset({ ...common, phase: 'Running', awaitsTaskResult: true, message });
  }
  const verdict = withoutUnset({ ...common, ...(outcome ? finished(seen, outcome) : unfinished(seen)) });
  return seen.facts.containerSet ? { ...verdict, containers: members(seen, outcome) } : verdict;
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
    const unscheduled = pod.status?.conditions?.find(
      ({ type, status }) => type === 'PodScheduled' && status === 'False',
    );
    const message = unscheduled && [unscheduled.reason, unscheduled.message].filter(Boolean).join(': ');
    return { phase: 'Pending', message: waitingMessage(stuck) ?? message };
  }
  const isReady = facts.daemon && pod.status?.podIP && own.every((name) => statuses.get(name)?.ready);
  return { phase: 'Running', ...(isReady && { daemoned: true }) };
}

function finished(seen: Observation, outcome: Outcome): PodVerdict {
  const ends = [...seen.statuses.keys()].flatMap((name) => realTime(seen.terminationOf(name)?.finishedAt) ?? []);
  return {
    ...outcome,
    finishedAt: ends.sort().at(-1),
    outputs: outputsOf(seen),
    resourcesDuration: resourcesDuration(seen.pod),
  };
}

function outputsOf(seen: Observation): Outputs {
  const exitCode = seen.terminationOf('main')?.exitCode;
  return {
    ...(seen.report?.outputs ?? seen.facts.outputs),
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
