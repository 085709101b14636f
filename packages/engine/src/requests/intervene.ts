// Retry, skip, stop, suspend, resume and set. Each is a function from one stored workflow to the next, and runs while no
// engine does. The write that stores its result also removes its label, so it takes effect exactly once.
import {
  formatTime,
  messageOf,
  pendingRequests,
  readRequest,
  requestKeys,
  type JsonValue,
  type RequestAnswer,
  type RequestKind,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { historyAnnotation } from '../graph/history.ts';
import type { WorkflowEvent } from '../runtime/effects.ts';
import type { Sources } from './applied.ts';
import { applyRequest } from './apply.ts';
import { Refusal } from './refusal.ts';
import { adoptClientReset, wasResetByClient } from './retry.ts';

export interface Intervention {
  /** To be stored in one write, before anything else is done. */
  workflow: Workflow;
  /** To be recorded after that write. */
  event?: WorkflowEvent;
}

/**
 * Whether a request is pending that chooses among the steps at work. The status may lack some of those, so an engine
 * must first store all that it knows.
 */
export function needsAllSteps(stored: Workflow): boolean {
  const choosesSteps = (kind: RequestKind): boolean =>
    kind === 'retry' || kind === 'skip' || 'running' in readRequest(stored, kind).request.options;
  return stored.status?.phase === 'Running' && pendingRequests(stored).some(choosesSteps);
}

/** What somebody has asked of the workflow, if anything: one request, applied or refused, or a client's own reset. */
export function intervene(stored: Workflow, now: number, sources: Sources): Intervention | undefined {
  if (wasResetByClient(stored)) return { workflow: adoptClientReset(stored, now) };
  const [kind] = pendingRequests(stored);
  if (!kind) return undefined;

  const { request, fault } = readRequest(stored, kind);
  const { id, uid = stored.metadata.uid ?? '' } = request.options;
  if (uid !== stored.metadata.uid) return { workflow: withoutRequest(stored, kind) };
  try {
    if (fault) throw new Refusal(fault);
    const { workflow, note } = applyRequest(stored, request, now, sources);
    const message = `Applied the ${kind} request${note ? `. ${note}` : ''}`;
    return {
      workflow: answered(workflow, request, { id, uid, applied: true, message: note }, now),
      event: { type: 'Normal', reason: 'RequestApplied', message },
    };
  } catch (error) {
    // Whatever went wrong, the label must go, or the request would be tried for ever.
    const message = messageOf(error);
    return {
      workflow: answered(stored, request, { id, uid, applied: false, message }, now),
      event: { type: 'Warning', reason: 'RequestRefused', message: `Refused the ${kind} request: ${message}` },
    };
  }
}

function answered(workflow: Workflow, request: WorkflowRequest, answer: RequestAnswer, now: number): Workflow {
  const { metadata, ...rest } = withoutRequest(workflow, request.kind);
  const { id: _id, uid: _uid, run: _run, expect: _expect, by, ...options } = request.options;
  const kind = request.kind === 'stop' && request.value === 'Terminate' ? 'terminate' : request.kind;
  const { applied, message } = answer;
  const requests = [{ kind, at: formatTime(now), by, options: withoutEmpty(options), applied, message }];
  const annotations = {
    ...metadata.annotations,
    ...historyAnnotation({ metadata }, { requests }),
    [requestKeys(request.kind).answer]: JSON.stringify(answer),
  };
  return { ...rest, metadata: { ...metadata, annotations } };
}

/** Clients send what was not given as empty. */
function withoutEmpty(options: object): JsonValue {
  const isEmpty = (value: unknown): boolean => !value || /^("?\{}"?|\[])$/.test(JSON.stringify(value));
  return Object.fromEntries(Object.entries(options).filter(([, value]) => !isEmpty(value)));
}

/** Removes the request in the same write that applies it, so that it applies once. */
function withoutRequest(workflow: Workflow, kind: RequestKind): Workflow {
  const keys = requestKeys(kind);
  const { [keys.label]: _label, ...labels } = workflow.metadata.labels ?? {};
  const { [keys.options]: _options, ...annotations } = workflow.metadata.annotations ?? {};
  return { ...workflow, metadata: { ...workflow.metadata, labels, annotations } };
}
