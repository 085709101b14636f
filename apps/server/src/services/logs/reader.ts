import type { LogEntry, PodLogOptions, WorkflowLogRequest } from '@tiphys/api';
import { Readable } from 'node:stream';
import {
  isChunk,
  isFinished,
  labels,
  messageOf,
  nodesOf,
  owningWorkflow,
  podName as podNameOf,
  type NodeStatus,
  type Pod,
  type Workflow,
} from '@tiphys/core';
import { factsOf, mentionsWarm } from '@tiphys/engine';
import { regexpSize } from '@tiphys/expr';
import { isNotFound, KubeError, linesOf, listPages, resources, unlessNotFound, type Selection } from '@tiphys/kube';
import { RE2JS } from 're2js';
import stripAnsi from 'strip-ansi';
import { invalid } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { isAgent, nodeIdIn, resourceSteps, summaryOf } from './agent-steps.ts';
import { archivedLogs, everyMain, longestLine, type ArchivedLog } from './archived.ts';
import { isWorker, stepLinesOf } from './warm-steps.ts';

interface Source {
  podName: string;
  container: string;
}

/** What one pod's container wrote. */
export interface Log extends Source {
  /** Absent when the pod is gone. */
  podUid?: string;
  startedAt: string;
  hasEnded: boolean;
  /** A worker's log holds those of many steps, and may lack the one that is wanted. */
  isShared?: boolean;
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
  /** The resource step that was asked for by its pod's name. */
  readonly #step?: NodeStatus;
  #hasReadAgent = false;
  #hadNode = false;
  /** For each step whose lines have come, whether from a worker. One that is archived too must not come twice. */
  readonly #isFromWorker = new Map<string, boolean>();
  readonly #done = new AbortController();

