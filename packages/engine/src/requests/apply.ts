import { hash } from 'node:crypto';
import {
  isAtBreakpoint,
  isFinished,
  nodeMatcher,
  nodesOf,
  runNumber,
  type RequestOptions,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { withStatus } from '../runtime/with-status.ts';
import type { Applied, Sources } from './applied.ts';
import { Refusal } from './refusal.ts';
import { planRetry } from './retry.ts';
import { stopSteps } from './running-steps.ts';
import { planSkip } from './skip.ts';
import {
  changeSuspendedNodes,
  passBreakpoints,
  readValues,
  suspendedNodes,
  type NodeChange,
} from './suspended-nodes.ts';

/** What a request does to a workflow. The controller and every preview call this. Whatever it throws is a refusal. */
export function applyRequest(workflow: Workflow, request: WorkflowRequest, now: number, sources: Sources): Applied {
  const { run = runNumber(workflow), expect } = request.options;
  if (run !== runNumber(workflow)) throw new Refusal('the workflow has been retried meanwhile. Look at it again.');
  const applied = apply(workflow, request, now, sources);
  if (expect && expect !== digestOfChoice(applied))
    throw new Refusal(
      'the workflow has moved on, and this would now choose other steps than its preview. Look at it again.',
    );
  return applied;
}

/** For the option `expect`. */
export function digestOfChoice({ chosen }: Applied): string {
  return hash(
    'sha256',
    chosen
      .map(({ id }) => id)
      .sort()
      .join(),
    'base64url',
  ).slice(0, 16);
}

function apply(workflow: Workflow, request: WorkflowRequest, now: number, sources: Sources): Applied {
  const { spec, metadata, status } = workflow;
  const refuseIfCompleted = (message: string): void => {
    if (isFinished(status?.phase)) throw new Refusal(message);
  };
  switch (request.kind) {
    case 'retry':
      return planRetry(workflow, request.options, now, sources);
    case 'skip':
      return planSkip(workflow, request.options, now, sources);
    case 'stop': {
      refuseIfCompleted(
        `cannot shutdown a completed workflow: workflow: "${metadata.name}", namespace: "${metadata.namespace}"`,
      );
      const { nodeFieldSelector, running } = request.options;
      if (running && !nodeFieldSelector)
        throw new Refusal('running is for the steps that a nodeFieldSelector matches.');
      if (running) return stopSteps(workflow, request.options, now);
      if (nodeFieldSelector) return changeSuspended(workflow, { ...request.options, phase: 'Failed' }, now);
      const terminates = request.value === 'Terminate' || spec.shutdown === 'Terminate';
      return ofNoStep({ ...workflow, spec: { ...spec, shutdown: terminates ? 'Terminate' : 'Stop' } });
    }
    case 'suspend':
      refuseIfCompleted('cannot suspend completed workflows');
      return ofNoStep({ ...workflow, spec: { ...spec, suspend: true } });
    case 'resume':
      return resume(workflow, request.options, now);
    case 'set':
      if (!request.options.nodeFieldSelector)
        throw new Refusal("'set' currently only targets suspend nodes, use a node field selector to target them");
      return changeSuspended(workflow, request.options, now);
  }
}

function resume(workflow: Workflow, options: RequestOptions<'resume'>, now: number): Applied {
  const { nodeFieldSelector, message: note, outputParameters, workflowOnly } = options;
  if (workflowOnly && (nodeFieldSelector || outputParameters))
    throw new Refusal('workflowOnly resumes no step. Leave out nodeFieldSelector and outputParameters.');
  const resumed = nodeFieldSelector ? workflow : { ...workflow, spec: { ...workflow.spec, suspend: undefined } };
  if (workflowOnly) return ofNoStep(resumed);

  const stopped = Object.values(nodesOf(workflow.status)).filter(isAtBreakpoint).filter(nodeMatcher(nodeFieldSelector));
  const isForBreakpoints =
    stopped.length > 0 &&
    readValues(outputParameters).size === 0 &&
    suspendedNodes(workflow, nodeFieldSelector).length === 0;
  const applied = isForBreakpoints
    ? ofNoStep(resumed)
    : changeSuspended(resumed, { nodeFieldSelector, note, outputParameters, phase: 'Succeeded' }, now);
  if (stopped.length === 0) return applied;
  const passed = passBreakpoints(applied.workflow, stopped, now);
  return { ...applied, workflow: withStatus(passed, passed.status ?? {}), chosen: [...applied.chosen, ...stopped] };
}

function changeSuspended(workflow: Workflow, change: NodeChange, now: number): Applied {
  const chosen = suspendedNodes(workflow, change.nodeFieldSelector);
  return { workflow: changeSuspendedNodes(workflow, change, now), chosen, superseded: [] };
}

function ofNoStep(workflow: Workflow): Applied {
  return { workflow, chosen: [], superseded: [] };
}
