import type { Problem } from '@tiphys/core';

// The answers of two REST routes that Argo lacks, and that `proto/` therefore does not describe.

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
