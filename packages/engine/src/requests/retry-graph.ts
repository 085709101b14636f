import { exitHandlerName, isFailure, isFinished, type NodeStatus } from '@tiphys/core';
import { dependantsOf, effectivePhase, isHook, isWork, membersOf, nodesAt, type NodeMap } from '../graph/edges.ts';
import { stateOf } from '../graph/node-state.ts';

const holders: ReadonlySet<NodeStatus['type']> = new Set(['Retry', 'StepGroup', 'TaskGroup']);

/** The questions that planning a retry asks of a graph. Each is answered in time linear in the graph, in all. */
export class RetryGraph {
  readonly #nodes: NodeMap;
  readonly #exitHandler: string;
  readonly #parents = new Map<NodeStatus, NodeStatus[]>();
  readonly #enclosing = new Map<NodeStatus, NodeStatus>();
  readonly #followed = new Set<NodeStatus>();
  readonly #leadsToSuccess: Set<NodeStatus>;
  readonly #leadsToOmission: Set<NodeStatus>;
  readonly #stays = new Map<NodeStatus, boolean>();

  readonly #isUnresolved: ((failed: NodeStatus) => boolean) | undefined;

  /** `isUnresolved` is for a workflow that runs. It tells what the nodes cannot: that a failure will not be got past. */
  constructor(nodes: NodeMap, workflowName: string, isUnresolved?: (failed: NodeStatus) => boolean) {
    this.#isUnresolved = isUnresolved;
    this.#nodes = nodes;
    this.#exitHandler = exitHandlerName(workflowName);
    for (const node of nodes.values()) this.#index(node);

    const all = [...nodes.values()];
    const succeeded = all.filter(
      (node) => effectivePhase(node) === 'Succeeded' || (isUnresolved && !isFinished(node.phase)),
    );
    this.#leadsToSuccess = this.#leadingTo(succeeded, (node) => !isHook(node));
    const unfinishedDags = all.filter(({ type, phase }) => type === 'DAG' && phase !== 'Succeeded');
    const omitted = unfinishedDags
      .flatMap((dag) => nodesAt(nodes, dag.outboundNodes))
      .filter(({ phase }) => phase === 'Omitted');
    // A DAG that runs has no last nodes yet.
    const isLastSoFar = ({ phase, children, boundaryID = '' }: NodeStatus): boolean =>
      phase === 'Omitted' && !children && !isFinished(nodes.get(boundaryID)?.phase);
    if (isUnresolved) omitted.push(...all.filter(isLastSoFar));
    this.#leadsToOmission = this.#leadingTo(omitted, ({ type }) => type === 'Skipped');
  }

  /** The Retry node, group or template call that holds the node. A hook is held by whatever holds its step. */
  enclosing(node: NodeStatus): NodeStatus | undefined {
    if (!isHook(node)) return this.#enclosing.get(node) ?? this.#nodes.get(node.boundaryID ?? '');
    const [owner] = this.#parents.get(node) ?? [];
    return owner && this.enclosing(owner);
  }

  /** What runs again as a whole when this node does: a container's pod, an attempt's Retry node. */
  unitOf(node: NodeStatus): NodeStatus {
    const outer = this.enclosing(node);
    return outer && (node.type === 'Container' || (outer.type === 'Retry' && !isHook(node)))
      ? this.unitOf(outer)
      : node;
  }

  isInExitHandler({ name }: NodeStatus): boolean {
    return name.startsWith(this.#exitHandler);
  }

  /** The failed nodes that are not failed merely because something inside them is. */
  failures(): NodeStatus[] {
    const failed = [...this.#nodes.values()].filter((node) => isFailure(node.phase));
    const explained = new Set(failed.filter((node) => !isHook(node)).map((node) => this.enclosing(node)));
    return failed.filter((node) => !explained.has(node) && !this.isInEarlierAttempt(node));
  }

  /**
   * Whether the workflow got past a failure: a later step succeeded or still may, and none was left out because of it.
   * Running such a step again would throw away the work that followed.
   */
  wasTolerated(node: NodeStatus): boolean {
    let stays = this.#stays.get(node);
    if (stays === undefined) {
      const next = dependantsOf(this.#nodes, node);
      const outer = this.enclosing(node);
      const gotPast =
        next.some((each) => this.#leadsToSuccess.has(each)) &&
        !next.some((each) => this.#leadsToOmission.has(each)) &&
        !this.#isUnresolved?.(node);
      stays = gotPast || (outer !== undefined && this.wasTolerated(outer));
      this.#stays.set(node, stays);
    }
    return stays;
  }

  /** The node, and all that holds it, from the inside out. */
  *around(node: NodeStatus): Generator<NodeStatus> {
    for (let each: NodeStatus | undefined = node; each; each = this.enclosing(each)) yield each;
  }

  isInEarlierAttempt(node: NodeStatus): boolean {
    return this.around(node).some((each) => this.#followed.has(each));
  }

  /** Whether a template around it is ending its members, by its `failureStrategy`. It can be repaired once it has failed. */
  isInCallGivenUp(node: NodeStatus): boolean {
    return this.around(node).some((each) => each !== node && !isWork(each) && stateOf(each)?.is === 'stopping');
  }

  /** Whether a pod or a retry strategy that is still at work has yet to say what comes of this failure. */
  isInOpenUnit(node: NodeStatus): boolean {
    return this.around(node).some((each) => isFinished(each.phase) && !isFinished(this.unitOf(each).phase));
  }

  /**
   * Whether it lies in a hook that later steps, or the hooks of a template around it, have left behind. To reopen that
   * would keep the engine from them.
   */
  isInPassedHook(node: NodeStatus): boolean {
    const hook = this.around(node).find(isHook);
    const [owner] = (hook && this.#parents.get(hook)) ?? [];
    const hasLiveHook = ({ phase, boundaryID, children }: NodeStatus): boolean =>
      isFinished(phase) &&
      boundaryID !== undefined &&
      nodesAt(this.#nodes, children).some((child) => isHook(child) && !isFinished(child.phase));
    const isPassed = (each: NodeStatus): boolean =>
      dependantsOf(this.#nodes, each).length > 0 || (each !== owner && hasLiveHook(each));
    return owner !== undefined && this.around(owner).some(isPassed);
  }

  #index(node: NodeStatus): void {
    for (const child of nodesAt(this.#nodes, node.children)) {
      const parents = this.#parents.get(child) ?? [];
      this.#parents.set(child, parents);
      parents.push(node);
    }
    if (!holders.has(node.type)) return;
    const members = membersOf(this.#nodes, node);
    for (const member of members) this.#enclosing.set(member, node);
    if (node.type === 'Retry') for (const attempt of members.slice(0, -1)) this.#followed.add(attempt);
  }

  /** The ends, and the nodes that lead to one through nodes that pass the test. */
  #leadingTo(ends: readonly NodeStatus[], passes: (node: NodeStatus) => boolean): Set<NodeStatus> {
    const found = new Set(ends.filter(passes));
    for (const node of found) for (const parent of this.#parents.get(node) ?? []) if (passes(parent)) found.add(parent);
    return found;
  }
}
