import type { ControllerConfig, WorkflowSpec, WorkflowStatus } from '@tiphys/core';
import type { LoadedWorkflow } from '../loaded/loaded-workflow.ts';
import type { StepPodPlan, StepPodRequest, StepRuntime } from '../pod/contract.ts';
import type { Evidence } from './evidence.ts';
import type { Journal } from './journal.ts';
import type { LiveSteps } from './live-steps.ts';
import type { Outbox } from './outbox.ts';
import type { Runtime } from './runtime.ts';
import type { Scheduling } from './scheduler.ts';

/** Both count nodes, and a node of several KiB as one for each. */
export interface Chunking {
  /** The size of the smallest workflow that has chunks. */
  from: number;
  size: number;
}

/** What the controller says of itself. */
export interface ControllerSettings {
  /** The current configuration; it may change while a workflow runs. */
  config(): ControllerConfig;
  runtime: StepRuntime;
  /** For pods that no kubelet will run. By default `buildStepPod`. */
  buildPod?: (request: StepPodRequest) => StepPodPlan;
  controllerNamespace: string;
  /** The one namespace that the controller manages, if it does not manage all. */
  managedNamespace?: string;
  /** When nodes move into chunks. By default `usualChunking`; a test may make them smaller, and a preview has none. */
  chunking?: Chunking | 'never';
  /** Shared by the workflows of one controller. */
  liveSteps?: LiveSteps;
  /** Must give the same answer for the same ID. Without it nothing is traced. */
  isTraced?: (traceId: string) => boolean;
  /** Spec fields that a submitter may set in spite of `workflowRestrictions`. */
  openFields?: readonly string[];
}

type Observed<T> = T extends Evidence<infer Value> ? Omit<Evidence<Value>, 'set'> : never;
type Shared =
  | 'workflow'
  | 'metadata'
  | 'identity'
  | 'number'
  | 'repair'
  | 'superseded'
  | 'now'
  | 'isCompleted'
  | 'nodes'
  | 'setStatus';

/**
 * The runtime and the loaded workflow, as a process sees them. It cannot step the scheduler, take effects, mark anything
 * as stored, make up evidence or edit the spec.
 */
export interface RunView extends Readonly<Pick<Runtime, Shared>> {
  readonly settings: ControllerSettings;
  readonly config: ControllerConfig;
  readonly loaded: LoadedWorkflow;
  readonly spec: Readonly<WorkflowSpec>;
  readonly status: Readonly<WorkflowStatus>;
  readonly scheduler: Scheduling;
  readonly journal: Omit<Journal, 'markSaved'>;
  readonly outbox: Omit<Outbox, 'take' | 'receive'>;
  readonly pods: Observed<Runtime['pods']>;
  readonly taskResults: Observed<Runtime['taskResults']>;
  readonly tasks: Observed<Runtime['tasks']>;
}
