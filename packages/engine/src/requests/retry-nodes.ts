import { formatTime, isFailure, isFinished, type Nodes, type NodeStatus } from '@tiphys/core';
import { dependantsOf, isHook, isWork, membersOf, nodesAt, reachableFrom, removeNodes } from '../graph/edges.ts';
import { failFastMessage } from '../rules/fail-fast.ts';
import { waitingToRestart } from '../sharing/slots.ts';
import { RetryGraph } from './retry-graph.ts';

export interface NodeRetry {
  workflowName: string;
  stored: Nodes;
  /** Nodes that run again whatever their phase. */
  isSelected?: (node: NodeStatus) => boolean;
  /** Parameters have changed, so a loop's list may have too. */
  expandLoopsAgain?: boolean;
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
    const { isSelected, stored } = this.#request;
    const all = [...this.#nodes.values()];
    this.#rerunFailures();
    for (const node of all) {
      if (this.#graph.isInExitHandler(node)) this.#starts.add(node);
      else if (isSelected?.(node) || hasLostArtifacts(node)) this.#rerun(node);
      // The stock CLI, and a memoized resubmit, leave nodes that are not finished.
      else if (!isFinished(node.phase)) this.#reopen(node);
    }
    this.#rerunWhatFailFastLeftOut(all);
    const daemons = this.#restartDaemons(all);
    if (this.#request.expandLoopsAgain) this.#reopenLoops(all);

    const removed = reachableFrom(this.#nodes, this.#starts);
    removeNodes(this.#nodes, removed);
    for (const node of this.#reopened) this.#reset(node);
    const rerun = [...new Set([...removed, ...daemons])].flatMap(({ id }) => stored[id] ?? []);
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
    const failedByItself = isFailure(unit.phase) && (unit.type === 'Steps' || unit.type === 'DAG');
    // A template that failed only in gathering its outputs keeps the steps that succeeded.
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
      if (each.boundaryID)
        for (const hook of nodesAt(this.#nodes, each.children).filter(isHook)) this.#starts.add(hook);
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
      if (node.message === failFastMessage && node.type === 'Skipped' && this.#isInReopenedCall(node))
        this.#rerun(node);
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
      for (const part of [...parts, ...nodesAt(this.#nodes, unit.children).filter(isHook)]) this.#starts.add(part);
      unit.children = dependants;
      this.#reopen(unit);
    }
    return daemons;
  }

  /** The engine compares each reopened loop with its new list, and drops what no longer fits. */
  #reopenLoops(all: readonly NodeStatus[]): void {
    for (const node of all) {
      const isMember = node.name.endsWith(')') && this.#graph.enclosing(node)?.type.endsWith('Group');
      if (isMember && this.#isInReopenedCall(node)) this.#reopen(this.#graph.enclosing(node));
    }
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

/** Artifact GC has deleted what later steps may need from this one. */
function hasLostArtifacts(node: NodeStatus): boolean {
  return isWork(node) && node.outputs?.artifacts?.some(({ deleted, path }) => deleted && path) === true;
}
