import { isFailure, isFinished, labels, nodesOf, podName, withParameters } from '@tiphys/core';
import type { NodeStatus, RequestOptions, Workflow, WorkflowSpec } from '@tiphys/core';
import { isCollecting } from '../artifact-gc/decide.ts';
import { rollUp } from '../graph/rollup.ts';
import { nextRunAnnotation } from '../run/run-number.ts';
import { withStatus } from '../run/snapshot.ts';
import { nodeMatcher } from './node-selector.ts';
import { Refusal } from './refusal.ts';
import { retryNodes, type NodeRetry } from './retry-nodes.ts';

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
  return restart(
    { ...workflow, spec: restartSpec(workflow.spec, overrides), status },
    { isSelected, expandLoopsAgain: overrides.length > 0, now },
  );
}

/**
 * Whether a client has rewritten the status by itself, as the stock CLI's `retry` and `resubmit --memoized` do:
 * the workflow has no phase, and yet it has a past.
 */
export function wasResetByClient({ status }: Workflow): boolean {
  return !status?.phase && Boolean(status?.startedAt || status?.nodes || status?.compressedNodes);
}

/** Gives such a workflow a new run number, and finishes what the client left undone. */
export function adoptClientReset(workflow: Workflow, now: number): Workflow {
  const nodes = Object.values(nodesOf(workflow.status)).map((node): [string, NodeStatus] => {
    if (node.phase !== 'Pending') return [node.id, node];
    // A memoized resubmit shows failed attempts as Pending, and leaves the old workflow's name on the root.
    const wasAttempt = node.nodeFlag?.retried && node.type !== 'Steps' && node.type !== 'DAG';
    const displayName = node.boundaryID ? node.displayName : node.name;
    return [node.id, { ...node, displayName, phase: wasAttempt ? 'Failed' : 'Pending' }];
  });
  const status = { ...workflow.status, nodes: Object.fromEntries(nodes), compressedNodes: undefined };
  return restart({ ...workflow, status }, { expandLoopsAgain: true, now }).workflow;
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
        conditions: conditions?.filter(({ type }) => type !== 'MetricsError'),
        estimatedDuration,
      },
    ),
    rerun: retried.rerun,
    pods: retried.rerun.filter(({ type }) => type === 'Pod').map((node) => podName(workflow, node)),
  };
}

function restartSpec({ shutdown: _shutdown, ...spec }: WorkflowSpec, overrides: readonly string[]): WorkflowSpec {
  if (spec.activeDeadlineSeconds === 0) delete spec.activeDeadlineSeconds;
  const changed = withParameters(spec, overrides);
  for (const { name, value, enum: allowed } of changed.arguments?.parameters ?? []) {
    if (value === undefined || !allowed?.length || allowed.includes(value)) continue;
    throw new Refusal(`parameter "${name}" must be one of ${allowed.join(', ')}`);
  }
  return changed;
}
