import type {
  ArtifactLocation,
  ConfigMap,
  ControllerConfig,
  KeySelector,
  NodePhase,
  Outputs,
  Pod,
  Template,
  Volume,
  WorkflowIdentity,
  WorkflowSpec,
} from '@tiphys/core';
import type { StepEntry, WarmJob } from '@tiphys/step-protocol/workers';
import type { Adaptations } from './adaptations.ts';

/** What the controller was built and started with. */
export interface StepRuntime {
  executorImage: string;
  /** The controller's own, as `kubernetes.io/arch` spells it. */
  architecture: string;
  /** The launcher in base64, by architecture. */
  launchers: Readonly<Record<string, string>>;
  /** Random, and known only to this process. Each executor's key is drawn from it. Absent where no executor really runs. */
  secret?: string;
}

export interface ImageEntrypoint {
  entrypoint?: string[];
  cmd?: string[];
}

/** One attempt of a container, script, container-set or data template. Every tag is already substituted. */
export interface StepPodRequest extends Adaptations {
  workflow: WorkflowIdentity;
  /** The workflow's pod settings; `templates` is absent. */
  spec: WorkflowSpec;
  /** With input values resolved. Input artifacts have a location, which may be only a key in `archiveLocation`. */
  template: Template;
  /** The secret parameters that it uses, by the marker that stands for each in `template`. */
  secrets?: Record<string, KeySelector>;
  nodeId: string;
  nodeName: string;
  podName: string;
  /** Tells this pod and its task result from earlier ones of the same name. */
  attempt: string;
  onExit: boolean;
  /** Whether anything may read the step's `outputs.result`. */
  captureResult: boolean;
  /** Whether something is sure to, so that the step fails if its result cannot be delivered. */
  needsResult?: boolean;
  /** The W3C trace context of the step's node, if the workflow is traced. */
  traceparent?: string;
  /** When the controller will end the step, in epoch milliseconds. */
  deadline?: number;
  /** The workflow's volume claims. */
  claims: readonly Volume[];
  /** Nodes on which earlier attempts failed. */
  avoidHosts: readonly string[];
  /** Of the node where an earlier pod of this step found that its launcher did not fit. */
  architecture?: string;
  /** Whether the workflow's containers may run as different users. */
  hasSeveralUsers?: boolean;
  /** The repository, with this step's folder as its key. `archiveLogs` is the final decision for this step. */
  archiveLocation?: ArtifactLocation;
  /** Makes a data step delete these instead, for artifact GC. */
  remove?: ArtifactLocation[];
  /** Answers to earlier `needs`, by image. */
  entrypoints: ReadonlyMap<string, ImageEntrypoint>;
  config: ControllerConfig;
  runtime: StepRuntime;
  /** The step asks for a worker. With `refusal` it is known that it can have none. */
  warm?: { mostWorkers: number; refusal?: string };
}

export interface EntrypointQuery {
  image: string;
  namespace: string;
  serviceAccountName: string;
  imagePullSecrets: string[];
  architecture: string;
}

export interface StepPod {
  pod: Pod;
  /** Immutable and named by their content. They must exist, unchanged, before the pod does. */
  configMaps: ConfigMap[];
  /** For a step that runs in a worker. `pod` then only stands for it, and is never created. */
  warm?: { entry: StepEntry; job: WarmJob; worker: WorkerPlan; mayHavePod: boolean };
}

/** The workers of one shape. */
export interface WorkerPlan {
  /** Equal for steps that can share a worker. */
  shape: string;
  /** Without a name. */
  pod: Pod;
  configMaps: ConfigMap[];
  architecture: string;
  most: number;
  /** What the main container reads as it starts. A worker serves a step only if none has changed since. */
  sources: { resource: 'configMaps' | 'secrets'; name: string }[];
}

export type StepPodPlan = StepPod | { needs: EntrypointQuery[] };

export interface ContainerVerdict {
  phase: NodePhase;
  message?: string;
  startedAt?: string;
  finishedAt?: string;
}

/** What a pod says about its step. */
export interface PodVerdict extends ContainerVerdict {
  outputs?: Outputs;
  progress?: string;
  podIP?: string;
  hostNodeName?: string;
  resourcesDuration?: Record<string, number>;
  /** A daemon step whose containers are ready. */
  daemoned?: boolean;
  /** The members of a container set, by name. */
  containers?: ReadonlyMap<string, ContainerVerdict>;
  /** The pod failed before any user code ran, so it can be made again without counting as a retry. */
  neverStarted?: { reason: 'infrastructure' | 'deleted' } | { reason: 'misfit'; architecture?: string };
  /** Names the outputs that were lost. `message` names them too. */
  unsaved?: string[];
  /** The executor has ended, but its task result has not been seen. The verdict holds only if there is none. */
  awaitsTaskResult?: boolean;
}

/** How to end a pod that may still run. After `deadline`, delete it if it runs beyond `graceMs`. */
export type StopMethod = { kind: 'deadline'; graceMs: number } | { kind: 'delete'; graceMs: number };
