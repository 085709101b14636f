// What the controller, the launcher and the executor of one step agree on. All three come from one build.
import { createHmac, hash } from 'node:crypto';
import type {
  Artifact,
  ArtifactLocation,
  DataTemplate,
  FanInFile,
  Outputs,
  Parameter,
  WorkflowIdentity,
} from '@tiphys/core';

const shared = '/var/run/argo';

/** Followed by a plugin's name, it names that plugin's container. */
export const artifactPluginPrefix = 'artifact-plugin-';

export const paths = {
  shared,
  progress: `${shared}/progress`,
  /** Written like an exit record: 0 lets the commands start, and anything else calls them off. */
  gate: `${shared}/gate`,
  /** Written like an exit record, once the inputs belong to the main container's user. */
  inputsHandedOver: `${shared}/inputs-handed-over`,
  mainsEnded: `${shared}/mains-ended`,
  executorEnded: `${shared}/executor-ended`,
  /** In a worker: names the socket on which the executor waits for the launcher. */
  workerSocket: `${shared}/worker-socket`,
  stagedInputs: `${shared}/inputs`,
  /** The prefix of all files that a container's launcher writes. */
  stateOf: (container: string) => `${shared}/ctr.${container}`,
  /** The files that Argo keeps for a container, which the user's containers read and write. */
  argoFilesOf: (container: string) => `${shared}/ctr/${container}`,
  /** Holds the plugin's socket, and the files that it loads and saves. */
  pluginFolder: (plugin: string) => `/tmp/artifact-plugins/${plugin}`,
  terminationMessage: '/dev/termination-log',
  launcher: '/argo/launcher/launcher',
  script: '/argo/staging/script',
  config: '/argo/config',
  parts: '/argo/parts',
  secrets: '/argo/secret',
  /** Where the executor sees the main container's volumes. */
  mainVolumes: '/mainctrfs',
  /** Where it sees the inputs that are mounted into the main container. */
  mountedInputs: '/argo/inputs/artifacts',
  scratch: '/tmp',
} as const;

/** Holds the `ExecutorStep` as JSON, or the paths of the files that together do, with colons between them. */
export const stepVariable = 'TIPHYS_STEP';
/** Holds the pod's own secret, with which the executor names and signs its task result. */
export const reportKeyVariable = 'TIPHYS_REPORT_KEY';
export const signatureAnnotation = 'workflows.argoproj.io/report-signature';
/** On the task result of a pod that has no key: the part of the report for which Argo's schema has no field. */
export const reportAnnotation = 'workflows.argoproj.io/report';
/** The controller inflates no more of a report's JSON than this. Escapes can make 6 MiB of one value. */
export const largestReport = 16 * 1024 * 1024;
/** The exit code with which the executor and the launcher report a fault of their own, as Argo's do. */
export const faultExitCode = 64;

/** An output of the main container, as the executor can reach it. */
export interface SharedFile {
  /** In the shared folder, where the launcher copies it to. */
  staged: string;
  /** Its own place, when that is on a volume. */
  onVolume?: string;
}

/** An input has one of the two places, or both. */
export interface Input {
  artifact: Artifact;
  /** For a fan-in, what goes into the folder. `artifact` then has no location. */
  files?: FanInFile[];
  /** Where the executor puts it for the main container to find, on a volume that both mount. */
  onVolume?: string;
  /** Otherwise, or if the executor may not write there, the launcher copies it from here. */
  staged?: string;
}

/** The executor's whole job. */
export interface ExecutorStep {
  workflow: WorkflowIdentity;
  nodeId: string;
  nodeName: string;
  podName: string;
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
  /** Whether an init container loads the inputs. */
  loadsInInit?: boolean;
  /**
   * Who gets what root has loaded: the user whom the spec names, or that of the main container's launcher, which waits
   * for it. An executor that is neither root nor the step's user can only let `anyone` change the inputs.
   */
  inputOwner?: number | 'launcher' | 'anyone';
  inputs: Input[];
  /** Files to put together before the commands start: they are too large for one ConfigMap, or hold secrets' markers. */
  joinedFiles?: { path: string; parts: string[]; isFilled?: boolean }[];
  /** The markers of the step's secret parameters. The executor has a variable of each name, with its value. */
  secrets?: string[];
  /** JSON files of arguments that are too large for a pod, by container. */
  argumentFiles: { container: string; file: string }[];
  parameters: (Partial<SharedFile> & { parameter: Parameter })[];
  artifacts: (Partial<SharedFile> & { artifact: Artifact })[];
  captureResult: boolean;
  /** Perhaps nothing will read the result, so one that cannot be delivered is left out and fails no step. */
  resultIsOptional?: boolean;
  archiveLocation?: ArtifactLocation;
  /** Seconds to connect to each artifact plugin, where the configuration says. */
  pluginTimeouts?: Record<string, number>;
  data?: DataTemplate;
  /** What artifact GC wants deleted: an artifact or, with `names`, those artifacts of every pod in a workflow's folder. */
  remove?: (ArtifactLocation & { names?: string[] })[];
}

/**
 * How a launcher ended. `interrupted`: it was signalled to stop. `skipped`: the command never ran, because of the gate
 * or a dependency. `fault`: the launcher could not do its job. `lost`: it was killed outright.
 */
export type Ending = 'ran' | 'interrupted' | 'skipped' | 'fault' | 'lost';

export interface ContainerExit {
  container: string;
  code: number;
  ending: Ending;
  detail?: string;
}

export interface Report {
  outputs?: Outputs;
  progress?: string;
  exits?: ContainerExit[];
  error?: string;
  /** The launcher does not fit the node, which has this architecture. */
  misfit?: { architecture?: string };
  /** The executor was still at work. If this is its last word, it was killed. */
  isInterim?: boolean;
  /** Names the outputs that `outputs` lacks, though the command may have written them. */
  unsaved?: string[];
  /** Why an optional result is not among the outputs. */
  resultLeftOut?: string;
  /** In a termination message that had no room for all: the fuller reports that the task result may hold, latest last. */
  digests?: string[];
  /** In the termination message of a pod that has no key: the report is in the task result. */
  inTaskResult?: boolean;
}

/** What a message calls each kind of output. */
export const outputNames = {
  result: 'the result',
  parameter: (name: string) => `output parameter ${name}`,
  artifact: (name: string) => `output artifact ${name}`,
  log: (container: string) => `the log of ${container}`,
} as const;

/** The rights to create and patch reach only an object whose name one knows, and other steps cannot know this one. */
export function taskResultName(nodeId: string, key: string): string {
  return `${nodeId}-${signatureOf('name', key).slice(0, 32)}`;
}

export function signatureOf(text: string, key: string): string {
  return createHmac('sha256', key).update(text).digest('hex');
}

export function digestOf(text: string): string {
  return hash('sha256', text, 'base64url');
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
