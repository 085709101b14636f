import type {
  Chunk,
  ConfigMap,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  Workflow,
  WorkflowPhase,
  WorkflowTaskResult,
  WorkflowTemplate,
} from '@tiphys/core';
import type { TaskEntry, TaskRequest } from '../agent/contract.ts';
import type { EntrypointQuery, ImageEntrypoint, StepPod, WorkerPlan } from '../pod/contract.ts';
import type { Lock } from '../sharing/locks.ts';
import type { MetricFault, MetricSample, Span } from '../telemetry/contract.ts';
import type { Order } from './scheduler.ts';

/** One object in the workflow's namespace. An effect on it does nothing if the name now belongs to another. */
interface ExactObject {
  name: string;
  uid: string;
}

export interface ConfigMapNeed {
  key: string | undefined;
  as: 'parameter' | 'limit' | 'repository';
}

export interface WorkflowEvent {
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  annotations?: Record<string, string>;
}

/** A step's pod has vanished, or was failed by its node and is made again. */
export type PodLoss = { kind: 'missing'; nodePhase: string; ageMs: number } | { kind: 'restarted'; message: string };

/** All that the engine can ask of the cluster. Reads bypass every cache, and every write may be repeated. */
export interface Effects {
  /** `needs` says what the step cannot do without, for a driver that would rather make that up than fail. */
  getConfigMap(input: { namespace: string; name: string; needs?: ConfigMapNeed }): ConfigMap | undefined;
  getTemplate(input: { name: string; clusterScope: boolean }): WorkflowTemplate | undefined;
  getEntrypoint(input: { query: EntrypointQuery }): ImageEntrypoint;
  /** The latest workflow of the namespace that succeeded and has this label. */
  getBaseline(input: { label: string; value: string }): Workflow | undefined;
  /** Whether that workflow of the namespace exists, and is not being deleted. */
  hasWorkflow(input: ExactObject): boolean;

  /** With `withdrawsCreate`, a create of that pod is not sent if it is still in line. `attempt` is the one that is expected. */
  getPod(input: { name: string; withdrawsCreate?: true; attempt?: string }): Pod | undefined;
  /** The workflow's step pods, by their label. Those that are complete are not watched. */
  listPods(input: { completed: boolean }): Pod[];
  /** Gives the pod that has the name afterwards, which may be an older one. */
  createPod(input: StepPod): Pod | undefined;
  /** Lowers the pod's deadline, which ends it and keeps its logs. */
  expirePod(input: ExactObject): void;
  deletePod(input: ExactObject & { gracePeriodSeconds?: number }): void;
  /** Removes the pod's finalizer and sets its `completed` label. With `wasGranted`, no earlier engine has asked for the pod. */
  releasePod(input: ExactObject & { completed: boolean; wasGranted?: boolean }): void;

  /** Copies the end of the pod's log into a ConfigMap of that name, unless there is one. */
  keepLog(input: { pod: string; containers: readonly string[]; name: string }): void;

  getTaskResult(input: { name: string }): WorkflowTaskResult | undefined;
  deleteTaskResult(input: ExactObject & { resourceVersion?: string }): void;

  assignTask(input: { request: TaskRequest }): void;
  dropTask(input: { nodeId: string; attempt: string }): void;
  /** Workers leave too. Tasks of a later attempt stay: they show that the workflow has been retried meanwhile. */
  dismissAgents(input: { attempt: string; phase?: WorkflowPhase }): void;

  /** A step will soon want such a worker. */
  expectWorker(input: { worker: WorkerPlan }): void;
  /** Has idle workers leave soon. With `until` they leave at once, and the reply comes when that holds or is overdue. */
  restWorkers(input: { until?: 'logsReadable' | 'ended' }): void;
  /** Deletes the workers of earlier runs that pod GC would have, had those succeeded. */
  collectWorkers(input: Record<never, never>): void;

