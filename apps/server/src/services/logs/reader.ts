import type { LogEntry, PodLogOptions, WorkflowLogRequest } from '@tiphys/api';
import { labels, messageOf, owningWorkflow, type Pod, type Workflow } from '@tiphys/core';
import { regexpSize } from '@tiphys/expr';
import { isNotFound, KubeError, linesOf, listPages, resources, unlessNotFound, type Selection } from '@tiphys/kube';
import { RE2JS } from 're2js';
import { invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { archivedLogs, longestLine, type ArchivedLog } from './archived.ts';

/** What one pod's container wrote. */
export interface Log {
  podName: string;
  /** Absent when the pod is gone. */
  podUid?: string;
  startedAt: string;
  hasEnded: boolean;
  read(signal: AbortSignal): AsyncIterable<LogEntry>;
}

/** Finds and reads the logs that one request asks for. */
export class LogReader {
  /** The pods in question. */
  readonly selection: Selection;
  readonly #workflow: Workflow;
  readonly #request: WorkflowLogRequest;
  readonly #options: PodLogOptions & { container: string };
  readonly #pattern?: RE2JS;
  readonly #call: Call;

  constructor(workflow: Workflow, request: WorkflowLogRequest, call: Call) {
    const { namespace, name } = workflow.metadata;
    this.selection = {
      namespace,
      labelSelector: [`${labels.workflow}=${name}`, request.selector].filter(Boolean).join(','),
      fieldSelector: request.podName && `metadata.name=${request.podName}`,
    };
    this.#workflow = workflow;
    this.#request = request;
    this.#options = { container: 'main', ...request.logOptions };
    this.#pattern = request.grep === undefined ? undefined : compile(request.grep);
    this.#call = call;
  }

  get isOfOnePod(): boolean {
    return this.#request.podName !== undefined;
  }

  /** The logs that exist now, oldest first. That of a pod which is gone comes from the artifact store. */
  async available(workflow: Workflow): Promise<Log[]> {
    const live: Log[] = [];
    const { kube, signal } = this.#call;
    for await (const { items } of listPages(kube, resources.pods, { ...this.selection, signal })) {
      live.push(...items.flatMap((pod) => this.ofPod(pod) ?? []));
    }
    const names = new Set(live.map((log) => log.podName));
    const archived = this.#archived(workflow)
      .filter((log) => !names.has(log.podName))
      .map((log): Log => ({ ...log, hasEnded: true, read: (signal) => this.#entries(log.podName, log.lines(signal)) }));
    return [...archived, ...live].sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  }

  /** Nothing until the container has started. */
  ofPod(pod: Pod): Log | undefined {
    const { name = '', uid, creationTimestamp = '' } = pod.metadata;
    const statuses = [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])];
    const { state } = statuses.find((status) => status.name === this.#options.container) ?? {};
    const hasStarted = state?.running ?? state?.terminated?.containerID;
    if (!hasStarted || owningWorkflow(pod)?.uid !== this.#workflow.metadata.uid) return undefined;

    const read = (signal: AbortSignal): AsyncIterable<LogEntry> => this.#entries(name, this.#linesOfPod(name, signal));
    return { podName: name, podUid: uid, startedAt: creationTimestamp, hasEnded: !state?.running, read };
  }

  async *#linesOfPod(name: string, signal: AbortSignal): AsyncGenerator<string> {
    const { kube } = this.#call;
    const { metadata } = this.#workflow;
    try {
      const stream = await kube.podLogs({ namespace: metadata.namespace, name }, { ...this.#options, signal });
      yield* linesOf(stream, longestLine);
    } catch (error) {
      if (isNotFound(error)) {
        // It was collected a moment ago, and so its result is stored.
        const latest = await unlessNotFound(kube.get(resources.workflows, metadata, { signal }));
        const archived = latest && this.#archived(latest).find((log) => log.podName === name);
        if (archived) yield* archived.lines(signal);
      } else if (error instanceof KubeError && (error.code === 400 || error.code >= 500) && !this.isOfOnePod) {
        // One node that is out of reach must not hide the logs on the others.
        yield `[this log cannot be read: ${error.message}]`;
      } else {
        throw error;
      }
    }
  }

  #archived(workflow: Workflow): ArchivedLog[] {
    const { podName, selector } = this.#request;
    // Only a pod has labels to select by, or an earlier run of a container.
    if (selector || this.#options.previous) return [];
    return archivedLogs(workflow, this.#options, this.#call).filter((log) => log.podName === (podName ?? log.podName));
  }

  async *#entries(podName: string, lines: AsyncIterable<string>): AsyncGenerator<LogEntry> {
    for await (const content of lines) if (this.#pattern?.test(content) ?? true) yield { content, podName };
  }
}

function compile(pattern: string): RE2JS {
  if (pattern.length > 1000) throw invalid('grep may have at most 1000 characters');
  if (regexpSize(pattern) > 2000) throw invalid('grep repeats too much. Use * or + in place of large counts.');
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw invalid(`grep is not a valid regular expression: ${messageOf(error)}`);
  }
}
