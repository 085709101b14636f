import type { Nodes, Problem } from '@tiphys/core';

// The answers of the REST routes that Argo lacks, and that `proto/` therefore does not describe.

export interface RetryPreview {
  /** The IDs of the nodes that a retry would throw away. */
  nodes: string[];
  /** The pods that would be deleted with them. */
  pods: string[];
  /** The names of the steps that would run, and have not run before. This and the next two are left out when empty. */
  added?: string[];
  /** The IDs of those of `nodes` that have run, and would not run again. */
  dropped?: string[];
  /** The names of the steps of which only the run can tell. */
  undecided?: string[];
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
