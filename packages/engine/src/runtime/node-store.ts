import { isDeepStrictEqual } from 'node:util';
import {
  chunkKeysAmong,
  formatTime,
  isFinished,
  nodeId,
  type Chunk,
  type ChunkSummary,
  type NodePhase,
  type Nodes,
  type NodeStatus,
  type Outputs,
} from '@tiphys/core';
import { callsAround, replaceByChunk, restoreChunk, type Region } from '../graph/chunks.ts';
import { displayNameOf, isWork, plainName, reachableFrom, removeNodes, type NodeMap } from '../graph/edges.ts';
import { messageFor, type NodeState } from '../graph/node-state.ts';
import { rollUp, withSums, type Rollup } from '../graph/rollup.ts';
import { ChunkIndex } from './chunk-index.ts';
import { nodeDecisions, reasonFor } from './decisions.ts';
import { Evidence } from './evidence.ts';
import type { Journal } from './journal.ts';
import { isReusable, Reusable } from './reusable.ts';
import type { Scheduler, Signal } from './scheduler.ts';
import type { StatusSize } from './status-size.ts';

export interface Outcome {
  phase: NodePhase;
  message?: string;
  outputs?: Outputs;
  /** Now, unless given. */
  finishedAt?: string;
}

export interface Placement {
  name: string;
  /** The nodes that lead to this one. */
  parents: readonly NodeStatus[];
  boundary?: NodeStatus;
}

export type NodeFields = Partial<NodeStatus> & Pick<NodeStatus, 'type' | 'phase'>;

export interface NodeStoreOptions {
  workflowName: string;
  scheduler: Scheduler;
  journal: Journal;
  size: StatusSize;
  chunks?: ReadonlyMap<string, ChunkSummary>;
}

/** The workflow's nodes. Every change goes through here, so that it is stored and wakes whoever waits for it. */
export class NodeStore {
  readonly #byId = new Map<string, NodeStatus>();
  readonly #byName = new Evidence<NodeStatus>();
  /** What was last handed out to be stored, for each node that has not changed since. */
  readonly #copies = new Map<NodeStatus, NodeStatus>();
  readonly #options: NodeStoreOptions;
  readonly #listeners: ((node: NodeStatus) => void)[] = [];
  readonly #discardListeners: ((nodes: readonly NodeStatus[]) => void)[] = [];
  /** A step that waits for its turn still knows its parents as they were. */
  readonly #chunkNodeOf = new WeakMap<NodeStatus, NodeStatus>();
  readonly inChunks: ChunkIndex;
  /** Stored with the nodes, but no part of the tree. */
  readonly reusable: Reusable;
  /** The IDs of the nodes that have been thrown away. */
  readonly discarded = new Set<string>();
  /** How long each node took in an earlier workflow, in seconds, by its name less the workflow's. */
  estimates: ReadonlyMap<string, number | undefined> | undefined;

