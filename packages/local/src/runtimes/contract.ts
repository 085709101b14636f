import type { PodSpec } from '@tiphys/core';

export interface Mount {
  /** On this machine. */
  source: string;
  target: string;
  readOnly?: boolean;
}

/** A container with every variable and volume worked out. */
export interface ContainerPlan {
  name: string;
  /** The workflow's UID. */
  run: string;
  /** For the runtime's own use. It is removed with the pod. */
  folder: string;
  image: string;
  imagePullPolicy?: string;
  /** Empty for the image's own. */
  command: string[];
  args: string[];
  env: ReadonlyMap<string, string>;
  workingDir?: string;
  /** `UID` or `UID:GID`. */
  user?: string;
  hostAliases: NonNullable<PodSpec['hostAliases']>;
  /** Outer ones first. */
  mounts: Mount[];
  /** The paths that `fetch` will be asked for. */
  outputs: string[];
}

export interface Exit {
  code: number;
  /** As the kubelet would word it. */
  reason?: string;
  message?: string;
}

export interface Process {
  stdout: AsyncIterable<Buffer>;
  stderr: AsyncIterable<Buffer>;
  /** Once it resolves, the command's children have ended too. */
  exit: Promise<Exit>;
  /** Reaches the command's whole process group. */
  signal(name: 'SIGTERM' | 'SIGKILL'): void;
}

export interface RuntimeContainer {
  /** May be called again after an exit, and then finds the files as they were left. */
  start(): Process;
  /** Runs a probe or a hook among its files, and gives the exit code. */
  exec(command: string[], signal: AbortSignal): Promise<number>;
  /** Where this machine can read one of its files or folders, if it has that. */
  fetch(path: string): Promise<string | undefined>;
  remove(): Promise<void>;
}

export interface Runtime {
  /** Completes the sentence "Steps run …". */
  readonly description: string;
  readonly hasImages: boolean;
  /** Set if steps see this machine's files as their own. */
  readonly whyUnconfined?: string;
  /** `say` tells of a wait, as for an image. */
  create(plan: ContainerPlan, signal: AbortSignal, say: (line: string) => void): Promise<RuntimeContainer>;
  /** Removes what a run whose process has died has left behind. */
  clear(run: string): Promise<void>;
}
