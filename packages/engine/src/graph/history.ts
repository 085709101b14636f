// The requests made of a workflow, and the attempts that they superseded. Clients take every node of a status for
// current, so this is an annotation: `<uid>/<deflated JSON>`. The oldest entries give way to its bounds.
import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  annotations,
  decode,
  formatTime,
  isFailure,
  isFinished,
  nodeStatusSchema,
  parseJson,
  schemas,
  type Infer,
  type KubernetesObject,
  type NodeStatus,
} from '@tiphys/core';
import { isWork } from './edges.ts';

export const historyLimits = { attempts: 100, requests: 50, logs: 20, logBytes: 32 * 1024, valueLength: 4096 } as const;

const mostBytes = 48 * 1024;
/** Of the 256 KiB that Kubernetes allows for all annotations. A seal repeats this one. */
const annotationBytes = 208 * 1024;
const mostPlainBytes = 16 * 1024 * 1024;

const { anyJson, flag, integer, list, struct, text } = schemas;
const attemptSchema = struct(
  { hasLog: flag },
  /** `run` is the first run in which it no longer counted. */
  { node: nodeStatusSchema, run: integer, supersededAt: text },
);
const requestSchema = struct({ by: text, options: anyJson, message: text }, { kind: text, at: text, applied: flag });
const historySchema = struct({}, { attempts: list(attemptSchema), requests: list(requestSchema) });

export type SupersededAttempt = Infer<typeof attemptSchema>;
export type PastRequest = Infer<typeof requestSchema>;
/** Each oldest first. */
export type History = Infer<typeof historySchema>;

export function historyOf({ metadata }: KubernetesObject): History {
  const [uid, packed = ''] = metadata.annotations?.[annotations.history]?.split('/') ?? [];
  try {
    if (uid === metadata.uid) {
      const json = inflateRawSync(Buffer.from(packed, 'base64url'), { maxOutputLength: mostPlainBytes });
      const { value, problems } = decode(historySchema, parseJson(json.toString()));
      if (problems.length === 0) return value;
    }
  } catch {
    // Anyone may edit an annotation, and a run must go on without this one.
  }
  return { attempts: [], requests: [] };
}

/** The annotation with these entries added. */
export function historyAnnotation(workflow: KubernetesObject, added: Partial<History>): Record<string, string> {
  const { uid, annotations: { [annotations.history]: _, ...others } = {} } = workflow.metadata;
  const room = Math.min(mostBytes, (annotationBytes - Buffer.byteLength(JSON.stringify(others))) / 2);
  const old = historyOf(workflow);
  const all = [...old.attempts, ...(added.attempts ?? [])].slice(-historyLimits.attempts);
  const withLogs = new Set(all.filter(({ hasLog }) => hasLog).slice(-historyLimits.logs));
  let attempts = all.map((attempt) => ({ ...attempt, hasLog: withLogs.has(attempt) || undefined }));
  let requests = [...old.requests, ...(added.requests ?? [])].slice(-historyLimits.requests);
  for (;;) {
    const json = JSON.stringify({ attempts, requests }, shortened);
    const packed = json.length > mostPlainBytes / 4 ? undefined : deflateRawSync(json).toString('base64url');
    if (packed && (packed.length <= room || attempts.length + requests.length === 0))
      return { [annotations.history]: `${uid}/${packed}` };
    if (attempts.length > 0) attempts = attempts.slice(Math.ceil(attempts.length / 4));
    else requests = requests.slice(Math.ceil(requests.length / 4));
  }
}

function shortened(_key: string, value: unknown): unknown {
  const isLong = typeof value === 'string' && value.length > historyLimits.valueLength;
  return isLong ? `${value.slice(0, historyLimits.valueLength).toWellFormed()}…` : value;
}

/** The entries for nodes that no longer count from `run` on. Failures come last, so the bounds drop them last. */
export function asSuperseded(nodes: Iterable<NodeStatus>, run: number, now: number): SupersededAttempt[] {
  const supersededAt = formatTime(now);
  const rank = ({ phase }: NodeStatus): number => (isFailure(phase) ? 2 : Number(!isFinished(phase)));
  const hasBegun = (node: NodeStatus): boolean =>
    isWork(node)
      ? node.type !== 'Container' && !node.synchronizationStatus
      : node.type === 'Skipped' && rank(node) === 2;
  const begun = [...nodes].filter(hasBegun).sort((a, b) => rank(a) - rank(b));
  return begun.slice(-historyLimits.attempts).map(({ children: _children, daemoned: _daemoned, ...node }) => ({
    node: isFinished(node.phase)
      ? node
      : { ...node, phase: 'Failed', message: `superseded while it was ${node.phase}`, finishedAt: supersededAt },
    run,
    supersededAt,
    hasLog: node.type === 'Pod' && !node.memoizationStatus?.hit,
  }));
}

/** The ConfigMap, in the controller's namespace, that holds the end of the attempt's log. */
export function attemptLogName(workflowUid: string | undefined, { node, run }: SupersededAttempt): string {
  return `attempt-log-${hash('sha256', `${workflowUid}/${node.id}/${run}`).slice(0, 32)}`;
}
