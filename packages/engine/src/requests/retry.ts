import {
  annotations,
  isFailure,
  isFinished,
  labels,
  nodesOf,
  podName,
  withParameters,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { isCollecting } from '../artifact-gc/decide.ts';
import { rollUp } from '../graph/rollup.ts';
import { limitCondition } from '../runtime/budget.ts';
import { nextRunAnnotation, runOf } from '../runtime/run-number.ts';
import { withStatus } from '../runtime/with-status.ts';
import { nodeMatcher } from './node-selector.ts';
import { Refusal } from './refusal.ts';
import { retryNodes, type NodeRetry } from './retry-nodes.ts';
import { reusableSteps } from './reusable-steps.ts';

const conditionsOfOneRun = new Set(['MetricsError', 'CacheError', limitCondition]);

export interface RetryPlan {
  /** The workflow as it is to be stored. */
  workflow: Workflow;
  /** The nodes that are thrown away, as they were. */
  rerun: NodeStatus[];
  /** The pods that go with them. */
  pods: string[];
}

/** What a manual retry does. Throws `Refusal`. */
export function planRetry(workflow: Workflow, options: RequestOptions<'retry'>, now: number): RetryPlan {
  const { restartSuccessful, nodeFieldSelector, parameters: overrides = [] } = options;
  const phase = workflow.status?.phase;
  const isSelected = restartSuccessful && nodeFieldSelector ? nodeMatcher(nodeFieldSelector) : undefined;
  if (phase === 'Succeeded' && !isSelected) {
    throw new Refusal('To retry a succeeded workflow, set the options restartSuccessful and nodeFieldSelector');
  }
  if (!isFinished(phase)) throw new Refusal(`Cannot retry a workflow in phase ${phase || 'Pending'}`);
  if (!isFailure(phase) && !Object.values(nodesOf(workflow.status)).some((node) => isSelected?.(node))) {
    throw new Refusal(`no node matches the nodeFieldSelector "${nodeFieldSelector}", so there is nothing to retry`);
  }

  if (isCollecting(workflow))
    throw new Refusal("artifact GC is deleting the workflow's artifacts. Retry when it is done.");

  const stored = workflow.status?.storedWorkflowTemplateSpec;
  const status = { ...workflow.status, storedWorkflowTemplateSpec: stored && restartSpec(stored, overrides) };
  return restart({ ...workflow, spec: restartSpec(workflow.spec, overrides), status }, { isSelected, now });
}

/**
 * Whether a client has rewritten the status by itself, as the stock CLI's `retry` and `resubmit --memoized` do:
 * the workflow has no phase, and yet it has a past.
 */
export function wasResetByClient({ status }: Workflow): boolean {
  return !status?.phase && Boolean(status?.startedAt || status?.nodes || status?.compressedNodes);
}

/** A retry gets a new run number and what the client left undone. A memoized resubmit, which has never started, is a fresh run. */
export function adoptClientReset(workflow: Workflow, now: number): Workflow {
  const { metadata, spec, status = {} } = workflow;
  // The client leaves `suspend` as it is, and somebody may also have set it since.
  const suspend = metadata.annotations?.[annotations.endedSuspended] === runOf(workflow) ? undefined : spec.suspend;
  if (status.startedAt) return restart({ ...workflow, spec: { ...spec, suspend } }, { now }).workflow;
  const { storedTemplates, artifactRepositoryRef, conditions } = status;
  const nodes = reusableSteps(metadata.name ?? '', nodesOf(status));
  return withStatus(workflow, { phase: 'Pending', nodes, storedTemplates, artifactRepositoryRef, conditions });
}

function restart(workflow: Workflow, how: Omit<NodeRetry, 'workflowName' | 'stored'>): RetryPlan {
  const { metadata, status = {} } = workflow;
  const retried = retryNodes({ ...how, workflowName: metadata.name ?? '', stored: nodesOf(status) });
  const { nodes, progress, resourcesDuration } = rollUp(new Map(Object.entries(retried.nodes)));
  const { [labels.archivingStatus]: _archived, ...kept } = metadata.labels ?? {};
  const annotations = { ...metadata.annotations, ...nextRunAnnotation(workflow) };
  const { storedTemplates, storedWorkflowTemplateSpec, artifactRepositoryRef, outputs, conditions, estimatedDuration } =
    status;
  return {
    workflow: withStatus(
      { ...workflow, metadata: { ...metadata, labels: kept, annotations } },
      {
        phase: 'Pending',
        nodes: Object.keys(nodes).length > 0 ? nodes : undefined,
        progress,
        resourcesDuration,
        storedTemplates,
        storedWorkflowTemplateSpec,
        artifactRepositoryRef,
        outputs,
        conditions: conditions?.filter(({ type = '' }) => !conditionsOfOneRun.has(type)),
        estimatedDuration,
      },
    ),
    rerun: retried.rerun,
    pods: retried.rerun.filter(({ type }) => type === 'Pod').map((node) => podName(workflow, node)),
  };
}

/** A retry asks for the workflow to run, so it lifts what had held it up. */
function restartSpec(
  { shutdown: _shutdown, suspend: _suspend, ...spec }: WorkflowSpec,
  overrides: readonly string[],
): WorkflowSpec {
  if (spec.activeDeadlineSeconds === 0) delete spec.activeDeadlineSeconds;
  const changed = withParameters(spec, overrides);
  for (const { name, value, enum: allowed } of changed.arguments?.parameters ?? []) {
    if (value === undefined || !allowed?.length || allowed.includes(value)) continue;
    throw new Refusal(`parameter "${name}" must be one of ${allowed.join(', ')}`);
  }
  return changed;
}