  constructor(stored: Nodes, options: NodeStoreOptions) {
    this.#options = options;
    const all = Object.values(stored);
    this.reusable = new Reusable(all.filter(isReusable));
    for (const node of all) if (!isReusable(node)) this.#index({ ...node, children: node.children?.slice() });
    for (const node of [...this.#byId.values(), ...this.reusable.all]) options.size.nodeChanges(node, node);
    this.inChunks = new ChunkIndex(options.chunks);
    this.#indexChunks();
  }

  get size(): StatusSize {
    return this.#options.size;
  }

  /** Without those in chunks. */
  get byId(): NodeMap {
    return this.#byId;
  }

  find(name: string): NodeStatus | undefined {
    return this.#byName.get(name);
  }

  isInChunk(id: string): boolean {
    return !this.#byId.has(id) && this.inChunks.has(id);
  }

  hasEnded(id: string): boolean {
    return isFinished(this.#byId.get(id)?.phase) || this.isInChunk(id);
  }

  /** Fires when the node is added, changes phase or becomes a ready daemon. */
  changed(name: string): Signal {
    return this.#byName.changed(name);
  }

  /** The listener is called when a node is added or changes phase, after the journal has the change. */
  onPhase(listener: (node: NodeStatus) => void): void {
    this.#listeners.push(listener);
  }

  /** The listener is called with nodes that are thrown away, as they were. */
  onDiscard(listener: (nodes: readonly NodeStatus[]) => void): void {
    this.#discardListeners.push(listener);
  }

  add({ name: wanted, parents, boundary }: Placement, fields: NodeFields): NodeStatus {
    const { workflowName, scheduler, journal } = this.#options;
    const name = this.#freeName(wanted);
    const node: NodeStatus = {
      id: nodeId(workflowName, name),
      name,
      displayName: displayNameOf(wanted, boundary),
      boundaryID: boundary?.id,
      startedAt: formatTime(scheduler.now),
      estimatedDuration: this.estimates?.get(wanted.slice(workflowName.length)),
      ...fields,
    };
    if (isWork(node)) node.progress ??= '0/1';
    for (const parent of new Set(parents.map((each) => this.#standingFor(each)))) {
      (parent.children ??= []).push(node.id);
      this.#copies.delete(parent);
    }
    this.#index(node);
    this.size.nodeChanges(node, node, parents.length);
    journal.changed(name === wanted ? reasonFor(nodeDecisions, fields) : 'nameCollision');
    this.#tellListeners(node);
    return node;
  }

  update(node: NodeStatus, changes: Partial<NodeStatus>): void {
    const keys = Object.keys(changes) as (keyof NodeStatus)[];
    if (keys.every((key) => node[key] === changes[key])) return;
    const { phase, daemoned } = node;
    const reason = reasonFor(nodeDecisions, changes, node);
    this.size.nodeChanges(node, changes);
    Object.assign(node, changes);
    this.#copies.delete(node);
    this.#options.journal.changed(reason);
    if (node.phase !== phase) this.#tellListeners(node);
    if (node.phase !== phase || node.daemoned !== daemoned) this.#byName.set(plainName(node), node);
  }

  /** For a node that stays open. Its outcome is decided now, and its evidence is about to go. */
  setState(node: NodeStatus, state: Extract<NodeState, { is: 'stopping' }>): void {
    this.update(node, { message: messageFor(state) });
    this.#options.journal.decided(state.is);
  }

  finish(node: NodeStatus, { phase, message, outputs, finishedAt }: Outcome): void {
    this.update(node, {
      phase,
      message: message || undefined,
      outputs,
      finishedAt: finishedAt ?? formatTime(this.#options.scheduler.now),
      daemoned: undefined,
      synchronizationStatus: undefined,
    });
  }

  /** Puts some of a node's children in the given order, and leaves the others where they are. */
  arrange(parent: NodeStatus, ordered: readonly NodeStatus[]): void {
    const ids = new Set(ordered.map(({ id }) => id));
    const next = ids.values();
    const children = parent.children?.map((id) => (ids.has(id) ? (next.next().value ?? id) : id));
    if (children?.some((id, index) => id !== parent.children?.[index])) this.update(parent, { children });
  }

  /** Removes the nodes and all that they lead to. */
  prune(starts: readonly NodeStatus[]): void {
    const removed = reachableFrom(this.#byId, starts);
    this.#forget([...removed]);
    removeNodes(this.#byId, removed);
    this.#indexChunks();
  }

  /** Takes on the outcome of a plan. No process may hold a node meanwhile. */
  replace(planned: Nodes, discarded: readonly NodeStatus[]): void {
    this.#forget(discarded);
    this.#byId.clear();
    for (const node of Object.values(planned)) this.#index(node);
    this.#indexChunks();
  }

  /** Lets go of nodes that have ended, and that the database has. `inChunks` must know of them. */
  replaceByChunk(region: Region, chunkNode: NodeStatus): void {
    for (const changed of replaceByChunk(this.#byId, region, chunkNode)) this.#copies.delete(changed);
    for (const node of region.nodes) {
      this.#byName.set(plainName(node), undefined);
      this.#copies.delete(node);
      this.#chunkNodeOf.set(node, chunkNode);
    }
    this.#index(chunkNode);
    this.#options.journal.changed();
  }

  /** No process may hold the chunk node meanwhile. */
  restoreChunk(parent: NodeStatus, chunkNode: NodeStatus, chunk: Chunk): Region {
    const region = restoreChunk(this.#byId, parent, chunkNode, chunk);
    for (const changed of [chunkNode, ...callsAround(this.#byId, parent)]) this.#copies.delete(changed);
    this.#byName.set(chunkNode.name, undefined);
    this.#chunkNodeOf.delete(chunkNode);
    for (const node of region.nodes) this.#index(node);
    this.#options.journal.changed();
    return region;
  }

  /** The nodes as they should be stored now. One that has not changed since the last time is the same frozen object. */
  snapshot(): Rollup {
    return rollUp(this.#byId, (node, sums) => {
      const last = this.#copies.get(node);
      if (last && last.progress === sums.progress && isDeepStrictEqual(last.resourcesDuration, sums.resourcesDuration))
        return last;
      const copy = Object.freeze(withSums(node, sums));
      this.#copies.set(node, copy);
      return copy;
    });
  }

  #forget(discarded: readonly NodeStatus[]): void {
    // Any node may lose an edge.
    this.#copies.clear();
    for (const node of discarded) {
      this.#byName.set(plainName(node), undefined);
      this.discarded.add(node.id);
    }
    for (const listener of this.#discardListeners) listener(discarded);
    this.#options.journal.decided('nodesDiscarded');
  }

  #indexChunks(): void {
    this.inChunks.keep(chunkKeysAmong(this.#byId.values()));
  }

  #standingFor(node: NodeStatus): NodeStatus {
    const chunkNode = this.#chunkNodeOf.get(node);
    return chunkNode ? this.#standingFor(chunkNode) : node;
  }

  #tellListeners(node: NodeStatus): void {
    for (const listener of this.#listeners) listener(node);
  }

  #index(node: NodeStatus): void {
    this.#byId.set(node.id, node);
    this.#byName.set(plainName(node), node);
  }

  /** IDs are 32-bit hashes, so about one in a hundred workflows of 10,000 nodes has two names with the same ID. */
  #freeName(wanted: string): string {
    const id = nodeId(this.#options.workflowName, wanted);
    return this.#byId.has(id) || this.inChunks.has(id) ? this.#freeName(`${wanted}~`) : wanted;
  }
}
