// A retry and a skip both begin a new run: of a workflow that has completed, or of one that goes on meanwhile.
import {
  heldCondition,
  holdOf,
  isFinished,
  labels,
  nodesOf,
  parseTime,
  runNumber,
  type NodeStatus,
  type Workflow,
  type WorkflowSpec,
  type WorkflowStatus,
} from '@tiphys/core';
import { isCollecting } from '../artifact-gc/decide.ts';
import { asSuperseded, historyAnnotation } from '../graph/history.ts';
import { rollUp } from '../graph/rollup.ts';
import { limitCondition } from '../runtime/budget.ts';
import { isAtWork, Repair } from '../runtime/repair.ts';
import { nextRunAnnotation } from '../runtime/run-number.ts';
import { withStatus } from '../runtime/with-status.ts';
import { globalsLeftBy } from '../scope/global-outputs.ts';
import { withoutAbandoned } from '../sharing/locks.ts';
import type { Applied } from './applied.ts';
import { Refusal } from './refusal.ts';
import type { NodeRetry, RetriedNodes } from './retry-nodes.ts';
import { StoredSteps } from './stored-steps.ts';

/** Kubernetes allows 256 KiB. The rest is for the answer. */
const annotationBytes = 250 * 1024;
const conditionsOfOneRun = new Set(['MetricsError', 'CacheError', limitCondition, heldCondition]);

/** What the planner needs to know of the workflow. Throws `Refusal` if it cannot go on just now. */
export function nodesToPlan(workflow: Workflow, now: number): NodeRetry {
  const { metadata, spec, status = {} } = workflow;
  const common = { workflowName: metadata.name ?? '', stored: nodesOf(status), now };
  if (isFinished(status.phase)) {
    if (isCollecting(workflow))
      throw new Refusal("artifact GC is deleting the workflow's artifacts. Retry when it is done.");
    return common;
  }
  const seconds = spec.activeDeadlineSeconds ?? status.storedWorkflowTemplateSpec?.activeDeadlineSeconds ?? Infinity;
  if (spec.shutdown || now >= (parseTime(status.startedAt) ?? Infinity) + seconds * 1000)
    throw new Refusal('the workflow has been stopped, or is past its deadline. Ask again when it has ended.');
  const steps = new StoredSteps(workflow);
  return {
    ...common,
    isLive: true,
    isHeld: holdOf(status) !== undefined,
    isUnresolved: (node) => steps.isUnresolved(node),
  };
}

export interface NextRun extends RetriedNodes {
  isLive?: boolean;
  /** Parameters or templates have changed. */
  needsReview?: boolean;
  now: number;
}

export function nextRun(workflow: Workflow, next: NextRun): Applied {
  const { nodes, progress, resourcesDuration } = rollUp(new Map(Object.entries(next.nodes)));
  const planned = { nodes: Object.keys(nodes).length > 0 ? nodes : undefined, progress, resourcesDuration };
  const begun = next.isLive ? goOn(workflow, planned, next) : startAgain(workflow, planned);
  const metadata = {
    ...begun.metadata,
    annotations: { ...begun.metadata.annotations, ...nextRunAnnotation(workflow) },
  };
  const attempts = asSuperseded(next.rerun, runNumber({ metadata }), next.now);
  if (attempts.length > 0) Object.assign(metadata.annotations, historyAnnotation({ metadata }, { attempts }));
  if (Buffer.byteLength(JSON.stringify(metadata.annotations)) > annotationBytes)
    throw new Refusal(
      "the workflow's annotations have no room for what must be noted. Remove a large one, and ask again.",
    );
  return { workflow: { ...begun, metadata }, chosen: next.chosen, superseded: next.rerun };
}

function startAgain(workflow: Workflow, planned: WorkflowStatus): Workflow {
  const { metadata, status = {} } = workflow;
  const { [labels.archivingStatus]: _archived, ...kept } = metadata.labels ?? {};
  const { storedTemplates, storedWorkflowTemplateSpec, artifactRepositoryRef, outputs, conditions, estimatedDuration } =
    status;
  return withStatus(
    { ...workflow, metadata: { ...metadata, labels: kept } },
    {
      phase: 'Pending',
      ...planned,
      storedTemplates,
      storedWorkflowTemplateSpec,
      artifactRepositoryRef,
      outputs,
      conditions: conditions?.filter(({ type = '' }) => !conditionsOfOneRun.has(type)),
      estimatedDuration,
    },
  );
}

function goOn(workflow: Workflow, planned: WorkflowStatus, { rerun, needsReview = false }: NextRun): Workflow {
  const { metadata, status = {} } = workflow;
  const nodes = Object.values(planned.nodes ?? {});
  const superseded = new Set(rerun.map(({ id }) => id));
  const repair = new Repair(workflow);
  const run = runNumber({ metadata: { ...metadata, annotations: nextRunAnnotation(workflow) } });
  repair.isStopping ||= rerun.some(isAtWork);
  repair.owesReview ||= needsReview;
  const carried = nodes.filter(({ id }) => !superseded.has(id));
  if (needsReview) for (const node of carried) if (takesInputsAnew(node, planned)) node.inputs = undefined;
  return withStatus(
    {
      ...workflow,
      metadata: { ...metadata, annotations: { ...metadata.annotations, ...repair.annotationOfRun(run, carried) } },
    },
    {
      ...status,
      ...planned,
      compressedNodes: undefined,
      offloadNodeStatusVersion: undefined,
      synchronization: repair.isStopping
        ? status.synchronization
        : withoutAbandoned(status.synchronization, planned.nodes),
      outputs: globalsLeftBy(nodes, status.outputs),
      conditions: status.conditions?.filter(({ type }) => type !== heldCondition),
    },
  );
}

/** A template hands its inputs on to steps that have yet to begin. A step that is at work has been given its own. */
function takesInputsAnew(node: NodeStatus, { nodes = {} }: WorkflowStatus): boolean {
  const body = node.type === 'Retry' ? nodes[node.children?.find((id) => nodes[id]?.nodeFlag?.retried) ?? ''] : node;
  return (
    !isFinished(node.phase) &&
    (node.synchronizationStatus !== undefined || body?.type === 'Steps' || body?.type === 'DAG')
  );
}

/** To go on after its end, a workflow must be rid of what had held it up. */
export function withoutStops(workflow: Workflow): Workflow {
  return withSpecs(workflow, ({ shutdown: _shutdown, suspend: _suspend, ...spec }) => {
    if (spec.activeDeadlineSeconds === 0) delete spec.activeDeadlineSeconds;
    return spec;
  });
}

/** Changes the spec, and the stored one if there is one. */
export function withSpecs(workflow: Workflow, change: (spec: WorkflowSpec) => WorkflowSpec): Workflow {
  const stored = workflow.status?.storedWorkflowTemplateSpec;
  return {
    ...workflow,
    spec: change(workflow.spec),
    status: { ...workflow.status, storedWorkflowTemplateSpec: stored && change(stored) },
  };
}
