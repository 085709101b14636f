import { isRecord, parseJson } from './json.ts';
import type { KubernetesObject } from './kubernetes.ts';
import { argoKey } from './labels.ts';
import { formatProblems, messageOf } from './problems.ts';
import { anyJson, both, flag, integer, list, struct, text, type Infer, type Schema } from './schema/builder.ts';
import { decode } from './schema/decode.ts';

/** What can be asked of a workflow by label, in the order in which the controller applies them. */
export const requestKinds = ['stop', 'skip', 'retry', 'suspend', 'resume', 'set'] as const;
export type RequestKind = (typeof requestKinds)[number];

/**
 * With `run`, a request is refused unless the workflow has had just that many retries and skips, and with `expect`
 * unless it chooses the steps of the preview that gave this digest. `by` says who asked.
 */
const addressed = struct({ id: text, uid: text, run: integer, expect: text, by: text });
/** `outputParameters` is a JSON object, or one as text as in Argo's API. */
export const requestOptionSchemas = {
  /** Without `running`, a selector matches only suspend steps. */
  stop: both(addressed, struct({ nodeFieldSelector: text, message: text, running: flag })),
  skip: both(addressed, struct({ nodeFieldSelector: text, message: text, outputParameters: anyJson })),
  retry: both(
    addressed,
    struct({ restartSuccessful: flag, nodeFieldSelector: text, parameters: list(text), refreshTemplates: flag }),
  ),
  suspend: addressed,
  /** `message` is added to that of each step that is resumed. `workflowOnly` leaves every suspend step waiting. */
  resume: both(
    addressed,
    struct({ nodeFieldSelector: text, message: text, outputParameters: anyJson, workflowOnly: flag }),
  ),
  set: both(addressed, struct({ nodeFieldSelector: text, message: text, phase: text, outputParameters: anyJson })),
} satisfies Record<RequestKind, Schema>;

export type RequestOptions<K extends RequestKind = RequestKind> = Infer<(typeof requestOptionSchemas)[K]>;

/** A label's `value` matters only to stop, where `Terminate` skips the exit handlers. */
export type WorkflowRequest = {
  [K in RequestKind]: { kind: K; value?: string; options: RequestOptions<K> };
}[RequestKind];

export interface RequestAnswer {
  id?: string;
  /** Resubmitting copies annotations, so an answer names the workflow that it is about. */
  uid: string;
  applied: boolean;
  /** Why the request was refused, or what its maker should know of one that was applied. */
  message?: string;
}

export function requestKeys(kind: RequestKind): { label: string; options: string; answer: string } {
  return { label: argoKey(kind), options: argoKey(`${kind}-options`), answer: argoKey(`${kind}-answer`) };
}

export function pendingRequests({ metadata }: KubernetesObject): RequestKind[] {
  return requestKinds.filter((kind) => metadata.labels?.[requestKeys(kind).label] !== undefined);
}

export interface RequestPatch {
  metadata: { labels: Record<string, string>; annotations: Record<string, string> };
}

/** The merge patch that makes a request. */
export function requestPatch({ kind, value = 'true', options }: WorkflowRequest): RequestPatch {
  const keys = requestKeys(kind);
  return { metadata: { labels: { [keys.label]: value }, annotations: { [keys.options]: JSON.stringify(options) } } };
}

/** The pending request of one kind. With a `fault`, its options are only those that could be read. */
export function readRequest(
  { metadata }: KubernetesObject,
  kind: RequestKind,
): { request: WorkflowRequest; fault?: string } {
  const keys = requestKeys(kind);
  const value = metadata.labels?.[keys.label];
  try {
    const given = parseJson(metadata.annotations?.[keys.options] ?? '{}');
    const { value: options, problems } = decode<RequestOptions>(requestOptionSchemas[kind], given);
    const fault = problems.length > 0 ? `annotation ${keys.options}: ${formatProblems(problems)}` : undefined;
    return { request: { kind, value, options: options ?? {} }, fault };
  } catch (error) {
    return {
      request: { kind, value, options: {} },
      fault: `annotation ${keys.options} is not JSON: ${messageOf(error)}`,
    };
  }
}

/** The controller's answer to the request with this `id`, or to the last request of the kind if none is given. */
export function answerTo({ metadata }: KubernetesObject, kind: RequestKind, id?: string): RequestAnswer | undefined {
  try {
    const answer = parseJson(metadata.annotations?.[requestKeys(kind).answer] ?? 'null');
    if (!isRecord(answer) || answer.uid !== metadata.uid || (id !== undefined && answer.id !== id)) return undefined;
    return answer as unknown as RequestAnswer;
  } catch {
    // Anyone may edit an annotation; one that is not JSON is simply no answer.
    return undefined;
  }
}
