import { awaitsApproval, isFinished, labels, type Condition, type Workflow, type WorkflowStatus } from '@tiphys/core';

/** Sets the status, with the labels and the condition that mirror it. */
export function withStatus(workflow: Workflow, status: WorkflowStatus): Workflow {
  const completed = isFinished(status.phase);
  const mirrored = status.phase && { [labels.phase]: status.phase, [labels.completed]: String(completed) };
  const wasCompleted = status.conditions?.some(({ type }) => type === 'Completed');
  const { [labels.awaitingApproval]: _, ...others } = workflow.metadata.labels ?? {};
  const waiting = !completed && isAwaitingApproval({ ...workflow, status }) && { [labels.awaitingApproval]: 'true' };
  return {
    ...workflow,
    metadata: { ...workflow.metadata, labels: { ...others, ...mirrored, ...waiting } },
    status:
      completed || wasCompleted
        ? { ...status, conditions: withCondition(status.conditions, 'Completed', completed) }
        : status,
  };
}

function isAwaitingApproval(workflow: Workflow): boolean {
  const { nodes = {} } = workflow.status ?? {};
  return Object.values(nodes).some((node) => awaitsApproval(workflow, nodes, node));
}

export function withCondition(conditions: Condition[] | undefined = [], type: string, holds: boolean): Condition[] {
  const condition = { type, status: holds ? 'True' : 'False' };
  return conditions.some((other) => other.type === type)
    ? conditions.map((other) => (other.type === type ? condition : other))
    : [...conditions, condition];
}
