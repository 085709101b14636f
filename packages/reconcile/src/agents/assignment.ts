import type { NodeResult } from '@tiphys/core';
import type { Placement, TaskRequest } from '@tiphys/engine';

/** A task that the engine has asked for and not dropped. */
export interface Assignment {
  readonly request: TaskRequest;
  /** Absent once the task has been found impossible. */
  placement?: Placement;
  /** The first final result, which is never revised. */
  outcome?: NodeResult;
  /** Why the task has not started. */
  delay?: string;
}

export interface OpenAssignment extends Assignment {
  placement: Placement;
}

export function isOpen(assignment: Assignment): assignment is OpenAssignment {
  return assignment.placement !== undefined && assignment.outcome === undefined;
}

export function giveUp(assignments: readonly Assignment[], message: string): void {
  for (const assignment of assignments) {
    if (assignment.outcome) continue;
    assignment.outcome = { attempt: assignment.request.attempt, phase: 'Error', message };
    assignment.placement = undefined;
  }
}

/** One agent's share of a workflow's tasks. It is asked afresh at each step of a pass, since tasks come and go meanwhile. */
export interface Workload {
  /** The tasks that have no outcome yet, oldest first. */
  open(): OpenAssignment[];
  /** Whether a stored task is to be pruned. */
  isReleased(nodeId: string, attempt: string): boolean;
}
