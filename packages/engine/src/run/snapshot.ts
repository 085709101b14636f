import {
  annotations,
  awaitsApproval,
  finalizers,
  isFinished,
  labels,
  type Condition,
  type Workflow,
  type WorkflowStatus,
} from '@tiphys/core';
import { usesArtifactGC } from '../artifact-gc/garbage.ts';
import { rollUp } from '../graph/rollup.ts';
import { runOf } from './run-number.ts';
import type { Run } from './run.ts';

/** The workflow as it should be stored now. */
export function snapshotOf(run: Run): Workflow {
  const { workflow, edits } = run;
  const { nodes, podRunning, ...totals } = rollUp(run.nodes.byId);
  for (const node of run.nodes.reusable.all) nodes[node.id] ??= node;
  const endedSuspended = run.isCompleted && run.spec.suspend && { [annotations.endedSuspended]: runOf(workflow) };
  const held = finalizersOf(run);
  const hasNodes = run.nodes.byId.size > 0;
  return withStatus(
    {
      ...workflow,
      metadata: {
        ...workflow.metadata,
        finalizers: held,
        labels: { ...workflow.metadata.labels, ...edits?.metadata?.labels },
        annotations: {
          ...workflow.metadata.annotations,
          ...edits?.metadata?.annotations,
          ...run.trace?.annotations,
          ...run.waits.annotations,
          ...endedSuspended,
        },
      },
      spec: edits?.spec ?? workflow.spec,
    },
    {
      ...run.status,
      ...totals,
      nodes: hasNodes || run.nodes.reusable.all.length > 0 ? nodes : undefined,
      synchronization: run.claims.status,
      artifactGCStatus: run.status.artifactGCStatus ?? firstGCStatus(run, held),
      conditions: hasNodes ? withCondition(run.status.conditions, 'PodRunning', podRunning) : run.status.conditions,
    },
  );
}

/** Artifact GC removes its finalizer when it is done, so a manual retry must put it back. */
function finalizersOf({ workflow, spec, library, isCompleted }: Run): string[] | undefined {
  const held = workflow.metadata.finalizers;
  if (isCompleted || held?.includes(finalizers.artifactGC) || !usesArtifactGC(spec, library.all())) return held;
  return [...(held ?? []), finalizers.artifactGC];
}

/** Clients take it for granted once a workflow has started. One that had completed before it was loaded is left as it is. */
function firstGCStatus({ status, workflow }: Run, held: string[] | undefined): WorkflowStatus['artifactGCStatus'] {
  if (!status.startedAt || isFinished(workflow.status?.phase)) return undefined;
  return held?.includes(finalizers.artifactGC) ? {} : { notSpecified: true };
}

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

function withCondition(conditions: Condition[] | undefined = [], type: string, holds: boolean): Condition[] {
  const condition = { type, status: holds ? 'True' : 'False' };
  return conditions.some((other) => other.type === type)
    ? conditions.map((other) => (other.type === type ? condition : other))
    : [...conditions, condition];
}
