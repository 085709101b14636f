import {
  annotations,
  answerTo,
  expandNodes,
  isFinished,
  pendingRequests,
  readRequest,
  type RequestKind,
  type Workflow,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import { allNodesOf } from '../cluster/chunks.ts';
import { decoded, waitingSuspendNodes } from '../people/stock-cli.ts';
import type { Simulation } from '../simulation.ts';
import { isBeingRevised, isByController, isResetByClient, runOf } from './facts.ts';

/** The controller removes these when they have served. */
const ownNotes = new Set<string>([annotations.notices, annotations.extensions]);

/** A request is answered once, in the very write that applies it. Any other write undoes nothing and revives nothing. */
export function checkRequests(simulation: Simulation): void {
  const answered = new Set<string>();
  simulation.server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!before || !after || !isByController(write)) return;
    const [kind, second] = pendingRequests(before).filter((each) => !pendingRequests(after).includes(each));
    if (!kind) {
      const fault = stalenessIn(before, after);
      return fault && simulation.violate('no stale write', `${write.by} ${fault} of ${after.metadata.name}`);
    }
    const key = `${after.metadata.uid} ${readRequest(before, kind).request.options.id}`;
    const fault = second
      ? 'shares its write with another'
      : answered.has(key)
        ? 'is answered twice'
        : faultInAnswer(kind, before, after);
    answered.add(key);
    return fault && simulation.violate('requests', `the ${kind} request for ${after.metadata.name} ${fault}`);
  });
}

/** The stock CLI's resubmit copies the original's count, from which the copy counts on. */
function countOf({ metadata }: Workflow): number {
  return Number(metadata.annotations?.[annotations.run]?.split('/')[1] ?? 0);
}

function stalenessIn(before: Workflow, after: Workflow): string | undefined {
  // A retry lifts the suspension under which the run before it ended.
  const isLifted =
    isResetByClient(before) && before.metadata.annotations?.[annotations.endedSuspended] && !after.spec.suspend;
  // The rule "extensions" holds the fields that the stock CLI drops, which any write may put back.
  const expected = isLifted ? { ...before.spec, suspend: undefined } : before.spec;
  if (!isSameJson(expected, after.spec) && !isSameJson(expected, decoded(after.spec))) return 'changed the spec';
  if (pendingRequests(after).length > pendingRequests(before).length) return 'brought back a request';
  const lost = Object.keys(before.metadata.annotations ?? {}).find(
    (key) => after.metadata.annotations?.[key] === undefined && !ownNotes.has(key),
  );
  if (lost) return `dropped the annotation ${lost}`;
  // A write that only notes a sent notification takes no reset over.
  const takesOver = isResetByClient(before) && before.status?.startedAt && !isSameJson(before.status, after.status);
  if (runOf(after) !== (takesOver ? countOf(before) + 1 : runOf(before))) return 'has the wrong run number';
  if (isResetByClient(before)) return undefined;
  const [was, is] = [before.status, after.status];
  if (isFinished(was?.phase) && (was?.phase !== is?.phase || was?.finishedAt !== is?.finishedAt))
    return 'changed the end';
  if (was?.phase === 'Running' && is?.phase === 'Pending') return 'took back the start';
  const later = allNodesOf(is);
  const lostNode =
    !isBeingRevised(before) && Object.values(allNodesOf(was)).find(({ id, startedAt }) => startedAt && !later[id]);
  return lostNode ? `dropped the node ${lostNode.name}` : undefined;
}

function faultInAnswer(kind: RequestKind, before: Workflow, after: Workflow): string | undefined {
  const { options, value } = readRequest(before, kind).request;
  const answer = answerTo(after, kind, options.id);
  if (!answer) return 'is removed without an answer';
  if (!answer.applied) {
    const [was, is] = [before, after].map(expandNodes).map(({ spec, status }) => decoded([spec, status]));
    const isUnchanged = isSameJson(was, is);
    return isUnchanged && answer.message ? undefined : 'is refused, but changes something or gives no reason';
  }
  const { spec, status } = after;
  const gatesToKeep = 'workflowOnly' in options && options.workflowOnly ? waitingSuspendNodes(before).length : 0;
  const goesOn = !isFinished(status?.phase) && runOf(after) === countOf(before) + 1 && !spec.shutdown;
  const messages = Object.values(allNodesOf(status)).map(({ message = '' }) => message);
  const isApplied = {
    retry: goesOn,
    skip: goesOn && messages.includes('skipped by request'),
    stop:
      'running' in options
        ? spec.shutdown === before.spec.shutdown &&
          messages.some((message) => /^Stopping|^stopped by request/.test(message))
        : spec.shutdown === value || spec.shutdown === 'Terminate',
    suspend: spec.suspend === true,
    resume: !spec.suspend && waitingSuspendNodes(after).length === gatesToKeep,
    set: true,
  }[kind];
  return isApplied ? undefined : 'is answered, but not applied in full';
}
