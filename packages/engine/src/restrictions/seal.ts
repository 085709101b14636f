import { createHmac, hash, timingSafeEqual, type KeyObject } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { identityOf, isRecord, limits, nodesOf, parseJson } from '@tiphys/core';
import type { Nodes, Workflow, WorkflowIdentity, WorkflowStatus } from '@tiphys/core';
import { exactText } from './canonical.ts';
import { joinTags, nodesText, tagNodes } from './node-tags.ts';
import { sealedAnnotations, sealKeys, withoutSeal } from './private-annotations.ts';

/**
 * What the controller wrote. It travels in an annotation of the same write, so it outlasts both a restart and a client's
 * rewrite of the status. It is a copy where there is room for one, and otherwise holds digests.
 */
export interface StatusRecord extends WorkflowIdentity {
  /** The resource version that the write built on, which orders the records of one workflow. */
  after: string;
  annotations: Record<string, string>;
  /** Without nodes. Large values may be digests: see `recordedStatus`. */
  status: WorkflowStatus;
  /** All nodes or, beside `digest`, the suspend steps that wait, since a client may change those. */
  nodes: Nodes;
  digest?: string;
  /** The tags of the nodes, to check a retry by. */
  tags?: string;
}

/** Nodes above this size are not copied, which would slow every write. */
const largestCopiedNodes = 256 * 1024;
/** Kubernetes allows 256 KiB of annotations. Some are left for requests. */
const annotationBytes = 224 * 1024;
/** What etcd takes above `limits.storedBytes`, less a margin. */
const spareBytes = 48 * 1024;
const longestCopiedText = 1024;
const digestField = '$sha256';
const largeFields = ['storedWorkflowTemplateSpec', 'storedTemplates', 'outputs'] as const;

/** The value of the seal annotation for a workflow that is about to be written, with `storedBytes` besides. */
export function sealOf(workflow: Workflow, key: KeyObject, storedBytes = 0): string {
  const others = Buffer.byteLength(JSON.stringify(withoutSeal(workflow).metadata.annotations ?? {}));
  const room = Math.min(annotationBytes - others, limits.storedBytes + spareBytes - storedBytes);
  let body = '';
  for (const record of recordsOf(workflow, key)) {
    body = deflateRawSync(JSON.stringify(record)).toString('base64url');
    if (body.length <= room) break;
  }
  return `${macOf(body, key)}.${body}`;
}

/** The record in a seal, if that was made with this key. It may be another workflow's. */
export function openSeal(seal: string | undefined, key: KeyObject): StatusRecord | undefined {
  const [mac = '', body = ''] = seal?.split('.', 2) ?? [];
  const [given, expected] = [Buffer.from(mac), Buffer.from(macOf(body, key))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
  return parseJson(inflateRawSync(Buffer.from(body, 'base64url')).toString()) as StatusRecord;
}

export function sealOn({ metadata }: Workflow): string | undefined {
  return metadata.annotations?.[sealKeys.seal];
}

function macOf(body: string, key: KeyObject): string {
  return createHmac('sha256', key).update(`seal/${body}`).digest('base64url');
}

/** Ever smaller records. Each is as safe as the first, and can check fewer rewrites. */
function* recordsOf(workflow: Workflow, key: KeyObject): Generator<StatusRecord> {
  const { nodes: _nodes, compressedNodes: _compressed, ...written } = workflow.status ?? {};
  // The version of offloaded nodes stands for them only where they are not at hand.
  const status = workflow.status?.nodes ? { ...written, offloadNodeStatusVersion: undefined } : written;
  const nodes = readableNodes(workflow.status);
  const identity = identityOf(workflow);
  const common = {
    ...identity,
    after: workflow.metadata.resourceVersion ?? '',
    annotations: sealedAnnotations(workflow),
  };
  if (JSON.stringify(nodes).length <= largestCopiedNodes) yield { ...common, status, nodes };

  const tags = tagNodes(nodes, key, identity.uid);
  const waiting = Object.entries(nodes).filter(([, { type, phase }]) => type === 'Suspend' && phase === 'Running');
  const digested = { ...common, status, nodes: Object.fromEntries(waiting), digest: digestOf(nodesText(nodes, tags)) };
  yield { ...digested, tags: joinTags(tags) };
  const shortened = { ...digested, status: withoutLongTexts(status) as WorkflowStatus };
  yield { ...shortened, tags: joinTags(tags) };
  yield shortened;
  const large = largeFields.flatMap((field) => (status[field] ? [[field, standIn(status[field])] as const] : []));
  yield { ...shortened, status: { ...shortened.status, ...Object.fromEntries(large) }, nodes: {} };
}

/** The nodes of a status that anybody may have written. There are none if they cannot be told apart and linked. */
export function readableNodes(status: WorkflowStatus | undefined): Nodes {
  const isList = (ids: unknown): boolean => ids == null || Array.isArray(ids);
  try {
    const nodes = nodesOf(status);
    const isReadable = (node: unknown): boolean =>
      isRecord(node) && typeof node.name === 'string' && isList(node.children) && isList(node.outboundNodes);
    return isRecord(nodes) && Object.values(nodes).every(isReadable) ? nodes : {};
  } catch {
    // They cannot be decompressed.
    return {};
  }
}

export function digestOf(value: unknown): string {
  return hash('sha256', exactText(value), 'base64url');
}

function standIn(value: unknown): unknown {
  return { [digestField]: digestOf(value) };
}

function mapValues(value: unknown, change: (inner: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map(change);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, each]) => [key, change(each)])) : value;
}

function withoutLongTexts(value: unknown): unknown {
  const isLong = typeof value === 'string' && value.length > longestCopiedText;
  return isLong ? standIn(value) : mapValues(value, withoutLongTexts);
}

/**
 * The record's status, with each value that it has only a digest of taken from the given status. `lost` names the
 * fields for which that has changed, which are left out.
 */
export function recordedStatus(
  record: StatusRecord,
  given: WorkflowStatus = {},
): { status: WorkflowStatus; lost: string[] } {
  if (record.digest === undefined) return { status: record.status, lost: [] };
  let candidates: Map<string, unknown> | undefined;
  const lost = new Set<string>();
  const restore = (value: unknown, field: string): unknown => {
    if (!isRecord(value) || typeof value[digestField] !== 'string' || Object.keys(value).length > 1)
      return mapValues(value, (inner) => restore(inner, field));
    candidates ??= largeValuesOf(given);
    if (!candidates.has(value[digestField])) lost.add(field);
    return candidates.get(value[digestField]);
  };
  const fields = Object.entries(record.status).map(([field, value]) => [field, restore(value, field)] as const);
  return { status: Object.fromEntries(fields.filter(([field]) => !lost.has(field))), lost: [...lost] };
}

function largeValuesOf({
  nodes: _nodes,
  compressedNodes: _compressed,
  ...status
}: WorkflowStatus): Map<string, unknown> {
  const found: unknown[] = largeFields.map((field) => status[field]);
  const collect = (value: unknown): unknown =>
    typeof value === 'string' && value.length > longestCopiedText ? found.push(value) : mapValues(value, collect);
  collect(status);
  return new Map(found.map((value) => [digestOf(value), value]));
}
