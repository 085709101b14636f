// Moves the nodes of a large workflow into chunks as its steps succeed, so that memory and the cost of a save follow
// the steps that are live. A chunk holds members of one loop, or the inside of one call of a template.
//
// A chunk is written before any status names it. So nothing here is a decision: after a crash the nodes are simply back.
import { chunkMessage, chunkOf, isChunk, summarizeChunk, type ChunkReference, type NodeStatus } from '@tiphys/core';
import { chunkFrom, followersOf, regionInside, regionOfMembers, type Region } from '../graph/chunks.ts';
import { displayNameOf, membersOf, plainName } from '../graph/edges.ts';
import { firstItem, joinMembers } from '../graph/chunk-members.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';
import { sizeOf } from '../runtime/status-size.ts';
import { isChunkable } from './chunkable.ts';
import type { Chunks, Context, LoopOffer } from './contract.ts';

/** So many chunk nodes of one loop go into a chunk themselves, which keeps the status from growing with the loop. */
const chunksPerChunk = 32;
/** In chunks' worth of nodes: how many of one batch wait, how many of all, and from how many on no step starts. */
const waiting = { ofBatch: 2, inAll: 10, most: 20 };
const waitMessage = 'Waiting for the database: ';

interface Offer {
  node: NodeStatus;
  loop: LoopOffer | undefined;
  count: number;
  weight: number;
}

/** Offers that can share a chunk. */
interface Batch {
  offers: Offer[];
  count: number;
  weight: number;
}

export class Chunker implements Chunks {
  readonly progressed = new Signal();
  readonly #run: Context;
  /** While the workflow is small, offers are only noted. */
  readonly #noted: [NodeStatus, LoopOffer | undefined][] = [];
  /** By their parent, and then by what they hold. */
  readonly #batches = new Map<NodeStatus, Map<string, Batch>>();
  /** Those that are worth a chunk, and their weight. */
  readonly #ripe = new Set<Batch>();
  #ripeWeight = 0;
  #isWriting = false;
  #leftSinceRecount = 0;

  constructor(run: Context) {
    this.#run = run;
  }

