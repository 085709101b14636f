import type { KeyObject } from 'node:crypto';
import {
  formatTime,
  isFinished,
  messageOf,
  own,
  type Nodes,
  type NodeStatus,
  type Workflow,
  type WorkflowStatus,
} from '@tiphys/core';
import { removeNodes } from '../graph/edges.ts';
import { changeSuspendedNodes, type NodeChange } from '../requests/suspended-nodes.ts';
import { withStatus } from '../runtime/with-status.ts';
import { looksAlike, nodeText } from './canonical.ts';
import { joinTags, nodesText, placeOf, splitTags, tagNodes } from './node-tags.ts';
import { sealedAnnotations, withSealedAnnotations } from './private-annotations.ts';
import { digestOf, readableNodes, recordedStatus, type StatusRecord } from './seal.ts';

export interface Comparison {
  /** The workflow as the record has it, with what a client asked for applied. */
  workflow: Workflow;
  /** Whether a client asked for anything by its rewrite. */
  hasRequests: boolean;
  /** What else was changed, by name. */
  changes: string[];
  /** Whether the record has too little to put that back. `workflow` then has nodes that cannot be believed. */
  isLost: boolean;
}

export function nodeName({ name }: NodeStatus): string {
  return `node "${name.slice(0, 200)}"`;
}

/** Works out what was done to a workflow since the controller wrote the record. */
export function compareWithRecord(given: Workflow, record: StatusRecord, key: KeyObject, now: number): Comparison {
  const { status, lost } = recordedStatus(record, given.status);
  const restored = withSealedAnnotations(given, record.annotations);
  const givenNodes = readableNodes(given.status);
  const annotationChanges = differing(sealedAnnotations(given), record.annotations).map((each) => `annotation ${each}`);

  const isRetry = isFinished(status.phase) && !given.status?.phase && Boolean(given.status?.startedAt);
  const retry = isRetry ? checkRetry(givenNodes, record, key, now) : undefined;
  if (retry?.changes.length === 0 && lost.length === 0) {
    const reset = { phase: undefined, message: undefined, startedAt: formatTime(now), finishedAt: undefined };
    const workflow = { ...restored, status: { ...status, ...reset, nodes: retry.nodes } };
    return { workflow, hasRequests: true, changes: annotationChanges, isLost: false };
  }

  const checked = checkNodes(given.status, givenNodes, record, key);
  const nodes = Object.keys(checked.nodes).length > 0 ? checked.nodes : undefined;
  const offloadNodeStatusVersion =
    status.offloadNodeStatusVersion ?? (record.digest ? given.status?.offloadNodeStatusVersion : undefined);
  const whole = { ...status, nodes, offloadNodeStatusVersion };
  const recorded = looksAlike(whole.phase || whole, undefined)
    ? { ...restored, status: undefined }
    : withStatus(restored, whole);
  const asked = applySuspendChanges(recorded, givenNodes, now);
  const fields = differing(visibleFields(given.status), visibleFields(recorded.status)).filter(
    // Setting an output of a suspend step may set a global one.
    (field) => field !== 'outputs' || asked.workflow === recorded,
  );
  const fieldChanges = [...new Set([...lost, ...(retry ? [] : fields)])].map((field) => `status.${field}`);
  return {
    workflow: asked.workflow,
    hasRequests: asked.workflow !== recorded,
    changes: [...fieldChanges, ...(retry?.changes ?? checked.changes), ...asked.refusals, ...annotationChanges],
    isLost: checked.isLost || lost.length > 0,
  };
}

function visibleFields(status: WorkflowStatus | undefined): Record<string, unknown> {
  return { ...status, nodes: undefined, compressedNodes: undefined, offloadNodeStatusVersion: undefined };
}

function differing(a: Record<string, unknown>, b: Record<string, unknown>): string[] {
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].filter((key) => !looksAlike(own(a, key), own(b, key)));
}

function isWaiting({ type, phase }: NodeStatus): boolean {
  return type === 'Suspend' && phase === 'Running';
}

