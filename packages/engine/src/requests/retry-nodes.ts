import { formatTime, isFailure, isFinished, type Nodes, type NodeStatus } from '@tiphys/core';
import {
  dependantsOf,
  hasLostArtifacts,
  isHook,
  isWork,
  membersOf,
  nodesAt,
  placeOf,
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
  /** If given, only the failures in or at these nodes run again. */
  only?: (node: NodeStatus) => boolean;
  /** The workflow has not completed, so a node that has not ended is at work, and is left as it is. */
  isLive?: boolean;
  /** For one that is live: see `RetryGraph`. */
  isUnresolved?: (failed: NodeStatus) => boolean;
  /** It has failed, though its entry point may be held open. */
  isHeld?: boolean;
  now: number;
}

export interface RetriedNodes {
  nodes: Nodes;
  /** As they were: the steps that were asked for. */
  chosen: NodeStatus[];
  /** As they were: those that are removed to be made afresh, and those that start again or are skipped in place. */
  rerun: NodeStatus[];
}

/** Removes what must run again and reopens what holds it. The engine then goes on as if after a crash. */
export function retryNodes(request: NodeRetry): RetriedNodes {
  return new Planner(request).plan();
}

/** Empties the failed and unfinished steps that are selected, for the caller to end, and removes what rests on them. */
export function skipNodes(request: NodeRetry): RetriedNodes {
  return new Planner(request).skip();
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

function isGroup({ type }: NodeStatus): boolean {
  return type === 'StepGroup' || type === 'TaskGroup';
}

class Planner {
  readonly #request: NodeRetry;
  readonly #nodes: Map<string, NodeStatus>;
  readonly #graph: RetryGraph;
  /** Nodes that go with all that they lead to. */
  readonly #starts = new Set<NodeStatus>();
  readonly #reopened = new Set<NodeStatus>();
  readonly #invalidated = new Set<NodeStatus>();

  readonly #chosen = new Set<NodeStatus>();

  constructor(request: NodeRetry) {
    this.#request = request;
    this.#nodes = new Map(Object.values(request.stored).map((node) => [node.id, { ...node }]));
    this.#graph = new RetryGraph(this.#nodes, request.workflowName, request.isUnresolved);
  }

  plan(): RetriedNodes {
    const { isSelected, isLive } = this.#request;
    const graph = this.#graph;
    const all = [...this.#nodes.values()];
    const selected = all.filter(
      (node) => isSelected?.(node) && this.#mayChange(node) && !graph.isInEarlierAttempt(graph.unitOf(node)),
    );
    for (const node of [...this.#failures(), ...selected]) {
      this.#chosen.add(graph.unitOf(node));
      if (!graph.isInExitHandler(node)) this.#rerun(node);
    }
    if (!isLive || this.#chosen.size > 0) this.#dropExitHandler();
    for (const node of isLive ? [] : all) {
      if (graph.isInExitHandler(node) || isSelected?.(node)) continue;
      if (hasLostArtifacts(node)) this.#rerun(node);
      else if (!isFinished(node.phase)) this.#takeOver(node);
    }
    return this.#apply();
  }

  skip(): RetriedNodes {
    const graph = this.#graph;
    const all = [...this.#nodes.values()];
    const isOpen = ({ phase }: NodeStatus): boolean => isFailure(phase) || !isFinished(phase);
    const stepsAt = (node: NodeStatus): NodeStatus[] => {
      if (!isGroup(node)) return [graph.unitOf(node)];
      const members = membersOf(this.#nodes, node);
      return members.length === 0 && node.type === 'TaskGroup' && isFailure(node.phase) ? [node] : members;
    };
    const matched = all.filter((node) => this.#request.isSelected?.(node) && !graph.isInEarlierAttempt(node));
    const steps = matched.flatMap(stepsAt).filter((node) => isOpen(node) && (isHook(node) || this.#mayChange(node)));
    // A selector such as `phase=Failed` also matches all that holds the step.
    const holders = new Set(steps.flatMap((node) => graph.around(node).drop(1).toArray()));
    for (const step of steps) if (!holders.has(step)) this.#chosen.add(step);

    for (const step of this.#chosen) {
      for (const member of membersOf(this.#nodes, step)) this.#starts.add(member);
      if (step.boundaryID) for (const hook of this.#hooksOf(step)) this.#starts.add(hook);
      if (!isHook(step)) this.#invalidate(step);
    }
    const lost = this.#request.isLive ? [] : all.filter((node) => hasLostArtifacts(node) && !this.#chosen.has(node));
    for (const node of lost) if (!graph.isInExitHandler(node)) this.#rerun(node);
    if (lost.length > 0 || this.#chosen.values().some((step) => !graph.isInExitHandler(step))) this.#dropExitHandler();
    return this.#apply([...this.#chosen]);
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

  #apply(skipped: readonly NodeStatus[] = []): RetriedNodes {
    const { stored } = this.#request;
    const all = [...this.#nodes.values()];
    this.#rerunWhatFailFastLeftOut(all);
    const restarted = [...this.#restartDaemons(all), ...this.#restartRoot()];
    const inPlace = new Set(restarted.map((node) => this.#graph.unitOf(node)));
    const reset = [...this.#reopened].filter((node) => !this.#goesOn(node) || inPlace.has(node));
    // A hook that went on would start at once, before its step has ended and its expression holds.
    for (const hook of reset.flatMap((node) => this.#hooksOf(node)))
      if (this.#reopened.has(hook)) this.#starts.add(hook);

    const removed = reachableFrom(this.#nodes, this.#starts);
    removeNodes(this.#nodes, removed);
    for (const node of reset) this.#reset(node);
    const asStored = (nodes: Iterable<NodeStatus>): NodeStatus[] => [...nodes].flatMap(({ id }) => stored[id] ?? []);
    return {
      nodes: Object.fromEntries(this.#nodes),
      chosen: asStored(this.#chosen),
      rerun: asStored(new Set([...removed, ...restarted, ...inPlace, ...skipped])),
    };
  }

  #goesOn({ phase }: NodeStatus): boolean {
    return this.#request.isLive === true && !isFinished(phase);
  }

  #mayChange(node: NodeStatus): boolean {
    const graph = this.#graph;
    return (
      !this.#request.isLive ||
      !(graph.isInEarlierAttempt(node) || graph.isInPassedHook(node) || graph.isInCallGivenUp(node))
    );
  }

  #dropExitHandler(): void {
    for (const node of this.#nodes.values()) if (this.#graph.isInExitHandler(node)) this.#starts.add(node);
  }

  #failures(): NodeStatus[] {
    const { workflowName, only, isLive, isHeld } = this.#request;
    const graph = this.#graph;
    const ended = graph.failures().filter((node) => !isLive || (!graph.isInOpenUnit(node) && this.#mayChange(node)));
    const blocking = ended.filter((node) => !graph.wasTolerated(graph.unitOf(node)));
    const hasFailed = isHeld === true || isFailure(this.#nodes.get(workflowName)?.phase);
    // A template can fail although later steps got past its failures: one is a target, or time ran out. Those then count.
    const outsideHooks = blocking.filter((node) => !this.#isInHook(graph.unitOf(node)));
    const explained = new Set(outsideHooks.flatMap((node) => graph.around(node).toArray()));
    const isUnexplained = (call: NodeStatus): boolean =>
      (call.type === 'DAG' || call.type === 'Steps') &&
      isFailure(call.phase) &&
      !explained.has(call) &&
      !graph.wasTolerated(graph.unitOf(call));
    const inUnexplained = ended.filter((node) => graph.around(node).drop(1).some(isUnexplained));
    const usual = new Set(hasFailed && outsideHooks.length === 0 ? ended : [...blocking, ...inUnexplained]);
    // A failure that is named runs again even if it was tolerated.
    const isWanted = (node: NodeStatus): boolean =>
      only
        ? only(node) || only(graph.unitOf(node)) || (usual.has(node) && graph.around(node).some(only))
        : usual.has(node);
    return ended.filter(isWanted).map((node) => graph.unitOf(node));
  }

  #rerun(node: NodeStatus): void {
    const unit = this.#graph.unitOf(node);
    const failedByItself = isFailure(unit.phase) && !isWork(unit) && unit.type !== 'Retry' && unit.type !== 'Skipped';
    // A template that failed only in gathering its outputs, or a group that was cut short, keeps the steps that succeeded.
    const isEmpty = stateOf(unit)?.is === 'neverStarted' && membersOf(this.#nodes, unit).length === 0;
    if (failedByItself && !isEmpty && !this.#request.isSelected?.(node)) this.#reopen(unit);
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
      const dependants = dependantsOf(this.#nodes, each);
      for (const dependant of dependants) this.#starts.add(dependant);
      if (this.#goesOn(each) && dependants.length === 0) continue;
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
    const isBusy = ({ podIP, daemoned, nodeFlag }: NodeStatus): boolean => !podIP && !daemoned && !nodeFlag?.hooked;
    const busyCalls = new Set(all.filter((node) => this.#goesOn(node) && isBusy(node)).map((node) => node.boundaryID));
    // In a call that runs, only if it was about to end.
    const hasEnded = (node: NodeStatus): boolean => {
      const unit = this.#graph.unitOf(node);
      return !busyCalls.has(node.boundaryID) && (!this.#goesOn(unit) || stateOf(node)?.is === 'stopping');
    };
    const daemons = all.filter(
      (node) =>
        node.podIP &&
        this.#isInReopenedCall(node) &&
        !this.#invalidated.has(this.#graph.unitOf(node)) &&
        hasEnded(node),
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
    this.#nodes.set(node.id, {
      ...placeOf(node),
      phase: isGroup(node) ? 'Running' : 'Pending',
      // A loop that reads the clock reads its group's start, and must find the same members again.
      startedAt: isGroup(node) ? node.startedAt : formatTime(this.#request.now),
      ...(isWork(node) && { progress: '0/1' }),
      ...(!isGroup(node) && node.type !== 'Container' && { synchronizationStatus: { waiting: waitingToRestart } }),
    });
  }
}
