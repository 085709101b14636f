// Retry, stop, suspend, resume and set. Each is a function from one stored workflow to the next, and runs while no engine does.
// The write that stores its result also removes its label, so it takes effect exactly once.
import {
  isFinished,
  messageOf,
  pendingRequests,
  readRequest,
  requestKeys,
  runNumber,
  type RequestAnswer,
  type RequestKind,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import type { WorkflowEvent } from '../runtime/effects.ts';
import { Refusal } from './refusal.ts';
import { adoptClientReset, planRetry, wasResetByClient } from './retry.ts';
import { changeSuspendedNodes } from './suspended-nodes.ts';

export interface Intervention {
  /** To be stored in one write, before anything else is done. */
  workflow: Workflow;
  /** To be recorded after that write. */
  event?: WorkflowEvent;
}

/** What somebody has asked of the workflow, if anything: one request, applied or refused, or a client's own reset. */
export function intervene(stored: Workflow, now: number): Intervention | undefined {
  if (wasResetByClient(stored)) return { workflow: adoptClientReset(stored, now) };
  const [kind] = pendingRequests(stored);
  if (!kind) return undefined;

  const { request, fault } = readRequest(stored, kind);
  const { id, uid = stored.metadata.uid ?? '' } = request.options;
  if (uid !== stored.metadata.uid) return { workflow: answer(stored, kind, undefined) };
  try {
    if (fault) throw new Refusal(fault);
    const event = { type: 'Normal', reason: 'RequestApplied', message: `Applied the ${kind} request` } as const;
    return { workflow: answer(apply(stored, request, now), kind, { id, uid, applied: true }), event };
  } catch (error) {
    // Whatever went wrong, the label must go, or the request would be tried for ever.
    const message = messageOf(error);
    const event = {
      type: 'Warning',
      reason: 'RequestRefused',
      message: `Refused the ${kind} request: ${message}`,
    } as const;
    return { workflow: answer(stored, kind, { id, uid, applied: false, message }), event };
  }
}

function apply(workflow: Workflow, request: WorkflowRequest, now: number): Workflow {
  const { spec, metadata, status } = workflow;
  const refuseIfCompleted = (message: string): void => {
    if (isFinished(status?.phase)) throw new Refusal(message);
  };
  const { run = runNumber(workflow) } = request.options;
  if (run !== runNumber(workflow)) throw new Refusal('the workflow has been retried meanwhile. Look at it again.');
  switch (request.kind) {
    case 'retry':
      return planRetry(workflow, request.options, now).workflow;
    case 'stop': {
      refuseIfCompleted(
        `cannot shutdown a completed workflow: workflow: "${metadata.name}", namespace: "${metadata.namespace}"`,
      );
      if (request.options.nodeFieldSelector)
        return changeSuspendedNodes(workflow, { ...request.options, phase: 'Failed' }, now);
      const terminates = request.value === 'Terminate' || spec.shutdown === 'Terminate';
      return { ...workflow, spec: { ...spec, shutdown: terminates ? 'Terminate' : 'Stop' } };
    }
    case 'suspend':
      refuseIfCompleted('cannot suspend completed workflows');
      return { ...workflow, spec: { ...spec, suspend: true } };
    case 'resume': {
      const { nodeFieldSelector, message: note, outputParameters, workflowOnly } = request.options;
      if (workflowOnly && (nodeFieldSelector || outputParameters))
        throw new Refusal('workflowOnly resumes no step. Leave out nodeFieldSelector and outputParameters.');
      const resumed = nodeFieldSelector ? workflow : { ...workflow, spec: { ...spec, suspend: undefined } };
      if (workflowOnly) return resumed;
      return changeSuspendedNodes(resumed, { nodeFieldSelector, note, outputParameters, phase: 'Succeeded' }, now);
    }
    case 'set':
      if (!request.options.nodeFieldSelector)
        throw new Refusal("'set' currently only targets suspend nodes, use a node field selector to target them");
      return changeSuspendedNodes(workflow, request.options, now);
  }
}

/** Removes the request in the same write that applies it, so that it applies once. */
function answer(workflow: Workflow, kind: RequestKind, given: RequestAnswer | undefined): Workflow {
  const keys = requestKeys(kind);
  const { [keys.label]: _label, ...labels } = workflow.metadata.labels ?? {};
  const { [keys.options]: _options, ...annotations } = workflow.metadata.annotations ?? {};
  if (given) annotations[keys.answer] = JSON.stringify(given);
  return { ...workflow, metadata: { ...workflow.metadata, labels, annotations } };
}