  get #size(): number {
    return this.#run.budget.chunking?.size ?? Infinity;
  }

  /** Whether the workflow is large enough to have chunks. */
  get #isOn(): boolean {
    const { nodes, budget } = this.#run;
    const from = budget.chunking?.from;
    return from !== undefined && (nodes.inChunks.size > 0 || weightOf(budget.size, nodes.size.plainBytes) >= from);
  }

  get isBehind(): boolean {
    return this.#ripeWeight >= waiting.most * this.#size;
  }

  offer(node: NodeStatus, loop?: LoopOffer): void {
    if (!this.#run.budget.chunking || (node.phase !== 'Succeeded' && !(loop && node.phase === 'Skipped'))) return;
    this.#noted.push([node, loop]);
    if (!this.#isOn) return;
    for (const each of this.#noted.splice(0)) this.#measure(...each);
    if (!this.#isWriting && this.#due) this.#run.scheduler.spawn(this.#write());
  }

  *restoreInside(call: NodeStatus): Process {
    const { nodes, outbox } = this.#run;
    for (const chunkNode of membersOf(nodes.byId, call).filter(isChunk)) {
      const chunk = yield* outbox.ask('getChunk', { key: chunkOf(chunkNode)?.key ?? '' });
      if (chunk) nodes.restoreChunk(call, chunkNode, chunk);
    }
  }

  #measure(offered: NodeStatus, loop: LoopOffer | undefined): void {
    const { byId } = this.#run.nodes;
    const node = !loop && offered.type === 'Retry' ? membersOf(byId, offered).at(-1) : offered;
    if (!node || (!loop && node.type !== 'Steps' && node.type !== 'DAG')) return;
    const region = this.#regionOf([{ node, loop }]);
    if (!region || !isChunkable(this.#run, region)) return;
    for (const inner of loop ? region.nodes : [node, ...region.nodes]) this.#dropBatchesUnder(inner);

    const count = region.nodes.size;
    const weight = isChunk(node) ? Math.ceil(this.#size / chunksPerChunk) : weightOf(count, sizeOf([...region.nodes]));
    const { parent } = region;
    const key = `${isChunk(node)} ${loop?.stepName}`;
    const batches = this.#batches.get(parent) ?? new Map<string, Batch>();
    const batch = batches.get(key) ?? { offers: [], count: 0, weight: 0 };
    this.#batches.set(parent, batches.set(key, batch));
    batch.offers.push({ node, loop, count, weight });
    this.#resize(batch, count, weight);
  }

  #dropBatchesUnder(node: NodeStatus): void {
    for (const batch of this.#batches.get(node)?.values() ?? []) this.#resize(batch, -batch.count, -batch.weight);
    this.#batches.delete(node);
  }

  #resize(batch: Batch, count: number, weight: number): void {
    if (this.#ripe.delete(batch)) this.#ripeWeight -= batch.weight;
    batch.count += count;
    batch.weight += weight;
    if (batch.count < 2 || batch.weight < this.#size / 100) return;
    this.#ripe.add(batch);
    this.#ripeWeight += batch.weight;
  }

  /** A loop's latest members wait, since those between them may still run, and gaps lengthen a chunk node's message. */
  get #due(): Batch | undefined {
    const size = this.#size;
    if (this.#ripeWeight < waiting.ofBatch * size) return undefined;
    const largest = this.#ripe.values().reduce((a, b) => (b.weight > a.weight ? b : a));
    return largest.weight >= waiting.ofBatch * size || this.#ripeWeight >= waiting.inAll * size ? largest : undefined;
  }

  *#write(): Process {
    this.#isWriting = true;
    for (let batch = this.#due; batch && !this.#run.isCompleted; batch = this.#due) {
      yield* this.#writeChunk(this.#take(batch));
      this.progressed.notify();
    }
    this.#isWriting = false;
  }

  #take(batch: Batch): Offer[] {
    const position = ({ loop }: Offer): number => (loop ? firstItem(loop.members) : 0);
    let [count, weight] = [0, 0];
    const end = batch.offers
      .sort((a, b) => position(a) - position(b))
      .findIndex((offer) => {
        [count, weight] = [count + offer.count, weight + offer.weight];
        return count >= 2 && weight >= this.#size;
      });
    this.#resize(batch, -count, -weight);
    return batch.offers.splice(0, end < 0 ? Infinity : end + 1);
  }

  *#writeChunk(offers: readonly Offer[]): Process {
    const run = this.#run;
    const { nodes, outbox } = run;
    const region = this.#regionOf(offers);
    if (!region) return;
    const { chunk, ...sums } = chunkFrom(region);
    const number = nodes.inChunks.nextNumber;
    const onRetry = (message: string): void => {
      if (!run.isCompleted) run.setStatus({ message: waitMessage + message });
    };
    const key = yield* outbox.ask('saveChunk', { number, chunk }, { persist: true, onRetry });
    if (run.isCompleted) return;
    if (run.status.message?.startsWith(waitMessage)) run.setStatus({ message: undefined });
    // Meanwhile later steps may have begun, or a changed list have removed these.
    const children = this.#regionOf(offers) && followersOf(region);
    if (!children) return;

    const [loop] = offers.flatMap((offer) => offer.loop ?? []);
    const members = loop && joinMembers(offers.flatMap((offer) => offer.loop?.members ?? []));
    const reference = { key, ...totalsOf(chunk.nodes), members };
    const chunkNode: NodeStatus = {
      ...this.#placeOf(region, number, reference, loop?.stepName),
      type: 'Skipped',
      phase: 'Succeeded',
      message: chunkMessage(reference),
      ...spanOf(region),
      ...sums,
      children: children.length > 0 ? children : undefined,
    };
    nodes.inChunks.add(key, summarizeChunk(chunk));
    nodes.replaceByChunk(region, chunkNode);
    for (const node of region.nodes) this.#dropBatchesUnder(node);
    if (loop && members) this.#measure(chunkNode, { ...loop, members });

    // Each count costs as much as the nodes that stay.
    this.#leftSinceRecount += offers.reduce((sum, { weight }) => sum + weight, 0);
    if (this.#leftSinceRecount < nodes.byId.size / 2) return;
    this.#leftSinceRecount = 0;
    run.budget.recount();
  }

  /** Undefined if any of them has gone. */
  #regionOf(offers: readonly Pick<Offer, 'node' | 'loop'>[]): Region | undefined {
    const { byId } = this.#run.nodes;
    const [first] = offers;
    if (!first || offers.some(({ node }) => byId.get(node.id) !== node)) return undefined;
    const members = offers.map(({ node }) => node);
    return first.loop ? regionOfMembers(byId, first.loop.group, members) : regionInside(byId, first.node);
  }

  /** The ID ends in no hash, so it can never take that of a step whose pod is made and whose node was lost. */
  #placeOf(
    { parent, first }: Region,
    number: number,
    { nodes, members }: ChunkReference,
    stepName: string | undefined,
  ): Pick<NodeStatus, 'id' | 'name' | 'displayName' | 'boundaryID' | 'templateScope'> {
    const { boundaryID, templateScope } = first[0] ?? parent;
    const id = `${this.#run.identity.name}-chunk${number}`;
    const name = `${stepName ?? `${plainName(parent)}.`}(chunk ${number})`;
    if (!members) return { id, name, displayName: `${nodes} nodes`, boundaryID, templateScope };
    const range = `${stepName}(${firstItem(members)}-${members.items.at(-1)?.[1]})`;
    const displayName = displayNameOf(range, this.#run.nodes.byId.get(boundaryID ?? ''));
    return { id, name, displayName, boundaryID, templateScope };
  }
}

function weightOf(nodes: number, bytes: number): number {
  return Math.max(nodes, Math.floor(bytes / 1024));
}

function totalsOf(all: readonly NodeStatus[]): Pick<ChunkReference, 'nodes' | 'bytes'> {
  const each = all.map((node) => chunkOf(node) ?? { nodes: 1, bytes: sizeOf(node) + 2 * node.id.length });
  return {
    nodes: each.reduce((sum, { nodes }) => sum + nodes, 0),
    bytes: each.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

/** A hold counts from the end of the last step, so hooks are left out. */
function spanOf({ nodes, parent }: Region): Pick<NodeStatus, 'startedAt' | 'finishedAt'> {
  const steps = [...nodes].filter(({ name }) => !/\.(hooks\.|onExit)/.test(name.slice(plainName(parent).length)));
  const times = (field: 'startedAt' | 'finishedAt'): string[] => steps.flatMap((node) => node[field] ?? []).sort();
  return { startedAt: times('startedAt')[0], finishedAt: times('finishedAt').at(-1) };
}
