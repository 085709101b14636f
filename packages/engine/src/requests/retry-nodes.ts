import { formatTime, isFailure, isFinished, type Nodes, type NodeStatus } from '@tiphys/core';
import {
  dependantsOf,
  hasLostArtifacts,
  isHook,
  isWork,
  membersOf,
  nodesAt,
  reachableFrom,
  removeNodes,
} from '../graph/edges.ts';
import { stateOf } from '../graph/node-state.ts';
import { waitingToRestart } from '../sharing/slots.ts';
import { RetryGraph } from './retry-graph.ts';

export interface NodeRetry {
  workflowName: string;
  stored: Nodes;
  /** Nodes that run again whatever their phase. */
  isSelected?: (node: NodeStatus) => boolean;
  now: number;
}

export interface RetriedNodes {
  nodes: Nodes;
  /** As they were: those that are removed to be made afresh, and daemons that are started again in place. */
  rerun: NodeStatus[];
}

/** Removes what must run again and reopens what holds it. The engine then goes on as if after a crash. */
export function retryNodes(request: NodeRetry): RetriedNodes {
  return new Planner(request).plan();
}

/** By ID: nodes that are to be made afresh, and groups or DAGs that need other members. */
export interface Revision {
  outdated: ReadonlySet<string>;
  incomplete: ReadonlySet<string>;
}

/** For the nodes of a retry that has been planned: also removes what rests on a decision that has changed. */
export function reviseNodes(request: Omit<NodeRetry, 'isSelected'>, { outdated, incomplete }: Revision): RetriedNodes {
  return new Planner({ ...request, isSelected: ({ id }) => outdated.has(id) }).revise(incomplete);
}

class Planner {
  readonly #request: NodeRetry;
  readonly #nodes: Map<string, NodeStatus>;
  readonly #graph: RetryGraph;
  /** Nodes that go with all that they lead to. */
  readonly #starts = new Set<NodeStatus>();
  readonly #reopened = new Set<NodeStatus>();
  readonly #invalidated = new Set<NodeStatus>();

  constructor(request: NodeRetry) {
    this.#request = request;
    this.#nodes = new Map(Object.values(request.stored).map((node) => [node.id, { ...node }]));
    this.#graph = new RetryGraph(this.#nodes, request.workflowName);
  }

