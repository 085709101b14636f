import { isFinished, type NodeStatus } from '@tiphys/core';
import { oneMember } from '../graph/chunk-members.ts';
import { stateOf } from '../graph/node-state.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import { itemVariables } from '../scope/items.ts';
import { readsOutputsOf } from '../scope/loop-readers.ts';
import type { Loop, LoopMembers } from './loop-members.ts';
import { runMember, type Member } from './member.ts';

/** Starts the members of one loop. Those that wait their turn cost no process and no memory. */
export class LoopRun {
  readonly #whole: Member;
  readonly #loop: Loop;
  readonly #members: LoopMembers;
  readonly #hasEnded: boolean;
  /** Whether its members may move into chunks, and not only what is inside each. */
  readonly #mayLeave: boolean;
  readonly #measured: <T>(start: () => T) => T;
  readonly #lastEnded = new Signal();
  #live = 0;
  #withNode: number;
  #hasLeftOut = false;

  constructor(whole: Member, loop: Loop, members: LoopMembers) {
    const { boundary, step } = whole;
    const { run, template } = boundary.work;
    this.#whole = whole;
    this.#loop = loop;
    this.#members = members;
    this.#hasEnded = isFinished(loop.group.phase);
    this.#mayLeave = run.budget.chunking !== undefined && !readsOutputsOf(run.spec, template, boundary.root, step.name);
    this.#measured = run.budget.forecast(loop.items.length, this.#mayLeave);
    this.#withNode = members.countInChunks;
  }

  /** Gives whether no member was kept from starting, other than by `failFast`. */
  *perform(): Process<boolean> {
    const { boundary } = this.#whole;
    const { run } = boundary.work;
    const { group, stepName, items } = this.#loop;
    if (!this.#hasEnded) run.budget.expect(items.length);
    if (Array.isArray(items)) run.budget.bind(items);
    for (const [chunkNode, members] of this.#members.chunks) {
      boundary.failureStrategy?.count(chunkNode, false);
      run.chunker.offer(chunkNode, { group, stepName, members });
    }

    const mayHaveBegun = group.children !== undefined || run.unrecorded.size + run.tasks.size > 0;
    const next = yield* this.#startUntilHeldBack();
    const begun = mayHaveBegun ? yield* this.#startBegun(next) : new Set<number>();
    const isCutByFailFast = yield* this.#startInTurn(next, begun);
    while (this.#live > 0) yield [this.#lastEnded];
    return isCutByFailFast || this.#withNode === items.length;
  }

  /** Gives the position of the first member that must wait. */
  *#startUntilHeldBack(): Process<number> {
    const { boundary } = this.#whole;
    let position = 0;
    for (; position < this.#loop.items.length; position++) {
      if (this.#members.isInChunk(position)) continue;
      if (boundary.work.run.scheduler.isSpent) yield [];
      const name = this.#members.nameAt(position);
      if (boundary.holdsBack(name) || this.#isNeedless(name)) break;
      this.#start(position, name);
    }
    return position;
  }

  /** Those that wait hold up none further on that has begun. */
  *#startBegun(from: number): Process<Set<number>> {
    const { boundary } = this.#whole;
    const begun = new Set<number>();
    for (let position = from; position < this.#loop.items.length; position++) {
      if (this.#members.isInChunk(position)) continue;
      if (boundary.work.run.scheduler.isSpent) yield [];
      const name = this.#members.nameAt(position);
      if (!boundary.hasBegun(name)) continue;
      begun.add(position);
      this.#start(position, name);
    }
    return begun;
  }

  /** Gives whether `failFast` has left the last ones without a node. */
  *#startInTurn(from: number, begun: ReadonlySet<number>): Process<boolean> {
    const { boundary, order } = this.#whole;
    for (let position = from; position < this.#loop.items.length; position++) {
      if (this.#members.isInChunk(position) || begun.has(position)) continue;
      if (boundary.work.run.scheduler.isSpent) yield [];
      const name = this.#members.nameAt(position);
      yield* boundary.turnOf(name, [...order, position]);
      if (this.#isNeedless(name)) return this.#hasLeftOut;
      this.#start(position, name);
    }
    return false;
  }

  /** In a large workflow: whether neither this member nor any later one will run. One Omitted node says so for all. */
  #isNeedless(name: string): boolean {
    const { boundary } = this.#whole;
    return boundary.work.run.budget.isLarge && !boundary.hasBegun(name) && (this.#hasLeftOut || this.#getsNoNode(name));
  }

  #getsNoNode(name: string): boolean {
    const { boundary } = this.#whole;
    return boundary.leavesOut(name, true) || (this.#hasEnded && !boundary.work.run.nodes.find(name));
  }

  #start(position: number, name: string): void {
    if (this.#getsNoNode(name)) return;
    const whole = this.#whole;
    const { group, items } = this.#loop;
    const item = itemVariables(items.at(position) ?? null);
    const member = { ...whole, name, parents: [group], order: [...whole.order, position], item };
    this.#live++;
    this.#measured(() => whole.boundary.work.run.scheduler.spawn(this.#run(member, position)));
  }

  *#run(member: Member, position: number): Process {
    yield* runMember(member, (node) => this.#offer(node, position));
    const node = member.boundary.work.run.nodes.find(member.name);
    if (node) this.#withNode++;
    this.#hasLeftOut ||= node !== undefined && stateOf(node)?.is === 'leftOut';
    if (--this.#live === 0) this.#lastEnded.notify();
  }

  #offer(node: NodeStatus, position: number): void {
    const { chunker } = this.#whole.boundary.work.run;
    const { group, stepName } = this.#loop;
    if (!this.#mayLeave || this.#members.hasMoved(position)) return chunker.offer(node);
    chunker.offer(node, { group, stepName, members: oneMember(node, position, this.#members.suffixAt(position)) });
  }
}
