import type { NodePhase, WorkflowPhase } from './schema/status.ts';

type Phase = NodePhase | WorkflowPhase | undefined;

export function isFailure(phase: Phase): phase is 'Failed' | 'Error' {
  return phase === 'Failed' || phase === 'Error';
}

/** Ended without failing. */
export function isSuccess(phase: Phase): phase is 'Succeeded' | 'Skipped' | 'Omitted' {
  return phase === 'Succeeded' || phase === 'Skipped' || phase === 'Omitted';
}

export function isFinished(phase: Phase): boolean {
  return isFailure(phase) || isSuccess(phase);
}