  plan(): RetriedNodes {
    const { isSelected } = this.#request;
    this.#rerunFailures();
    for (const node of this.#nodes.values()) {
      if (this.#graph.isInExitHandler(node)) this.#starts.add(node);
      else if (isSelected?.(node) || hasLostArtifacts(node)) this.#rerun(node);
      else if (!isFinished(node.phase)) this.#takeOver(node);
    }
    return this.#apply();
  }

  revise(incomplete: ReadonlySet<string>): RetriedNodes {
    for (const node of this.#nodes.values()) {
      if (this.#request.isSelected?.(node)) this.#rerun(node);
      if (!incomplete.has(node.id)) continue;
      this.#reopen(node);
      this.#invalidate(node);
    }
    return this.#apply();
  }

  /**
   * The stock CLI reopens all that lies on a path to a failure, so that alone does not void a result. Which groups and
   * templates have lost a step, `reviewDecisions` finds out.
   */
  #takeOver(node: NodeStatus): void {
    const last = node.type === 'Retry' ? membersOf(this.#nodes, node).at(-1) : node;
    if (last && !(isWork(last) && isFailure(last.phase))) return this.#reopen(node);
    this.#rerun(node);
  }

  #hooksOf(node: NodeStatus): NodeStatus[] {
    return nodesAt(this.#nodes, node.children).filter(isHook);
  }

  #apply(): RetriedNodes {
    const { stored } = this.#request;
    const all = [...this.#nodes.values()];
    this.#rerunWhatFailFastLeftOut(all);
    const inPlace = [...this.#restartDaemons(all), ...this.#restartRoot()];
    // A hook that went on would start at once, before its step has ended and its expression holds.
    for (const hook of [...this.#reopened].flatMap((node) => this.#hooksOf(node)))
      if (this.#reopened.has(hook)) this.#starts.add(hook);

    const removed = reachableFrom(this.#nodes, this.#starts);
    removeNodes(this.#nodes, removed);
    for (const node of this.#reopened) this.#reset(node);
    const rerun = [...new Set([...removed, ...inPlace])].flatMap(({ id }) => stored[id] ?? []);
    return { nodes: Object.fromEntries(this.#nodes), rerun };
  }

  #rerunFailures(): void {
    const graph = this.#graph;
    const failures = graph.failures().map((node) => graph.unitOf(node));
    const blocking = failures.filter((node) => !graph.wasTolerated(node));
    const rootHasFailed = isFailure(this.#nodes.get(this.#request.workflowName)?.phase);
    // A failure can fail its DAG although a later task succeeded, if it is itself a target.
    const chosen = rootHasFailed && blocking.every((node) => this.#isInHook(node)) ? failures : blocking;
    for (const node of chosen) this.#rerun(node);
  }

  #rerun(node: NodeStatus): void {
    const unit = this.#graph.unitOf(node);
    const failedByItself = isFailure(unit.phase) && !isWork(unit) && unit.type !== 'Retry' && unit.type !== 'Skipped';
    // A template that failed only in gathering its outputs, or a group that was cut short, keeps the steps that succeeded.
    if (failedByItself && !this.#request.isSelected?.(node)) this.#reopen(unit);
    else this.#starts.add(unit);
    this.#invalidate(unit);
  }

  /** The node's result is void, so what holds it runs on and what came after either runs again. Nothing follows a hook. */
  #invalidate(node: NodeStatus): void {
    for (
      let each: NodeStatus | undefined = node;
      each && !this.#invalidated.has(each);
      each = this.#graph.enclosing(each)
    ) {
      this.#invalidated.add(each);
      this.#reopen(this.#graph.enclosing(each));
      if (isHook(each)) return;
      for (const dependant of dependantsOf(this.#nodes, each)) this.#starts.add(dependant);
      // A workflow's own hooks fire once; a step's fire again with the step.
      if (each.boundaryID) for (const hook of this.#hooksOf(each)) this.#starts.add(hook);
    }
  }

  #reopen(node: NodeStatus | undefined): void {
    for (let each = node; each && !this.#reopened.has(each); each = this.#graph.enclosing(each))
      this.#reopened.add(each);
  }

  #isInHook(node: NodeStatus): boolean {
    const outer = this.#graph.enclosing(node);
    return isHook(node) || (outer !== undefined && this.#isInHook(outer));
  }

  #isInReopenedCall({ boundaryID = '' }: NodeStatus): boolean {
    const boundary = this.#nodes.get(boundaryID);
    return boundary !== undefined && this.#reopened.has(boundary);
  }

  #rerunWhatFailFastLeftOut(all: readonly NodeStatus[]): void {
    for (const node of all) {
      if (stateOf(node)?.is === 'leftOut' && node.type === 'Skipped' && this.#isInReopenedCall(node)) this.#rerun(node);
    }
  }

  /** A daemon lives as long as the template that started it. It restarts in place, so the steps after it are kept. */
  #restartDaemons(all: readonly NodeStatus[]): NodeStatus[] {
    const daemons = all.filter(
      (node) => node.podIP && this.#isInReopenedCall(node) && !this.#invalidated.has(this.#graph.unitOf(node)),
    );
    for (const unit of new Set(daemons.map((daemon) => this.#graph.unitOf(daemon)))) {
      const dependants = dependantsOf(this.#nodes, unit).map(({ id }) => id);
      const inner = reachableFrom(this.#nodes, membersOf(this.#nodes, unit));
      const parts = [...inner].filter((node) => this.#graph.unitOf(node) === unit);
      for (const part of parts) part.children = undefined;
      for (const part of [...parts, ...this.#hooksOf(unit)]) this.#starts.add(part);
      unit.children = dependants;
      this.#reopen(unit);
    }
    return daemons;
  }

  /** The workflow's own hooks hang from the entry point's node, so that is kept for them. */
  #restartRoot(): NodeStatus[] {
    const root = this.#nodes.get(this.#request.workflowName);
    const hooks = root && this.#starts.has(root) ? this.#hooksOf(root) : [];
    if (!root || hooks.length === 0) return [];
    for (const member of membersOf(this.#nodes, root)) this.#starts.add(member);
    this.#starts.delete(root);
    this.#reopen(root);
    return [root];
  }

  #reset(node: NodeStatus): void {
    if (!this.#nodes.has(node.id)) return;
    const { id, name, displayName, type, templateName, templateRef, templateScope, boundaryID, children, nodeFlag } =
      node;
    const kept = {
      id,
      name,
      displayName,
      type,
      templateName,
      templateRef,
      templateScope,
      boundaryID,
      children,
      nodeFlag,
    };
    const isGroup = type === 'StepGroup' || type === 'TaskGroup';
    this.#nodes.set(id, {
      ...kept,
      phase: isGroup ? 'Running' : 'Pending',
      // A loop that reads the clock reads its group's start, and must find the same members again.
      startedAt: isGroup ? node.startedAt : formatTime(this.#request.now),
      ...(isWork(node) && { progress: '0/1' }),
      ...(!isGroup && type !== 'Container' && { synchronizationStatus: { waiting: waitingToRestart } }),
    });
  }
}
