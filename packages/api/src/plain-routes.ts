import type { JsonValue, Nodes, NodeStatus, Problem } from '@tiphys/core';

// The answers of the REST routes that Argo lacks, and that `proto/` therefore does not describe.

/** What a request would do. Each list that is optional is left out when empty. */
export interface RequestPreview {
  /** For the request's option of this name. */
  expect: string;
  /** What its answer would say. */
  note?: string;
  /** The IDs of the nodes that it would throw away. */
  nodes: string[];
  /** The pods that would be deleted with them. */
  pods: string[];
  /** The IDs of the steps that it is about: those that it retries, skips, stops or resumes. */
  chosen?: string[];
  /** The IDs of the steps that are at work or wait, and would be stopped. */
  stopped?: string[];
  /** The names of the steps that would run, and have not run before. */
  added?: string[];
  /** The IDs of those of `nodes` that have run, and would not run again. */
  dropped?: string[];
  /** The names of the steps of which only the run can tell. */
  undecided?: string[];
}

/** Each list is oldest first. */
export interface WorkflowHistory {
  /** `run` is the first run in which the attempt no longer counted. With the node's ID it names the attempt. */
  attempts: { node: NodeStatus; run: number; supersededAt: string; hasLog?: boolean }[];
  requests: { kind: string; at: string; applied: boolean; by?: string; options?: JsonValue; message?: string }[];
}

export interface AttemptLog {
  /** The end of each container's log, by the container's name. */
  containers: Record<string, string>;
}

export interface ProblemList {
  problems: readonly Problem[];
}

/** What `tiphys plan` shows of a workflow, a template or a schedule. */
export interface PlannedSteps {
  /** One that has no final phase is undecided. */
  nodes: Nodes;
  /** By node ID: the values that only a run would know, and on which the node hangs. */
  needs: Record<string, readonly string[]>;
}

/** The step that a workflow's failure comes from. All is absent if its message blames none. */
export interface FailedStep {
  id?: string;
  name?: string;
  message?: string;
}

/** A page may be short, or even empty, before the last. */
export interface NodePage {
  items: NodeStatus[];
  /** For the next page. Absent on the last. */
  continue?: string;
}

export interface Rights {
  verbs: ('get' | 'create' | 'update' | 'patch' | 'delete')[];
}

export interface PluginList {
  executorPlugins: { name: string; namespace: string; image?: string; description?: string; fault?: string }[];
  artifactPlugins: { name: string; image: string }[];
  /** The namespaces in which the caller may not list ConfigMaps. The empty text stands for all. */
  forbidden: string[];
}

/** The files of an artifact, as the step saw them. */
export interface ArtifactContents {
  form: 'file' | 'folder' | 'archive';
  files: { path: string; size?: number; linkTo?: string }[];
  /** Why the list is not whole, if it is not. */
  cutBecause?: string;
}

/** How many slots of the period had yet to start. */
export interface Backfill {
  slots: number;
}
