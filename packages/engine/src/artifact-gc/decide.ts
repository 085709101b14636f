import { finalizers, isFinished, type Workflow } from '@tiphys/core';
import type { ContainerVerdict } from '../pod/contract.ts';
import { batchesOf, type Batch } from './collector-pod.ts';
import { garbageOf, specOf, withDeleted } from './garbage.ts';
import { earlierLogsOf, sweepsOf } from './unrecorded.ts';

export interface ArtifactGCDecision {
  /** Batches that have no pod yet. */
  start: Batch[];
  /** The workflow to store, if it changes. */
  changed?: Workflow;
  /** Set when a failure is first seen. */
  newFault?: string;
  /** Pods to delete once that is stored. One that failed stays, for its log; deleting it makes another try. */
  spent: string[];
}

const conditionType = 'ArtifactGCError';

/** The next step in deleting a workflow's artifacts. `verdicts` are those of its collector pods, by name. */
export function decideArtifactGC(
  workflow: Workflow,
  verdicts: ReadonlyMap<string, ContainerVerdict>,
): ArtifactGCDecision {
  const isDeleted = workflow.metadata.deletionTimestamp !== undefined;
  if (!isDeleted && !isFinished(workflow.status?.phase)) return { start: [], spent: [] };

  const garbage = garbageOf(workflow);
  const due = garbage.filter(({ policy }) => isDeleted || policy.strategy === 'OnWorkflowCompletion');
  // Each run's completion has collected what was due then, so only deletion has more to look for.
  const sweeps = sweepsOf(workflow);
  const sweeping = isDeleted ? batchesOf(workflow, sweeps) : [];
  const batches = [...batchesOf(workflow, [...due, ...due.flatMap(earlierLogsOf)]), ...sweeping];
  const verdictOf = ({ podName }: Batch): ContainerVerdict | undefined => verdicts.get(podName);
  const start = batches.filter((batch) => !verdictOf(batch));
  // Marking one batch would shift the others' contents, and so their names.
  if (!batches.every((batch) => isFinished(verdictOf(batch)?.phase))) return { start, spent: [] };

  const failed = batches.filter((batch) => verdictOf(batch)?.phase !== 'Succeeded');
  const deleted = batches.filter((batch) => !failed.includes(batch)).flatMap((batch) => batch.garbage);
  const fault = failed[0] && `${failed[0].podName}: ${verdictOf(failed[0])?.message}`;
  const isAllDue =
    isDeleted || [...garbage, ...sweeps].every(({ policy }) => policy.strategy === 'OnWorkflowCompletion');
  const isDone = isAllDue && (!fault || specOf(workflow).artifactGC?.forceFinalizerRemoval === true);
  const isNews = fault !== workflow.status?.conditions?.find(({ type }) => type === conditionType)?.message;

  let changed = deleted.length > 0 ? withDeleted(workflow, deleted) : workflow;
  if (isNews) changed = withFault(changed, fault);
  if (isDone) changed = withoutFinalizer(changed);
  if (changed !== workflow) changed = withProgress(changed, batches);
  return {
    start,
    changed: changed === workflow ? undefined : changed,
    newFault: isNews ? fault : undefined,
    // No node marks a sweep as done, so its pod does until the workflow goes.
    spent: [...verdicts.keys()].filter((name) => ![...failed, ...sweeping].some(({ podName }) => podName === name)),
  };
}

/** Whether artifacts of the completed workflow are about to be deleted, or are being. */
export function isCollecting(workflow: Workflow): boolean {
  const { metadata, status } = workflow;
  if (!metadata.finalizers?.includes(finalizers.artifactGC)) return false;
  const hasFailed = status?.conditions?.some(({ type }) => type === conditionType);
  return !hasFailed && garbageOf(workflow).some(({ policy }) => policy.strategy === 'OnWorkflowCompletion');
}

/** For Argo's clients. No decision rests on it. */
function withProgress(workflow: Workflow, ended: readonly Batch[]): Workflow {
  const { metadata, status } = workflow;
  const strategiesProcessed = {
    OnWorkflowCompletion: true,
    ...(metadata.deletionTimestamp && { OnWorkflowDeletion: true }),
  };
  const recouped = {
    ...status?.artifactGCStatus?.podsRecouped,
    ...Object.fromEntries(ended.map(({ podName }) => [podName, true])),
  };
  const podsRecouped = Object.keys(recouped).length > 0 ? recouped : undefined;
  return { ...workflow, status: { ...status, artifactGCStatus: { strategiesProcessed, podsRecouped } } };
}

function withFault(workflow: Workflow, message: string | undefined): Workflow {
  const others = workflow.status?.conditions?.filter(({ type }) => type !== conditionType) ?? [];
  const conditions = message ? [...others, { type: conditionType, status: 'True', message }] : others;
  return { ...workflow, status: { ...workflow.status, conditions } };
}

export function withoutFinalizer(workflow: Workflow): Workflow {
  const others = workflow.metadata.finalizers?.filter((name) => name !== finalizers.artifactGC);
  return { ...workflow, metadata: { ...workflow.metadata, finalizers: others } };
}