/** The nodes as the controller wrote them. Changes to suspend steps that wait are not counted. */
function checkNodes(
  status: WorkflowStatus | undefined,
  given: Nodes,
  record: StatusRecord,
  key: KeyObject,
): { nodes: Nodes; changes: string[]; isLost: boolean } {
  const version = status?.offloadNodeStatusVersion;
  // Only the controller writes to the database.
  if (record.status.offloadNodeStatusVersion) {
    const isLost = version !== record.status.offloadNodeStatusVersion || status?.compressedNodes !== undefined;
    return { nodes: given, changes: isLost ? ['status.offloadNodeStatusVersion'] : [], isLost };
  }
  // They are not at hand, so nothing can be taken from them.
  if (version && !status.nodes && !status.compressedNodes)
    return { nodes: record.digest === undefined ? record.nodes : {}, changes: [], isLost: false };
  if (record.digest === undefined) {
    const isChanged = (id: string): boolean => {
      const [recorded, node] = [own(record.nodes, id), own(given, id)];
      return !recorded || !node || (!isWaiting(recorded) && nodeText(recorded) !== nodeText(node));
    };
    const changed = Object.entries({ ...given, ...record.nodes }).filter(([id]) => isChanged(id));
    return { nodes: record.nodes, changes: changed.map(([, node]) => nodeName(node)), isLost: false };
  }

  const nodes = { ...given, ...record.nodes };
  const tags = tagNodes(nodes, key, record.uid);
  if (digestOf(nodesText(nodes, tags)) === record.digest) return { nodes, changes: [], isLost: false };
  const known = splitTags(record.tags ?? joinTags(tags));
  const changed = Object.entries(nodes).filter(([id]) => !known.has(tags.get(id)?.whole ?? ''));
  const changes = changed.length > 0 ? changed.map(([, node]) => nodeName(node)) : ['status.nodes'];
  return { nodes, changes, isLost: true };
}

/** A retry may remove nodes with all that follows them, and reopen groups. Every other node must be as recorded. */
function checkRetry(
  given: Nodes,
  record: StatusRecord,
  key: KeyObject,
  now: number,
): { nodes: Nodes; changes: string[] } {
  const recordedTags = record.digest ? record.tags : joinTags(tagNodes(record.nodes, key, record.uid));
  if (recordedTags === undefined || record.status.offloadNodeStatusVersion)
    return { nodes: {}, changes: ['status.nodes'] };
  const known = splitTags(recordedTags);
  const tags = tagNodes(given, key, record.uid);
  const nodes = new Map<string, NodeStatus>();
  const changes: string[] = [];
  for (const [id, node] of Object.entries(given)) {
    const { whole = '', place = '' } = tags.get(id) ?? {};
    const checked = own(record.nodes, id) ?? node;
    if (known.has(whole)) nodes.set(id, { ...checked });
    else if (known.has(place) && !node.finishedAt) {
      nodes.set(id, { ...placeOf(node), children: checked.children, phase: 'Running', startedAt: formatTime(now) });
    } else changes.push(nodeName(node));
  }
  removeNodes(nodes, []);
  return { nodes: Object.fromEntries(nodes), changes };
}

/** `resume`, `stop` and `node set` change suspend steps that wait. Each change is made again, as a request. */
function applySuspendChanges(
  recorded: Workflow,
  given: Nodes,
  now: number,
): { workflow: Workflow; refusals: string[] } {
  let workflow = recorded;
  const refusals: string[] = [];
  for (const waiting of Object.values(recorded.status?.nodes ?? {}).filter(isWaiting)) {
    const node = own(given, waiting.id);
    if (!node || nodeText(node) === nodeText(waiting)) continue;
    try {
      const change = changeOf(waiting, node);
      if (change) workflow = changeSuspendedNodes(workflow, change, now);
      else refusals.push(nodeName(waiting));
    } catch (error) {
      refusals.push(`${nodeName(waiting)} (${messageOf(error).slice(0, 200)})`);
    }
  }
  return { workflow, refusals };
}

function changeOf(waiting: NodeStatus, { phase, message, outputs }: NodeStatus): NodeChange | undefined {
  const before = new Map(waiting.outputs?.parameters?.map((parameter) => [parameter.name, parameter]));
  const supplied = (outputs?.parameters ?? []).flatMap(({ name, value }): [string, string][] => {
    const declared = before.get(name);
    const isDefault = phase === 'Succeeded' && value === declared?.valueFrom?.default;
    return value === undefined || value === declared?.value || isDefault ? [] : [[name, value]];
  });
  const change = {
    phase: phase === 'Running' ? undefined : phase,
    message: typeof message === 'string' && message !== waiting.message ? message : undefined,
    outputParameters: supplied.length > 0 ? JSON.stringify(Object.fromEntries(supplied)) : undefined,
  };
  return Object.values(change).some(Boolean) ? { ...change, nodeFieldSelector: `id=${waiting.id}` } : undefined;
}
