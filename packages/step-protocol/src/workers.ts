// What the controller and the workers of one workflow agree on. They share two kinds of WorkflowTaskSet.
//
// - The workflow's *queue* gives each warm step to one worker. Only the controller writes it, by compare-and-set.
// - Each worker has a TaskSet of its own, whose status holds its signed *report*. It writes that by compare-and-set too.
//
// A step may start once it is *marked*: by the controller, as it gives the step to an idle worker, or else by the
// worker's report. The worker can mark a step only while its own TaskSet has the generation that the queue names. So
// the controller takes back all that has not started by changing that TaskSet's spec, and needs no answer.
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { GenuineResults, own, type KubernetesObject, type WorkflowIdentity, type WorkflowTaskSet } from '@tiphys/core';
import { largestReport, type ExecutorStep, type Report } from './index.ts';

/** Holds the `WorkerSettings` as JSON. */
export const workerVariable = 'TIPHYS_WORKER';
/** Of a packed queue or report. etcd refuses an object above 1.5 MiB. */
export const largestPacked = 1_540_000;

export interface WorkerSettings {
  workflow: WorkflowIdentity;
  /** Of its pod, and of its TaskSet. */
  name: string;
  queue: string;
  /** Of its launcher. */
  architecture: string;
  signingKey?: string;
}

/** All that a worker needs to run one step. */
export interface WarmJob {
  step: ExecutorStep;
  /** The launcher's options and the command. See apps/executor/launcher/options.h. */
  launch: string[];
  script?: string;
  /** The end of the log stands in for a missing termination message. */
  fallsBackToLog?: boolean;
}

/** What stays in the queue until the step's end is stored. */
export interface StepEntry {
  /** The name that its pod would have. */
  name: string;
  attempt: string;
  /** Those that the controller reads from a step's pod. */
  annotations: Record<string, string>;
  graceSeconds: number;
}

export interface QueuedStep extends StepEntry {
  worker?: string;
  /** The generation under which the worker may mark it. Without one, it is marked. */
  generation?: number;
  isStopped?: boolean;
  /** Until it has ended. */
  job?: WarmJob;
}

export interface Queue {
  steps: QueuedStep[];
  /** The workers that are to leave. */
  dismissed: string[];
  /** A version of the workflow that holds the end of every step that has left. An older one may add no step. */
  basis?: string;
}

export interface StepRecord {
  /** In epoch milliseconds. Absent for a step that was stopped before it began. */
  startedAt?: number;
  progress?: string;
  end?: StepEnd;
}

export interface StepEnd {
  finishedAt: number;
  report: Report;
  /** What the command left as its termination message. */
  message?: string;
  /** The worker ends too, and only its pod can tell why. */
  withWorker?: boolean;
}

export interface WorkerReport {
  /** Random. A pod that is created a second time finds that the report is another's, and runs nothing. */
  process: string;
  /** By `stepKey`, for as long as the queue has the step. */
  steps: Record<string, StepRecord>;
  /** How long its latest steps took, each. */
  paceMs?: number;
  hasFailure?: boolean;
  /** It starts nothing more, so a step without a record has not run, marked or not. */
  isClosed?: boolean;
}

export type WorkerTaskSet = KubernetesObject &
  Pick<WorkflowTaskSet, 'status'> & {
    spec?: {
      queue?: string;
      writes?: number;
      recalled?: number;
      isClosed?: boolean;
      /** When the worker's pod was first seen to have ended or gone. */
      endedAt?: string;
    };
  };

export function stepKey({ name, attempt }: Pick<StepEntry, 'name' | 'attempt'>): string {
  return `${name}/${attempt}`;
}

/** One short string costs the API server a fraction of what the same fields would. */
export function pack(json: string): string {
  return json.length < 2048 ? json : deflateRawSync(json, { level: 3 }).toString('base64');
}

function unpack<T>(packed: string): T {
  if (packed.startsWith('{')) return JSON.parse(packed) as T;
  return JSON.parse(String(inflateRawSync(Buffer.from(packed, 'base64'), { maxOutputLength: 2 * largestReport }))) as T;
}

export function queueIn(taskSet: WorkerTaskSet | undefined): Queue {
  const packed = taskSet?.spec?.queue;
  return packed ? unpack<Queue>(packed) : { steps: [], dismissed: [] };
}

/** Undefined unless the worker wrote it. Steps share its account, and so its right to the status. */
export function reportIn(taskSet: WorkerTaskSet | undefined): WorkerReport | undefined {
  const name = taskSet?.metadata.name ?? '';
  const stored = own(taskSet?.status?.nodes, name);
  if (!taskSet || !stored) return undefined;
  const { message } =
    new GenuineResults().of({ metadata: taskSet.metadata, status: { nodes: { [name]: stored } } })[name] ?? {};
  return message === undefined ? undefined : unpack<WorkerReport>(message);
}
