// What the controller, the launcher and the executor of one step agree on. All three come from one build.
import type { Artifact, ArtifactLocation, DataTemplate, Outputs, Parameter, WorkflowIdentity } from '@tiphys/core';

const shared = '/var/run/argo';

export const paths = {
  shared,
  progress: `${shared}/progress`,
  /** Written like an exit record: 0 lets the commands start, and anything else calls them off. */
  gate: `${shared}/gate`,
  mainsEnded: `${shared}/mains-ended`,
  executorEnded: `${shared}/executor-ended`,
  stagedInputs: `${shared}/inputs`,
  /** The prefix of all files that a container's launcher writes. */
  stateOf: (container: string) => `${shared}/ctr.${container}`,
  /** Holds the plugin's socket, and the files that it loads and saves. */
  pluginFolder: (plugin: string) => `/tmp/artifact-plugins/${plugin}`,
  terminationMessage: '/dev/termination-log',
  launcher: '/argo/launcher/launcher',
  script: '/argo/staging/script',
  config: '/argo/config',
  secrets: '/argo/secret',
  /** Where the executor sees the main container's volumes. */
  mainVolumes: '/mainctrfs',
  scratch: '/tmp',
} as const;

/** Holds the `ExecutorStep` as JSON, or the path of a file that does. */
export const stepVariable = 'TIPHYS_STEP';
/** On a task result: the part of the report for which Argo's schema has no field. */
export const reportAnnotation = 'workflows.argoproj.io/report';
/** The exit code with which the executor and the launcher report a fault of their own, as Argo's do. */
export const faultExitCode = 64;

/** A file of the main container, as the executor can reach it. */
export interface SharedFile {
  /** In the shared folder, where the launcher fetches it from or copies it to. */
  staged: string;
  /** Its own place, when that is on a volume. */
  onVolume?: string;
}

/** The executor's whole job. */
export interface ExecutorStep {
  workflow: WorkflowIdentity;
  nodeId: string;
  attempt: string;
  instanceId?: string;
  serviceAccountName: string;
  /** Of the launcher that the pod has. */
  architecture?: string;
  /** Containers whose termination messages share the pod's allowance. Absent where the node returns no such message. */
  messageSharers?: number;
  mains: string[];
  /** Containers that put input artifacts into their own file system. */
  placers: string[];
  /** Whether an init container loads the inputs, since the user's init containers need them. */
  loadsInInit?: boolean;
  inputs: (SharedFile & { artifact: Artifact })[];
  /** JSON files of arguments that are too large for a pod, by container. */
  argumentFiles: { container: string; file: string }[];
  parameters: (Partial<SharedFile> & { parameter: Parameter })[];
  artifacts: (Partial<SharedFile> & { artifact: Artifact })[];
  captureResult: boolean;
  archiveLocation?: ArtifactLocation;
  /** Seconds to connect to each artifact plugin, where the configuration says. */
  pluginTimeouts?: Record<string, number>;
  data?: DataTemplate;
  /** What artifact GC wants deleted. */
  remove?: ArtifactLocation[];
}

/**
 * How a launcher ended. `interrupted`: it was signalled to stop. `skipped`: the command never ran, because of the gate
 * or a dependency. `fault`: the launcher could not do its job. `unwritable`: inputs need volumes at the
 * folders below the first line of `detail`. `lost`: it was killed outright.
 */
export type Ending = 'ran' | 'interrupted' | 'skipped' | 'fault' | 'unwritable' | 'lost';

export interface ContainerExit {
  container: string;
  code: number;
  ending: Ending;
  detail?: string;
}

/** Why a pod could not run its step, and so how the next one must differ. */
export interface Findings {
  architecture?: string;
  /** Folders of the image that must be volumes for the inputs to be written. */
  folders?: string[];
}

export interface Report {
  outputs?: Outputs;
  progress?: string;
  exits?: ContainerExit[];
  error?: string;
  misfit?: Findings;
  /** The report did not fit, and is in the task result. */
  inTaskResult?: boolean;
}

/** A report as a termination message. The kubelet cuts long ones silently at either end, so both ends are marked. */
export function frame(encoding: 'json' | 'deflate', body: string): string {
  return `tiphys/1 ${encoding} ${Buffer.byteLength(body)} ${body} end`;
}

/** `N/M`, where N is at most M. */
export function validProgress(text: unknown): string | undefined {
  const [progress, done, total] = (typeof text === 'string' && /^(\d{1,15})\/(\d{1,15})$/.exec(text)) || [];
  return Number(done) <= Number(total) ? progress : undefined;
}
