import type { Problem } from '@tiphys/core';

// The answers of two REST routes that Argo lacks, and that `proto/` therefore does not describe.

export interface RetryPreview {
  /** The IDs of the nodes that a retry would throw away. */
  nodes: string[];
  /** The pods that would be deleted with them. */
  pods: string[];
}

export interface ProblemList {
  problems: readonly Problem[];
}