  constructor(workflow: Workflow, request: WorkflowLogRequest, call: Call) {
    const { namespace, name } = workflow.metadata;
    this.#step = request.podName === undefined ? undefined : resourceSteps(workflow).get(request.podName);
    const selectors = [`${labels.workflow}=${name}`, request.selector, this.#step && `${labels.component}=agent`];
    this.selection = {
      namespace,
      labelSelector: selectors.filter(Boolean).join(','),
      fieldSelector:
        this.#step || mentionsWarm(workflow) ? undefined : request.podName && `metadata.name=${request.podName}`,
    };
    this.#workflow = workflow;
    this.#request = request;
    this.#options = { container: 'main', ...request.logOptions };
    this.#pattern = request.grep === undefined ? undefined : compileGrep(request.grep);
    this.#call = call;
  }

  get podName(): string | undefined {
    return this.#request.podName;
  }

  get isOfOneContainer(): boolean {
    return this.#request.podName !== undefined && this.#options.container !== everyMain && !this.#step;
  }

  /** Whether the one step that was asked for has ended. Its worker's log goes on, so only its node can tell. */
  hasStepEnded(workflow: Workflow): boolean {
    const { podName: wanted } = this.#request;
    if (wanted === undefined || this.#step || this.selection.fieldSelector) return false;
    const nodes = Object.values(nodesOf(workflow.status));
    const node = nodes.find((each) => each.type === 'Pod' && podNameOf(workflow, each) === wanted);
    this.#hadNode ||= node !== undefined;
    // It may end and move into a chunk between two writes.
    return node ? isFinished(node.phase) : this.#hadNode && nodes.some(isChunk);
  }

  /** Has the reading of workers' logs end with what is there now. */
  stopFollowing(): void {
    this.#done.abort();
  }

  /** The logs that exist now, oldest first. That of a pod which is gone comes from the artifact store. */
  async available(workflow: Workflow): Promise<Log[]> {
    const live: Log[] = [];
    const { kube, signal } = this.#call;
    for await (const { items } of listPages(kube, resources.pods, { ...this.selection, signal })) {
      live.push(...items.flatMap((pod) => this.ofPod(pod)));
    }
    const names = new Set(live.map((log) => log.podName));
    const steps = resourceSteps(workflow);
    // The agent's log has the lines of every resource step.
    const archived = [...this.#archived(workflow), ...this.#summaries(workflow, steps)]
      .filter((log) => !names.has(log.podName) && !(this.#hasReadAgent && steps.has(log.podName)))
      .map((log): Log => ({ ...log, hasEnded: true, read: (signal) => this.#ofArchive(log, signal) }));
    return [...archived, ...live].sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  }

  /** A container has no log until it has started. */
  ofPod(pod: Pod): Log[] {
    if (owningWorkflow(pod)?.uid !== this.#workflow.metadata.uid) return [];
    const { name: podName = '', uid: podUid, creationTimestamp: startedAt = '' } = pod.metadata;
    const holdsSteps =
      isWorker(pod) && ['main', everyMain].includes(this.#options.container) && podName !== this.#request.podName;
    if (!holdsSteps && !this.#step && podName !== (this.#request.podName ?? podName)) return [];
    const statuses = [...(pod.status?.initContainerStatuses ?? []), ...(pod.status?.containerStatuses ?? [])];
    const wanted = this.#options.container === everyMain ? factsOf(pod).mains : [this.#options.container];
    return wanted.flatMap((container) => {
      const { state } = statuses.find((status) => status.name === container) ?? {};
      if (!(state?.running ?? state?.terminated?.containerID)) return [];
      const source = { podName, container };
      if (holdsSteps) {
        const read: Log['read'] = (signal) => this.#ofWorker(pod, signal);
        return { ...source, podUid, startedAt, hasEnded: !state?.running, isShared: true, read };
      }
      const shown = this.#step ? { podName: this.#request.podName ?? '', container } : source;
      const read: Log['read'] = (signal) => this.#entries(shown, this.#ofStep(this.#linesOfPod(source, signal)));
      this.#hasReadAgent ||= isAgent(pod);
      return { ...source, podUid, startedAt, hasEnded: !state?.running, read };
    });
  }

  async *#ofArchive(log: ArchivedLog, signal: AbortSignal): AsyncGenerator<LogEntry> {
    if (this.#isFromWorker.get(log.podName)) return;
    this.#isFromWorker.set(log.podName, false);
    yield* this.#entries(log, log.lines(signal));
  }

  async *#ofWorker(worker: Pod, signal: AbortSignal): AsyncGenerator<LogEntry> {
    const source = { podName: worker.metadata.name ?? '', container: 'main' };
    const { podName: wanted } = this.#request;
    const reading = {
      workflow: this.#workflow,
      worker,
      options: this.#options,
      wants: (name: string) => name === (wanted ?? name) && this.#isFromWorker.get(name) !== false,
      read: (options: PodLogOptions, until: AbortSignal) => this.#linesOfPod(source, until, options),
      done: this.#done.signal,
    };
    const container = this.#options.container === everyMain && { container: 'main' };
    for await (const line of stepLinesOf(reading, signal)) {
      this.#isFromWorker.set(line.podName, true);
      if (this.#matches(line.text)) yield { content: line.text, podName: line.podName, ...container };
    }
  }

  /** One step's share of the agent's log. */
  async *#ofStep(lines: AsyncIterable<string>): AsyncGenerator<string> {
    for await (const line of lines) if (!this.#step || nodeIdIn(line) === this.#step.id) yield line;
  }

  #summaries(workflow: Workflow, steps: Map<string, NodeStatus>): ArchivedLog[] {
    const { podName: wanted, selector } = this.#request;
    if (steps.size === 0 || selector || !['main', everyMain].includes(this.#options.container)) return [];
    const archived = new Set(this.#archived(workflow).map((log) => log.podName));
    return [...steps]
      .filter(([podName, node]) => isFinished(node.phase) && !archived.has(podName) && podName === (wanted ?? podName))
      .map(([podName, node]) => ({
        podName,
        container: 'main',
        startedAt: node.startedAt ?? '',
        lines: () => Readable.from([summaryOf(node)]),
      }));
  }

  async *#linesOfPod(
    { podName: name, container }: Source,
    signal: AbortSignal,
    options: PodLogOptions = this.#options,
  ): AsyncGenerator<string> {
    const { kube } = this.#call;
    const { metadata } = this.#workflow;
    try {
      const stream = await kube.podLogs({ namespace: metadata.namespace, name }, { ...options, container, signal });
      yield* linesOf(stream, longestLine);
    } catch (error) {
      if (isNotFound(error)) {
        // It was collected a moment ago, and so its result is stored.
        const latest = await unlessNotFound(kube.get(resources.workflows, metadata, { signal }));
        const archived =
          latest && this.#archived(latest).find((log) => log.podName === name && log.container === container);
        if (archived) yield* archived.lines(signal);
      } else if (error instanceof KubeError && (error.code === 400 || error.code >= 500) && !this.isOfOneContainer) {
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

  async *#entries({ podName, container }: Source, lines: AsyncIterable<string>): AsyncGenerator<LogEntry> {
    const source = this.#options.container === everyMain ? { podName, container } : { podName };
    for await (const content of lines) if (this.#matches(content)) yield { content, ...source };
  }

  /** A line counts as it was written, and as a terminal shows it. */
  #matches(line: string): boolean {
    const pattern = this.#pattern;
    return !pattern || pattern.test(line) || (line.includes('\u001B') && pattern.test(stripAnsi(line)));
  }
}

export function compileGrep(pattern: string): RE2JS {
  if (pattern.length > 1000) throw invalid('grep may have at most 1000 characters');
  if (regexpSize(pattern) > 2000) throw invalid('grep repeats too much. Use * or + in place of large counts.');
  try {
    return RE2JS.compile(pattern);
  } catch (error) {
    throw invalid(`grep is not a valid regular expression: ${messageOf(error)}`);
  }
}
