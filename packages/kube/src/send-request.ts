import { randomUUID } from 'node:crypto';
import {
  answerTo,
  pendingRequests,
  readRequest,
  requestKeys,
  requestPatch,
  type Workflow,
  type WorkflowRequest,
} from '@tiphys/core';
import { keyOf, type KubeClient, type ObjectRef } from './client.ts';
import { systemClock, type Clock } from './clock.ts';
import { isConflict, isTransient, KubeError } from './errors.ts';
import { resources } from './resources.ts';

export class RequestError extends Error {
  override readonly name = 'RequestError';
  /**
   * `refused`: by the controller, whose reason is the message. `busy`: another request of the kind is pending.
   * `unanswered`: time ran out. `gone`: the workflow was deleted meanwhile.
   */
  readonly outcome: 'refused' | 'busy' | 'unanswered' | 'gone';

  constructor(outcome: RequestError['outcome'], message: string) {
    super(message);
    this.outcome = outcome;
  }
}

export interface SendRequestOptions {
  /** Default 30 s. */
  timeoutMs?: number;
  /** Further labels to set in the same patch, such as who asked. */
  labels?: Record<string, string>;
  signal?: AbortSignal;
  clock?: Clock;
}

const pollMs = 200;

/**
 * Asks the controller to act on a workflow, and returns the workflow once it has. With a `uid` in `ref`, no other
 * workflow of that name is touched. Needs only the right to patch. Throws a RequestError or a KubeError.
 */
export async function sendRequest(
  client: Pick<KubeClient, 'patch' | 'watch'>,
  ref: ObjectRef & { uid?: string },
  request: WorkflowRequest,
  options: SendRequestOptions = {},
): Promise<Workflow> {
  const { timeoutMs = 30_000, clock = systemClock } = options;
  const { kind } = request;
  const id = request.options.id ?? randomUUID();
  const limit = new AbortController();
  const cancelLimit = clock.after(timeoutMs, () => limit.abort());
  const signal = options.signal ? AbortSignal.any([options.signal, limit.signal]) : limit.signal;
  let { uid } = ref;
  let isPlaced = false;

  const gone = (): RequestError => new RequestError('gone', `Workflow ${keyOf(ref)} was deleted before the ${kind}.`);
  const isAnswered = (workflow: Workflow): boolean => answerTo(workflow, kind, id) !== undefined;

  /** An empty patch reads the workflow for a caller who may not `get` it. */
  async function read(): Promise<Workflow> {
    const workflow = await client.patch(
      resources.workflows,
      ref,
      { type: 'merge', body: {} },
      { dryRun: true, signal },
    );
    uid ??= workflow.metadata.uid;
    if (workflow.metadata.uid !== uid) throw gone();
    return workflow;
  }

  async function place(workflow: Workflow): Promise<Workflow> {
    if (pendingRequests(workflow).includes(kind)) {
      // It is ours if the reply to our own patch was lost.
      if (readRequest(workflow, kind).request.options.id === id) return workflow;
      throw new RequestError('busy', `Workflow ${keyOf(ref)} has a ${kind} request pending. Wait for its answer.`);
    }
    const { metadata } = requestPatch({ ...request, options: { ...request.options, id, uid } });
    // With the version, two callers at once cannot overwrite each other's request.
    const { resourceVersion } = workflow.metadata;
    const body = { metadata: { ...metadata, labels: { ...options.labels, ...metadata.labels }, resourceVersion } };
    return client.patch(resources.workflows, ref, { type: 'merge', body }, { signal });
  }

  async function watchForAnswer({ metadata }: Workflow): Promise<Workflow | undefined> {
    const { namespace, name, resourceVersion } = metadata;
    const selection = { namespace, fieldSelector: `metadata.name=${name}`, resourceVersion };
    try {
      for await (const { type, object } of client.watch(resources.workflows, { ...selection, signal })) {
        if (isAnswered(object)) return object;
        if (type === 'DELETED') throw gone();
      }
    } catch (error) {
      // Without the right to watch, or without a watch that works, the caller's loop polls.
      if (!(error instanceof KubeError)) throw error;
    }
    return undefined;
  }

  async function attempt(): Promise<Workflow | undefined> {
    let workflow = await read();
    if (isAnswered(workflow)) return workflow;
    if (!isPlaced) workflow = await place(workflow);
    isPlaced = true;
    return watchForAnswer(workflow);
  }

  let setback: unknown;
  try {
    for (;;) {
      const answered = await attempt().catch((error: unknown) => {
        if (!isConflict(error) && !isTransient(error)) throw error;
        setback = error;
      });
      const answer = answered && answerTo(answered, kind, id);
      if (answered && answer?.applied) return answered;
      if (answer) throw new RequestError('refused', answer.message ?? `The ${kind} was refused.`);
      await clock.sleep(pollMs * clock.random(), signal);
    }
  } catch (error) {
    if (!limit.signal.aborted) throw error;
    if (!isPlaced) {
      const message = `The Kubernetes API did not confirm the ${kind} of workflow ${keyOf(ref)} in time.`;
      throw setback ?? new KubeError({ code: 0, reason: 'Timeout', message });
    }
    const problem = `The controller did not answer the ${kind} of workflow ${keyOf(ref)} within ${timeoutMs / 1000} s.`;
    const remedy = `The request stands while the label ${requestKeys(kind).label} does. Check that the controller runs.`;
    throw new RequestError('unanswered', `${problem} ${remedy}`);
  } finally {
    cancelLimit();
  }
}
