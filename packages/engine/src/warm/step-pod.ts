// The pod that stands for a warm step, with the status that a kubelet would have given a pod of its own.
import {
  annotations,
  formatTime,
  labels,
  ownedByWorkflow,
  parseTime,
  type ContainerStatus,
  type Pod,
  type PodStatus,
  type WorkflowIdentity,
} from '@tiphys/core';
import { faultExitCode, frame, type Report } from '@tiphys/step-protocol';
import { stepKey, type StepEnd, type StepEntry, type StepRecord } from '@tiphys/step-protocol/workers';
import { exitMessage, statusesOf, type Termination } from '../pod/container-states.ts';
import { readFrame } from '../pod/report.ts';
import { loweredDeadlineSeconds } from '../pod/stop.ts';
import type { Place } from './place.ts';
import { hasWorkerEnded } from './worker.ts';

export interface StepState {
  entry: StepEntry;
  place: Place;
  record?: StepRecord;
  /** When it was first seen to have started, for as long as there is no record. */
  markedAt?: number;
  /** The pod of its worker. */
  worker?: Pod;
  isStopped?: boolean;
  /** While it waits: the status of a worker that is starting or, with a final phase, of one that could not. */
  status?: PodStatus;
  /** The controller lacks its job, and the engine must create it again to supply that. */
  lacksJob?: boolean;
}

export const jobGate = 'workflows.argoproj.io/job';
const expired = {
  reason: 'DeadlineExceeded',
  message: 'Pod was active on the node longer than the specified deadline',
};

export function stepPodOf(workflow: WorkflowIdentity, state: StepState): Pod {
  const { entry, place, record, worker, isStopped, lacksJob } = state;
  const { end } = record ?? {};
  const endsWithWorker = place === 'lost' || end?.withWorker === true;
  const { deletionTimestamp, deletionGracePeriodSeconds } = worker?.metadata ?? {};
  const containers = worker?.spec?.containers.filter(({ name }) => name === 'wait' || name === 'main');
  return {
    metadata: {
      name: entry.name,
      namespace: workflow.namespace,
      uid: `${workflow.uid}/${stepKey(entry)}`,
      labels: { [labels.workflow]: workflow.name, [labels.completed]: 'false' },
      annotations: { ...entry.annotations, [annotations.attempt]: entry.attempt },
      ownerReferences: [ownedByWorkflow(workflow)],
      ...(deletionTimestamp &&
        (endsWithWorker || place === 'started') && { deletionTimestamp, deletionGracePeriodSeconds }),
    },
    spec: {
      containers: containers ?? [{ name: 'wait' }, { name: 'main' }],
      terminationGracePeriodSeconds: entry.graceSeconds,
      ...(place !== 'waiting' && { nodeName: worker?.spec?.nodeName ?? 'unknown' }),
      ...(isStopped && { activeDeadlineSeconds: loweredDeadlineSeconds }),
      ...(lacksJob && { schedulingGates: [{ name: jobGate }] }),
    },
    status: statusOf(state, endsWithWorker),
  };
}

function statusOf(
  { place, record, markedAt = 0, worker, isStopped, status }: StepState,
  endsWithWorker: boolean,
): PodStatus {
  if (place === 'waiting' && isStopped) return { phase: 'Failed', ...expired };
  if (place === 'waiting' || place === 'queued') return status ?? { phase: 'Pending' };

  const startedAt = formatTime(record?.startedAt ?? markedAt);
  const common = { startTime: startedAt, podIP: worker?.status?.podIP };
  const { end } = record ?? {};
  // A worker that is deleted by force may never be seen to end.
  const isUnseen = worker?.metadata.deletionGracePeriodSeconds === 0;
  if (end && !endsWithWorker) {
    const wasStopped = isStopped && end.report.exits?.every(({ ending }) => ending === 'ran') !== true;
    return { ...common, ...ended(terminationsOf(end, startedAt)), ...(wasStopped && { phase: 'Failed', ...expired }) };
  }
  if (!endsWithWorker || !worker || !(hasWorkerEnded(worker) || (end && isUnseen))) {
    const running = ['wait', 'main'].map((name) => containerStatus(name, { running: { startedAt } }));
    const conditions = worker?.metadata.deletionTimestamp && worker.status?.conditions;
    return { ...common, phase: 'Running', containerStatuses: running, ...(conditions && { conditions }) };
  }

  const { reason, message, conditions } = worker.status ?? {};
  // A step that was cut short must not seem to have ended before that.
  const finishedAt = Math.max(
    end?.finishedAt ?? 0,
    parseTime(statusesOf(worker).get('main')?.state?.terminated?.finishedAt) ?? 0,
  );
  const own = end ? terminationsOf({ ...end, finishedAt }, startedAt) : lostTerminations(worker, startedAt);
  if (statusesOf(worker).get('main')?.state?.terminated?.reason === 'OOMKilled') own.main.reason = 'OOMKilled';
  return { ...common, ...ended(own), ...(reason && { phase: 'Failed', reason, message }), conditions };
}

type Terminations = Record<'main' | 'wait', Termination>;

function terminationsOf({ report, finishedAt: at, message }: StepEnd, startedAt: string): Terminations {
  const times = { startedAt, finishedAt: formatTime(at) };
  const { code: exitCode = faultExitCode } = report.exits?.[0] ?? {};
  return {
    main: { ...times, exitCode, reason: exitCode ? 'Error' : 'Completed', message },
    wait: reporting(report, times),
  };
}

/** The worker's own exit codes say nothing of the step, but for a kill. Nor does the end of its log. */
function lostTerminations(worker: Pod, startedAt: string): Terminations {
  const [main, executor] = ['main', 'wait'].map((name) => statusesOf(worker).get(name)?.state?.terminated);
  const times = { startedAt, finishedAt: main?.finishedAt };
  const cause = executor ? exitMessage({ ...executor, message: undefined }) : 'its end was not seen';
  const error =
    readFrame(executor?.message)?.error ?? `wait: the executor ended without reporting the step's outputs: ${cause}`;
  const exits = main?.reason === 'OOMKilled' ? [{ container: 'main', code: 137, ending: 'lost' } as const] : undefined;
  return { main: { ...times, exitCode: 137, reason: 'Error' }, wait: reporting({ error, exits }, times) };
}

function reporting(report: Report, times: Partial<Termination>): Termination {
  return { ...times, exitCode: report.error ? faultExitCode : 0, message: frame('json', JSON.stringify(report)) };
}

function ended({ main, wait }: Terminations): PodStatus {
  return {
    phase: main.exitCode || wait.exitCode ? 'Failed' : 'Succeeded',
    containerStatuses: [containerStatus('wait', { terminated: wait }), containerStatus('main', { terminated: main })],
  };
}

function containerStatus(name: string, state: ContainerStatus['state']): ContainerStatus {
  return { name, state, ready: state?.running !== undefined } as ContainerStatus;
}
