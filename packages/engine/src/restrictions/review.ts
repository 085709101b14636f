import type { KeyObject } from 'node:crypto';
import { annotations, isFinished, isRecord, type Workflow, type WorkflowStatus } from '@tiphys/core';
import { abandon } from '../lifecycle/abandon.ts';
import type { WorkflowEvent } from '../runtime/effects.ts';
import { looksAlike } from './canonical.ts';
import { checkMemoized } from './memoized.ts';
import { isPrivate, refusalOf, sealedAnnotations, sealKeys, withSealedAnnotations } from './private-annotations.ts';
import { compareWithRecord, nodeName } from './rewrite.ts';
import { readableNodes, type StatusRecord } from './seal.ts';

export interface Review {
  /** What may be believed, without the seal. */
  workflow: Workflow;
  /** Whether that must be stored before anything else is done. */
  isChanged: boolean;
  /** To be recorded after that write. */
  event?: WorkflowEvent;
}

export interface Evidence {
  key: KeyObject;
  /** The newest record of this workflow or, if it never had one, that of another workflow which it carries. */
  record?: StatusRecord;
  /** Whether the workflow's own seal is not the newest that it has had. */
  isSealStale?: boolean;
  /** For a record that `needsOriginal`: the workflow that it is of, as believed. */
  original?: Workflow;
}

const mostNamed = 10;
/** Parts of a status that are read from their sources anyway. */
const sourceFields: ReadonlySet<string> = new Set([
  'storedWorkflowTemplateSpec',
  'storedTemplates',
  'artifactRepositoryRef',
  'persistentVolumeClaims',
  'conditions',
]);

/**
 * Decides what to believe of a stored workflow under `workflowRestrictions`. Where a client has changed the status, what
 * it asked for is applied to the controller's record, and the rest is put back. A status that the record cannot vouch
 * for ends the workflow in Error.
 */
export function reviewStatus(given: Workflow, evidence: Evidence, now: number): Review {
  try {
    return review(given, evidence, now);
  } catch {
    // Anybody may have written the status, in any shape. One that cannot even be compared counts as emptied.
    return review({ ...given, status: { message: 'unreadable' } }, evidence, now);
  }
}

function review(given: Workflow, evidence: Evidence, now: number): Review {
  const { record, isSealStale = false } = evidence;
  const { uid, name, namespace } = given.metadata;
  if (record && record.uid === uid) return reviewRewrite(given, record, evidence, now);
  if (isSealStale) return refuse(given, [`annotation ${sealKeys.seal}`], now);

  const arrival = asArrival(given);
  const fields = suppliedFields(given.status);
  const named = fields.map((field) => `status.${field}`);
  if (fields.every((field) => sourceFields.has(field))) {
    const workflow = { ...arrival, status: undefined };
    // Otherwise its first write seals it.
    return { workflow, isChanged: fields.length > 0, event: putBack(named) };
  }
  const carried = record?.namespace === namespace && isFinished(record?.status.phase) ? record : undefined;
  if (carried && refusalOf(workflowOf(carried)) !== undefined) return refuse(arrival, named, now);
  // A retry from the archive, or a backup that was restored.
  if (carried && carried.name === name) {
    const copied = { ...carried, annotations: sealedAnnotations(arrival) };
    return { ...reviewRewrite(arrival, copied, evidence, now), isChanged: true };
  }
  if (given.status?.phase || !(given.status?.nodes || given.status?.compressedNodes)) {
    return refuse(arrival, [...named, ...Object.values(readableNodes(given.status)).map(nodeName)], now);
  }
  const memoized = checkMemoized(
    arrival,
    carried && (needsOriginal(carried) ? evidence.original : workflowOf(carried)),
  );
  return 'changes' in memoized ? refuse(arrival, memoized.changes, now) : { workflow: memoized, isChanged: true };
}

/** Whether the record is too short to make a memoized resubmit from. */
export function needsOriginal({ digest, status }: StatusRecord): boolean {
  return digest !== undefined || status.offloadNodeStatusVersion !== undefined;
}

function workflowOf({ name, namespace, uid, annotations: sealed, status, nodes }: StatusRecord): Workflow {
  return { metadata: { name, namespace, uid, annotations: sealed }, spec: {}, status: { ...status, nodes } };
}

function reviewRewrite(given: Workflow, record: StatusRecord, { key, isSealStale }: Evidence, now: number): Review {
  const { workflow, hasRequests, changes, isLost } = compareWithRecord(given, record, key, now);
  const named = [...(isSealStale ? [`annotation ${sealKeys.seal}`] : []), ...changes];
  if (isLost) return refuse(workflow, named, now);
  return { workflow, isChanged: hasRequests || named.length > 0, event: putBack(named) };
}

function suppliedFields(status: WorkflowStatus | undefined): string[] {
  const fields = Object.entries(isRecord(status) ? status : {});
  return fields.flatMap(([field, value]) => (looksAlike(value, undefined) ? [] : field));
}

/** A workflow that has no record has no private state either. */
function asArrival(given: Workflow): Workflow {
  const { uid, generation = 1 } = given.metadata;
  const kept = Object.entries(sealedAnnotations(given)).filter((entry) => !isPrivate(uid, entry));
  // It may have run, and been wiped while no controller looked. No pod of that time has so high a run number.
  if (generation > 2) kept.push([annotations.run, `${uid}/${generation}`]);
  return withSealedAnnotations(given, Object.fromEntries(kept));
}

function listOf(names: readonly string[]): string {
  const more = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : '';
  return names.slice(0, mostNamed).join(', ').slice(0, 2000) + more;
}

function putBack(names: readonly string[]): WorkflowEvent | undefined {
  if (names.length === 0) return undefined;
  const message =
    `Refused and undid a change to ${listOf(names)}: under the templateReferencing restriction only the controller ` +
    'writes these. Use retry, stop, suspend, resume or node set.';
  return { type: 'Warning', reason: 'StatusRefused', message };
}

/** The nodes stay, to be looked at. The mark keeps a retry, a resubmit and artifact GC from believing them. */
function refuse(workflow: Workflow, names: readonly string[], now: number): Review {
  const { uid } = workflow.metadata;
  const message =
    `the controller has no record that bears out ${listOf(names)}, which the templateReferencing restriction ` +
    'requires. Submit the workflow anew, with no status.';
  const { [sealKeys.sourcesChecked]: _, ...sealed } = sealedAnnotations(workflow);
  const marked = withSealedAnnotations(workflow, { ...sealed, [sealKeys.refused]: `${uid}/${message}` });
  const event = { type: 'Warning', reason: 'StatusRefused', message } as const;
  return { workflow: abandon(marked, message, now), isChanged: true, event };
}
