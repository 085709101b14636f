import type { Readable } from 'node:stream';
import type { LogEntry, PodLogOptions, WorkflowLogRequest } from '@tiphys/api';
import { ArtifactNotFoundError } from '@tiphys/artifacts';
import {
  labels,
  messageOf,
  owningWorkflow,
  parseTime,
  podName,
  type Artifact,
  type NodeStatus,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { linesOf, listPages, resources, unlessNotFound, type Selection } from '@tiphys/kube';
import { RE2JS } from 're2js';
import { locate, openAsCaller } from '../../artifacts/stores.ts';
import { invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { withNodes } from '../workflows/find.ts';
import { excerpt } from './excerpt.ts';

/** What one pod's container wrote. */
export interface Log {
  podName: string;
  /** Absent when the pod is gone. */
  podUid?: string;
  startedAt: string;
  hasEnded: boolean;
  read(signal: AbortSignal): AsyncIterable<LogEntry>;
}

/** A longer line comes in parts. */
const longestLine = 1024 * 1024;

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
    const archived = this.#archivedLogs(workflow).filter((log) => !names.has(log.podName));
    return [...archived, ...live].sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  }

  /** Nothing until the container has started. */
  ofPod(pod: Pod): Log | undefined {
    const { name = '', namespace, uid, creationTimestamp = '' } = pod.metadata;
    const statuses = [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])];
    const { state } = statuses.find((status) => status.name === this.#options.container) ?? {};
    const hasStarted = state?.running ?? state?.terminated?.containerID;
    if (!hasStarted || owningWorkflow(pod)?.uid !== this.#workflow.metadata.uid) return undefined;

    const read = async (signal: AbortSignal): Promise<AsyncIterable<string> | undefined> => {
      const stream = await unlessNotFound(this.#call.kube.podLogs({ namespace, name }, { ...this.#options, signal }));
      return stream && linesOf(stream, longestLine);
    };
    return {
      podName: name,
      podUid: uid,
      startedAt: creationTimestamp,
      hasEnded: !state?.running,
      read: (signal) => this.#entries(name, read(signal)),
    };
  }

  #archivedLogs(workflow: Workflow): Log[] {
    const { container, previous, sinceSeconds, sinceTime } = this.#options;
    // Only a pod has labels to select by, or an earlier run of a container.
    if (this.#request.selector || previous) return [];
    const since = sinceSeconds === undefined ? (parseTime(sinceTime) ?? 0) : Date.now() - sinceSeconds * 1000;

    return Object.values(withNodes(workflow).status?.nodes ?? {}).flatMap((node) => {
      const artifact = node.outputs?.artifacts?.find(({ name, deleted }) => name === `${container}-logs` && !deleted);
      if (node.type !== 'Pod' || !artifact || (parseTime(node.finishedAt) ?? since) < since) return [];
      const name = podName(workflow, node);
      if ((this.#request.podName ?? name) !== name) return [];
      const read = (signal: AbortSignal): AsyncIterable<LogEntry> =>
        this.#entries(name, this.#readArchived(workflow, node, artifact, signal));
      return { podName: name, startedAt: node.startedAt ?? '', hasEnded: true, read };
    });
  }

  async #readArchived(
    workflow: Workflow,
    node: NodeStatus,
    artifact: Artifact,
    signal: AbortSignal,
  ): Promise<AsyncIterable<string> | undefined> {
    const location = locate(workflow, node, artifact, this.#call);
    const store = await openAsCaller(location, workflow.metadata.namespace, { ...this.#call, signal });
    const stream: Readable | void = await store.openStream().catch((error: unknown) => {
      if (!(error instanceof ArtifactNotFoundError)) throw error;
    });
    return stream ? excerpt(linesOf(stream, longestLine), this.#options) : undefined;
  }

  async *#entries(pod: string, lines: Promise<AsyncIterable<string> | undefined>): AsyncGenerator<LogEntry> {
    for await (const content of (await lines) ?? []) {
      if (this.#pattern?.test(content) ?? true) yield { content, podName: pod };
    }
  }
}

function compile(pattern: string): RE2JS {
  if (pattern.length > 1000) throw invalid('grep may have at most 1000 characters');
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw invalid(`grep is not a valid regular expression: ${messageOf(error)}`);
  }
}
