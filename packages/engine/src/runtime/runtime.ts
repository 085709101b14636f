// The lowest layer that runs: processes, nodes, what is observed, and the order of writes and effects.
//
// - It knows no template, and imports nothing from the layers above it.
// - All that it holds follows from the stored workflow and the evidence, so it can be thrown away at any moment.
// - Every change to the status goes through `setStatus` or the node store, which tell the journal.
// - Every effect goes through the outbox, which holds it back until what it rests on is stored.
import {
  identityOf,
  isFinished,
  nodesOf,
  runNumber,
  type ChunkSummary,
  type KubernetesObject,
  type NodeStatus,
  type ObjectMeta,
  type Pod,
  type Workflow,
  type WorkflowIdentity,
  type WorkflowSpec,
  type WorkflowStatus,
  type WorkflowTaskResult,
} from '@tiphys/core';
import type { TaskEntry } from '../agent/contract.ts';
import { asSuperseded, historyAnnotation, historyOf, type SupersededAttempt } from '../graph/history.ts';
import { reasonFor, statusDecisions } from './decisions.ts';
import { Evidence } from './evidence.ts';
import { Journal } from './journal.ts';
import { NodeStore } from './node-store.ts';
import { Outbox } from './outbox.ts';
import { Repair } from './repair.ts';
import { Scheduler } from './scheduler.ts';
import { StatusSize } from './status-size.ts';

export abstract class Runtime {
  /** As last stored, with `edits` still to be made. It has no status: see `status` and `nodes`. */
  workflow: Workflow;
  edits: { metadata?: Pick<ObjectMeta, 'labels' | 'annotations'>; spec?: WorkflowSpec } | undefined;
  readonly identity: WorkflowIdentity;
  /** How often it has been retried or repaired. A step's pod or task has the number that `repair` gives. */
  readonly number: number;
  readonly repair: Repair;
  readonly status: WorkflowStatus;
  readonly nodes: NodeStore;

  readonly scheduler = new Scheduler();
  readonly journal = new Journal();
  readonly outbox = new Outbox(this.scheduler, this.journal);

  readonly pods = new Evidence<Pod>();
  readonly taskResults = new Evidence<WorkflowTaskResult>();
  readonly tasks = new Evidence<TaskEntry>();

  #superseded: SupersededAttempt[] | undefined;

  constructor(workflow: Workflow, chunks?: ReadonlyMap<string, ChunkSummary>) {
    const { nodes: _nodes, compressedNodes: _compressed, ...status } = workflow.status ?? {};
    this.workflow = { ...workflow, status: undefined };
    this.identity = identityOf(workflow);
    this.number = runNumber(workflow);
    this.repair = new Repair(workflow);
    this.status = status;
    this.nodes = new NodeStore(nodesOf(workflow.status), {
      workflowName: this.identity.name,
      scheduler: this.scheduler,
      journal: this.journal,
      chunks,
      size: new StatusSize({
        whole: () => this.snapshot(),
        withoutNodes: () => ({ ...this.workflow, spec: this.edits?.spec ?? this.workflow.spec, status: this.status }),
      }),
    });
    this.nodes.onDiscard((discarded) => this.#supersede(discarded));
  }

  /** The workflow as it should be stored now. */
  abstract snapshot(): Workflow;

  get now(): number {
    return this.scheduler.now;
  }

  get isCompleted(): boolean {
    return isFinished(this.status.phase);
  }

  /** The attempts in the workflow's history. */
  get superseded(): readonly SupersededAttempt[] {
    return (this.#superseded ??= historyOf(this.#edited).attempts);
  }

  get #edited(): KubernetesObject {
    return { metadata: { ...this.workflow.metadata, annotations: this.metadata('annotations') } };
  }

  /** Its labels or annotations, with those that are yet to be stored. */
  metadata(field: 'labels' | 'annotations'): Record<string, string> {
    return { ...this.workflow.metadata[field], ...this.edits?.metadata?.[field] };
  }

  setStatus(changes: Partial<WorkflowStatus>): void {
    const keys = Object.keys(changes) as (keyof WorkflowStatus)[];
    if (keys.every((key) => this.status[key] === changes[key])) return;
    this.nodes.size.otherChanges(
      keys.map((key) => this.status[key]),
      Object.values(changes),
    );
    const reason = reasonFor(statusDecisions, changes, this.status);
    Object.assign(this.status, changes);
    this.journal.changed(reason);
  }

  #supersede(nodes: readonly NodeStatus[]): void {
    for (const node of nodes) this.repair.supersede(node);
    const attempts = asSuperseded(nodes, this.number, this.now);
    if (attempts.length === 0) return;
    this.#superseded = undefined;
    const annotations = { ...this.edits?.metadata?.annotations, ...historyAnnotation(this.#edited, { attempts }) };
    this.edits = { ...this.edits, metadata: { ...this.edits?.metadata, annotations } };
  }
}
