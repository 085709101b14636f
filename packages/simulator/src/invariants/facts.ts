import { isFinished, parseTime, type NodeStatus, type Workflow, type WorkflowIdentity } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import type { Write } from '../api/server.ts';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Execution } from '../cluster/ledger.ts';
import type { Simulation } from '../simulation.ts';

export { isBeingRevised, runOf } from '../cluster/runs.ts';

// The checks read the stored objects by themselves, so that a fault in the engine cannot hide itself from them.

export function isByController({ by }: Write): boolean {
  return by.startsWith('controller');
}

/** It shows a step whose result a memoized resubmit took from the original. */
export function isReused(node: NodeStatus | undefined): boolean {
  return node?.phase === 'Skipped' && node.message?.startsWith('original pod: ') === true;
}

/** The stock CLI has retried it, or it is a memoized resubmit, and the controller has yet to notice. */
export function isResetByClient({ status }: Workflow): boolean {
  return !status?.phase && (status?.startedAt ?? status?.nodes ?? status?.compressedNodes) !== undefined;
}

export function storedWorkflow({ server }: Simulation, identity: WorkflowIdentity): Workflow | undefined {
  const stored = server.find(resources.workflows, identity);
  return stored?.metadata.uid === identity.uid ? stored : undefined;
}

/** The execution's workflow, unless that has completed or been deleted since, or a request has superseded the execution. */
export function runningWorkflowOf(simulation: Simulation, execution: Execution): Workflow | undefined {
  const stored = storedWorkflow(simulation, execution.workflow);
  return stored &&
    simulation.ledger.runs.counts(execution) &&
    !isResetByClient(stored) &&
    !isFinished(stored.status?.phase)
    ? stored
    : undefined;
}

export function storedNodeOf(simulation: Simulation, execution: Execution): NodeStatus | undefined {
  return allNodesOf(runningWorkflowOf(simulation, execution)?.status)[execution.nodeId];
}

/** Whether a stop, the workflow's deadline or the step's timeout may have come before the controller knew of its pod. */
export function mayBeMissed(
  { timeline }: Simulation,
  { isStray, plan, template, nodeId }: Execution,
  workflow: Workflow,
): boolean {
  const node = allNodesOf(workflow.status)[nodeId];
  const wasStopped = node ? isStopped(node) : hasStoppedStep(workflow);
  const hasTimeout = plan.templates.get(template)?.timeout !== undefined;
  return isStray === true && (hasTimeout || wasStopped || isCutOff(workflow, timeline.now));
}

export function hasStoppedStep({ status }: Workflow): boolean {
  return Object.values(allNodesOf(status)).some(isStopped);
}

function isStopped({ message = '' }: NodeStatus): boolean {
  return /stopped by (request$|the failureStrategy)/.test(message);
}

export function isCutOff({ spec, status }: Workflow, at: number): boolean {
  const deadline = (parseTime(status?.startedAt) ?? 0) + (spec.activeDeadlineSeconds ?? Infinity) * 1000;
  return spec.shutdown !== undefined || at >= deadline;
}

/** Whether the stored status still needs the execution's result. */
export function isAwaited(simulation: Simulation, execution: Execution): boolean {
  if (!runningWorkflowOf(simulation, execution)) return false;
  const node = storedNodeOf(simulation, execution);
  const restarts = Number(execution.attempt.split('.')[1] ?? 0);
  return !isFinished(node?.phase) && restarts >= (node?.failedPodRestarts ?? 0);
}

/** Whether it is at work and holds up what comes after it, which a daemon that is ready does not. */
export function isBusy(simulation: Simulation, execution: Execution): boolean {
  return execution.isLive && isAwaited(simulation, execution) && !storedNodeOf(simulation, execution)?.daemoned;
}

export interface Segment {
  /** The name of the steps or DAG node that the step is in. */
  holder: string;
  step: string;
  /** Tells the members of a loop, and a step's hooks, apart. */
  member: string;
  isHook: boolean;
}

/** The steps on the way to a node, outermost first. */
export function pathOf(nodeName: string): Segment[] {
  return Array.from(nodeName.matchAll(/(?:\[\d+])?\.(s\d+)(?:\(\d+:\d+\))?(\.hooks\.\w+|\.onExit)?/g), (match) => ({
    holder: nodeName.slice(0, match.index),
    step: match[1] ?? '',
    member: match[0],
    isHook: match[2] !== undefined,
  }));
}
