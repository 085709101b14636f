import { hash } from 'node:crypto';
import {
  annotations,
  isFailure,
  isFinished,
  parseTime,
  type KubernetesObject,
  type NodePhase,
  type NodeStatus,
  type WorkflowPhase,
} from '@tiphys/core';
import { isWork } from '../graph/edges.ts';
import { Repair } from '../runtime/repair.ts';
import type { RunView } from '../runtime/view.ts';
import type { Span } from './contract.ts';
import { Unsaved } from './unsaved.ts';

export interface SpanContext {
  traceId: string;
  spanId: string;
}

/** When something began, and since when it has been in its phase. The status has only whole seconds. */
interface Progress {
  start: number;
  phase: NodePhase | WorkflowPhase | undefined;
  since: number;
}

/** IDs follow from the workflow and the run in which it started, so a trace goes on across controllers with nothing stored. */
export function workflowSpan(workflow: KubernetesObject): SpanContext {
  const digest = hash('sha256', `${workflow.metadata.uid}/${new Repair(workflow).since}`);
  return { traceId: digest.slice(0, 32), spanId: digest.slice(32, 48) };
}

/** The spans of one run of a workflow. Those that tell of the status wait until it is stored. */
export class Trace {
  readonly #run: RunView;
  readonly #root: SpanContext;
  readonly #unsaved: Unsaved<Span>;
  readonly #nodes = new Map<string, Progress>();
  readonly #workflow: Progress;

  constructor(run: RunView) {
    const { status, workflow } = run;
    this.#run = run;
    this.#root = workflowSpan(workflow);
    this.#unsaved = new Unsaved(run.journal, (spans) => run.outbox.tell('recordSpans', { spans }));
    run.nodes.onPhase((node) => this.#nodeChanged(node));
    const startedAt = parseTime(status.startedAt);
    // Nothing says when a retry was asked for, so its trace begins with the engine's first step.
    const start = (run.repair.since === 0 ? parseTime(workflow.metadata.creationTimestamp) : startedAt) ?? Infinity;
    const isRunning = status.phase === 'Running';
    this.#workflow = {
      start,
      phase: isRunning ? 'Running' : 'Pending',
      since: isRunning ? (startedAt ?? start) : start,
    };
    for (const node of run.nodes.byId.values()) {
      const since = parseTime(node.startedAt) ?? Infinity;
      if (!isFinished(node.phase)) this.#nodes.set(node.id, { start: since, phase: node.phase, since });
    }
  }

  get annotations(): Record<string, string> {
    return { [annotations.traceId]: this.#root.traceId };
  }

  /** The W3C header that makes a step's own spans children of its node's. */
  traceparent(node: NodeStatus): string {
    return `00-${this.#root.traceId}-${this.#idOf(node.id)}-01`;
  }

  workflowChanged(): void {
    const { status, identity, now } = this.#run;
    const { phase, message } = status;
    const progress = this.#workflow;
    progress.start = Math.min(progress.start, now);
    this.#enter(progress, phase, { name: 'workflow_phase', attributes: { phase: progress.phase } });
    if (!isFinished(phase)) return;
    const attributes = { name: identity.name, namespace: identity.namespace, phase };
    const error = isFailure(phase) ? (message ?? phase) : undefined;
    this.#unsaved.hold({ name: 'workflow', ...this.#root, start: progress.start, end: now, attributes, error });
  }

  #nodeChanged(node: NodeStatus): void {
    const { identity, now } = this.#run;
    const { id, phase, message } = node;
    const spanId = this.#idOf(id);
    const progress = this.#nodes.get(id) ?? { start: now, phase, since: now };
    const ofPhase = { node_id: id, node_phase: progress.phase, message };
    this.#enter(progress, phase, { name: 'node_phase', parentId: spanId, attributes: ofPhase });
    if (!isFinished(phase)) return void this.#nodes.set(id, progress);

    this.#nodes.delete(id);
    const { name, namespace } = identity;
    this.#unsaved.hold({
      ...this.#since(progress.start, node.boundaryID),
      name: 'node',
      spanId,
      attributes: { node_id: id, name, namespace, node_type: node.type, node_name: node.name, phase },
      error: isFailure(phase) ? (message ?? phase) : undefined,
    });
  }

  /** Ends the spans of nodes that a request has ended, and keeps times that are finer than the status's. */
  takeOver(previous: Trace): void {
    for (const [id, progress] of previous.#nodes) {
      const node = this.#run.nodes.byId.get(id);
      if (!node || (!isFinished(node.phase) && node.phase !== progress.phase)) continue;
      this.#nodes.set(id, progress);
      this.#nodeChanged(node);
    }
    this.#unsaved.release();
  }

  /** Something that was done for a node, or else for the workflow, and has just ended. */
  record(name: string, start: number, nodeId: string | undefined, attributes: Span['attributes']): void {
    this.#unsaved.hold({ ...this.#since(start, nodeId), name, attributes });
  }

  /** Ends the span of the phase that is left, unless no time has passed in it. */
  #enter(progress: Progress, phase: Progress['phase'], left: Pick<Span, 'name' | 'parentId' | 'attributes'>): void {
    const { now } = this.#run;
    if (progress.phase === phase) return;
    if (progress.since < now) this.#unsaved.hold({ ...this.#since(progress.since), ...left });
    Object.assign(progress, { phase, since: now });
  }

  #since(start: number, parentNodeId?: string): Omit<Span, 'name'> {
    const { now } = this.#run;
    const parentId = parentNodeId ? this.#idOf(parentNodeId) : this.#root.spanId;
    return { traceId: this.#root.traceId, parentId, start: Math.min(start, now), end: now };
  }

  #idOf(nodeId: string): string {
    const { nodes, repair } = this.#run;
    const node = nodes.byId.get(nodeId);
    // A step that a repair runs again is in the same trace.
    const run = node && isWork(node) && repair.runOf(nodeId) > repair.since ? `/${repair.runOf(nodeId)}` : '';
    return hash('sha256', `${this.#root.traceId}/${nodeId}${run}`).slice(0, 16);
  }
}
