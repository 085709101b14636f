import { isSuccess, matchesLabelSelector, parseDuration } from '@tiphys/core';
import type { ControllerConfig, NodePhase, PodGC, WorkflowPhase } from '@tiphys/core';

export interface PodGCFacts {
  podGC: PodGC | undefined;
  podLabels: Record<string, string> | undefined;
  nodePhase: NodePhase | undefined;
  /** Absent while the workflow runs. */
  workflowPhase: WorkflowPhase | undefined;
}

/** What becomes of the pod of a step that has ended. */
export function podFate({ podGC, podLabels, nodePhase, workflowPhase }: PodGCFacts): 'keep' | 'delete' | 'undecided' {
  if (podGC?.labelSelector && !matchesLabelSelector(podGC.labelSelector, podLabels)) return 'keep';
  switch (podGC?.strategy) {
    case 'OnPodCompletion':
      return 'delete';
    case 'OnPodSuccess':
      return isSuccess(nodePhase) ? 'delete' : 'keep';
    case 'OnWorkflowCompletion':
      return workflowPhase ? 'delete' : 'undecided';
    case 'OnWorkflowSuccess':
      return workflowPhase ? (workflowPhase === 'Succeeded' ? 'delete' : 'keep') : 'undecided';
    default:
      return 'keep';
  }
}

export function deleteDelayMs(podGC: PodGC | undefined, config: ControllerConfig): number {
  return parseDuration(podGC?.deleteDelayDuration || config.podGCDeleteDelayDuration || '5s');
}