  /** Gives the claim that has the name afterwards, which may be an older one. */
  createClaim(input: { claim: PersistentVolumeClaim }): PersistentVolumeClaim | undefined;
  /** Does nothing unless the claim is this workflow's. */
  deleteClaim(input: { name: string }): void;
  createBudget(input: { budget: PodDisruptionBudget }): void;
  deleteBudget(input: { name: string }): void;
  /** Gives the number of unexpired entries that were dropped to make room. */
  saveMemo(input: { namespace: string; name: string; key: string; entry: string }): number;

  /** Gives the chunk's key. */
  saveChunk(input: { number: number; chunk: Chunk }): string;
  /** Only a driver without a database gives none. */
  getChunk(input: { key: string }): Chunk | undefined;

  /** Done once the controller's and the namespace's limits let the workflow run. */
  admit(input: { priority: number }): void;
  /** Done once the holder has all the locks. */
  acquireLocks(input: { holder: string; locks: readonly Lock[]; priority: number; order: Order }): void;
  releaseLocks(input: { holder: string }): void;

  recordEvent(input: { event: WorkflowEvent }): void;
  /** Gauges that rise by one each second from their value, until their source has ended or the engine is dropped. */
  startGauges(input: { source: string; samples: readonly MetricSample[] }): MetricFault[];
  /** Unlike other writes, this one is never repeated. */
  recordMetrics(input: { ended: readonly { source: string; samples: readonly MetricSample[] }[] }): MetricFault[];
  recordPodLoss(input: PodLoss): void;
  recordSpans(input: { spans: readonly Span[] }): void;
}

export type EffectKind = keyof Effects;

/**
 * What must be stored before an effect leaves the outbox. A new effect does not compile until it says.
 * - `decisions`: it acts on the cluster, so it must not rest on what a crash could take back.
 * - `status`: it tells others of a change, or gives up what an older status still counts on.
 */
export const storedBefore = {
  getConfigMap: 'nothing',
  getTemplate: 'nothing',
  getEntrypoint: 'nothing',
  getBaseline: 'nothing',
  hasWorkflow: 'nothing',
  getPod: 'nothing',
  listPods: 'nothing',
  getTaskResult: 'nothing',
  admit: 'nothing',
  acquireLocks: 'nothing',
  saveMemo: 'nothing',
  getChunk: 'nothing',
  // A chunk that no stored status names is never read.
  saveChunk: 'nothing',
  startGauges: 'nothing',
  recordPodLoss: 'nothing',
  // A worker without a step does nothing.
  expectWorker: 'nothing',
  restWorkers: 'nothing',
  // Their senders hold these back, to send many as one.
  recordMetrics: 'nothing',
  recordSpans: 'nothing',
  createPod: 'decisions',
  expirePod: 'decisions',
  keepLog: 'decisions',
  deletePod: 'decisions',
  releasePod: 'decisions',
  deleteTaskResult: 'decisions',
  assignTask: 'decisions',
  dropTask: 'decisions',
  createClaim: 'decisions',
  createBudget: 'decisions',
  deleteClaim: 'status',
  deleteBudget: 'status',
  collectWorkers: 'status',
  dismissAgents: 'status',
  releaseLocks: 'status',
  recordEvent: 'status',
} as const satisfies Record<EffectKind, 'nothing' | 'decisions' | 'status'>;

export type EffectAfter<What> = { [K in EffectKind]: (typeof storedBefore)[K] extends What ? K : never }[EffectKind];

export type InputOf<K extends EffectKind> = Parameters<Effects[K]>[0];
export type ResultOf<K extends EffectKind> = ReturnType<Effects[K]>;

/** The engine expects a `done` or `failed` observation for each effect that has an `id`. */
export type Effect = { [K in EffectKind]: { kind: K; input: InputOf<K>; id?: number } }[EffectKind];

export type Observation =
  | { kind: 'pod'; name: string; pod: Pod | undefined }
  | { kind: 'taskResult'; nodeId: string; result: WorkflowTaskResult | undefined }
  | { kind: 'task'; nodeId: string; entry: TaskEntry | undefined }
  | { kind: 'agentPod' }
  | { kind: 'saved'; revision: number }
  | { kind: 'done'; id: number; result: unknown }
  | { kind: 'failed'; id: number; message: string; transient: boolean };
