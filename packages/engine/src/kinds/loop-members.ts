import { chunkOf, countItems, isChunk, limits, type ChunkMembers, type NodeStatus } from '@tiphys/core';
import { addToDigest } from '../graph/chunk-members.ts';
import { positionOf } from '../graph/chunks.ts';
import { plainName } from '../graph/edges.ts';
import type { Context } from '../rules/contract.ts';
import type { Process } from '../runtime/scheduler.ts';
import { memberSuffix, type Items } from '../scope/items.ts';
import { StepError } from '../step-error.ts';

/** Working out a name costs about this share of resuming a process. */
const costOfName = 1 / 20;

export interface Loop {
  /** The name of the step, which those of its members begin with. */
  stepName: string;
  items: Items;
  group: NodeStatus;
  /** The nodes of its members as they are now, chunk nodes too. */
  existing(): NodeStatus[];
}

/** Which node is the member for which item. It holds nothing for each item, but one byte if the loop has chunks. */
export class LoopMembers {
  /** The chunk nodes whose members are still those of the list. */
  readonly chunks = new Map<NodeStatus, ChunkMembers>();
  readonly #run: Context;
  readonly #loop: Loop;
  /** A name holds the item's position. An item that a retry's new list has moved keeps its old name, and so its result. */
  readonly #movedNames = new Map<number, string>();
  readonly #movedPositions = new Map<string, number>();
  #inChunks: Uint8Array | undefined;

  private constructor(run: Context, loop: Loop) {
    this.#run = run;
    this.#loop = loop;
  }

  /** With `restores`, the members of a chunk that no longer fits the list come back, to be judged one by one. */
  static *of(run: Context, loop: Loop, restores: boolean): Process<LoopMembers> {
    const members = new LoopMembers(run, loop);
    yield* members.#checkChunks(restores);
    if (run.number > 0) yield* members.#findMoved();
    return members;
  }

  suffixAt(position: number): string {
    return memberSuffix(this.#loop.items.at(position) ?? null, position);
  }

  nameAt(position: number): string {
    this.#run.scheduler.charge(costOfName);
    return this.#movedNames.get(position) ?? this.#loop.stepName + this.suffixAt(position);
  }

  hasMoved(position: number): boolean {
    return this.#movedNames.has(position);
  }

  isInChunk(position: number): boolean {
    return this.#inChunks?.[position] === 1;
  }

  get countInChunks(): number {
    return this.chunks.values().reduce((sum, { items }) => sum + countItems(items), 0);
  }

  /** Undefined for a node that the list has no item for. */
  positionOf(node: NodeStatus): number | undefined {
    const { stepName, items } = this.#loop;
    const position = this.#movedPositions.get(plainName(node)) ?? positionOf(node, stepName);
    const isWanted = isChunk(node)
      ? this.chunks.has(node)
      : position < items.length && this.nameAt(position) === plainName(node);
    return isWanted ? position : undefined;
  }

  /** Whether each item has its member, in order, and there is no other. */
  get areAsListed(): boolean {
    const existing = this.#loop.existing();
    const single = existing.filter((node) => !this.chunks.has(node)).map((node) => this.positionOf(node));
    return (
      single.length + this.countInChunks === this.#loop.items.length &&
      single.every((position, at) => position !== undefined && position > (single[at - 1] ?? -1))
    );
  }

  *#checkChunks(restores: boolean): Process {
    const { nodes, outbox } = this.#run;
    const { group, items } = this.#loop;
    const found = this.#loop.existing().filter(isChunk);
    for (const chunkNode of found) {
      const { key = '', members } = chunkOf(chunkNode) ?? {};
      if (members && (yield* this.#fit(members))) {
        this.chunks.set(chunkNode, members);
        this.#inChunks ??= new Uint8Array(items.length);
        for (const [first, last] of members.items) this.#inChunks.fill(1, first, last + 1);
      } else if (restores) {
        checkRoomToRestore(this.#run);
        const chunk = yield* outbox.ask('getChunk', { key });
        if (chunk) found.push(...nodes.restoreChunk(group, chunkNode, chunk).first.filter(isChunk));
      }
    }
  }

  *#fit({ items, digest }: ChunkMembers): Process<boolean> {
    const { scheduler } = this.#run;
    if (items.some(([, last]) => last >= this.#loop.items.length)) return false;
    let found = 0;
    for (const [first, last] of items) {
      for (let position = first; position <= last; position++) {
        found = addToDigest(found, this.suffixAt(position));
        scheduler.charge(costOfName);
        if (scheduler.isSpent) yield [];
      }
    }
    return found === digest;
  }

  *#findMoved(): Process {
    const { nodes, scheduler } = this.#run;
    const { stepName, items } = this.#loop;
    const labelOf = (name: string): string => name.slice(name.indexOf(':', stepName.length));
    const strays = this.#loop.existing().filter((node) => !isChunk(node) && this.positionOf(node) === undefined);
    const byLabel = Map.groupBy(strays.map(plainName), labelOf);
    for (let position = 0; strays.length > 0 && position < items.length; position++) {
      if (scheduler.isSpent) yield [];
      const name = this.isInChunk(position) ? undefined : this.nameAt(position);
      const oldName = name && !nodes.find(name) && byLabel.get(labelOf(name))?.shift();
      if (!oldName) continue;
      this.#movedNames.set(position, oldName);
      this.#movedPositions.set(oldName, position);
    }
  }
}

export function checkRoomToRestore({ nodes }: Context): void {
  if (nodes.byId.size <= limits.restoredNodes) return;
  throw new StepError(
    `what has changed since the last run bears on more than ${limits.restoredNodes} nodes that are in the database. Undo the change, or resubmit the workflow.`,
  );
}
