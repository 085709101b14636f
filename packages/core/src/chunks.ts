// A large workflow keeps the nodes of steps that have succeeded in the database, in chunks that never change. In its
// status a *chunk node* takes their place, with their edges and their progress. So the status is still a whole graph,
// on which a retry can be planned. A chunk may hold other chunk nodes.
//
// All that is known of a chunk is in its node's message, since the stock CLI erases every field that Argo's nodes lack.
import type { WorkflowIdentity } from './names.ts';
import { isFailure } from './phases.ts';
import type { NodePhase, NodeStatus } from './schema/status.ts';

export interface Chunk {
  /** The IDs of the nodes that the chunk node's parent leads to, and of those that lead to its children. */
  first: string[];
  last: string[];
  /** Without the edges that leave the chunk. */
  nodes: NodeStatus[];
}

/** Positions in a loop's list, ascending. Both ends count. */
export type ItemRanges = readonly (readonly [first: number, last: number])[];

/** The members of one loop that a chunk holds. */
export interface ChunkMembers {
  items: ItemRanges;
  /** The others were skipped. */
  succeeded: number;
  /** The sum of their names' hashes, which tells whether the list still has these items. */
  digest: number;
}

export interface ChunkReference {
  /** `<number>-<hash of its content>`. A later chunk has a higher number. */
  key: string;
  /** With those of the chunks inside it. Chunk nodes do not count. */
  nodes: number;
  bytes: number;
  /** Absent if it holds the inside of one call of a template. */
  members?: ChunkMembers;
}

/** What is known of a chunk without reading it. */
export interface ChunkSummary {
  /** The hashes in its nodes' IDs. */
  ids: Uint32Array;
  /** Of those, the ones that have failed: attempts that another followed, and what lies in them. */
  failed: number[];
  phases: NodePhase[];
  /** The keys of the chunks directly inside it. */
  inner: string[];
}

/** A workflow that is made again from the archive has the chunks of its name. */
export type ChunkOwner = Pick<WorkflowIdentity, 'namespace' | 'name'>;

export interface ChunkReader {
  load(workflow: ChunkOwner, key: string): Promise<Chunk | undefined>;
  /** Of these chunks and all inside them, by key. One that the database lacks is left out. */
  summaries(workflow: ChunkOwner, keys: readonly string[]): Promise<Map<string, ChunkSummary>>;
}

const pattern =
  /^(\d{1,9}) nodes are in the database \[chunk (\d{1,9}-[\da-f]{32}) of (\d{1,15}) bytes(?:; items ([\d,-]+), (\d{1,9}) succeeded, digest (\d{1,10}))?]$/;

export function chunkMessage({ key, nodes, bytes, members }: ChunkReference): string {
  const items = members?.items.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
  const ofLoop = members ? `; items ${items}, ${members.succeeded} succeeded, digest ${members.digest}` : '';
  return `${nodes} nodes are in the database [chunk ${key} of ${bytes} bytes${ofLoop}]`;
}

/** No other node is of the type Skipped and has succeeded, but for one that a request has skipped, which says so first. */
export function isChunk(node: NodeStatus): boolean {
  // Anybody may have written the status, and a workflow with a null among its nodes must still be given its Error.
  return node?.type === 'Skipped' && node.phase === 'Succeeded' && pattern.test(node.message ?? '');
}

export function chunkOf(node: NodeStatus): ChunkReference | undefined {
  if (!isChunk(node)) return undefined;
  const [, nodes, key = '', bytes, ranges, succeeded, digest] = pattern.exec(node.message ?? '') ?? [];
  const items = ranges?.split(',').map((range) => {
    const [first = 0, last = first] = range.split('-').map(Number);
    return [first, last] as const;
  });
  const members = items && { items, succeeded: Number(succeeded), digest: Number(digest) };
  return { key, nodes: Number(nodes), bytes: Number(bytes), members };
}

export function chunksAmong(nodes: Iterable<NodeStatus>): ChunkReference[] {
  const found: ChunkReference[] = [];
  for (const node of nodes) {
    const chunk = chunkOf(node);
    if (chunk) found.push(chunk);
  }
  return found;
}

export function chunkKeysAmong(nodes: Iterable<NodeStatus>): string[] {
  return chunksAmong(nodes).map(({ key }) => key);
}

/** These keys, and those of all chunks that lie inside them. */
export function withInnerKeys(keys: Iterable<string>, summaries: ReadonlyMap<string, ChunkSummary>): Set<string> {
  const all = new Set(keys);
  for (const key of all) for (const inner of summaries.get(key)?.inner ?? []) all.add(inner);
  return all;
}

/** How many steps with work of their own a chunk node stands for. */
export function stepsInChunk({ progress = '0/0' }: NodeStatus): number {
  return Number.parseInt(progress);
}

export function countItems(items: ItemRanges): number {
  return items.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

export function chunkNumber(key: string): number {
  return Number.parseInt(key);
}

/** The hash at the end of a node's ID or of its pod's name. A chunk node has none. */
export function hashIn(id: string): number | undefined {
  const digits = /-(\d{1,10})$/.exec(id)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function summarizeChunk({ nodes }: Chunk): ChunkSummary {
  return {
    ids: Uint32Array.from(nodes.flatMap(({ id }) => hashIn(id) ?? [])).sort(),
    failed: nodes.flatMap(({ id, phase }) => (isFailure(phase) ? (hashIn(id) ?? []) : [])),
    phases: [...new Set(nodes.flatMap(({ phase }) => phase ?? []))],
    inner: chunkKeysAmong(nodes),
  };
}

export class MissingChunkError extends Error {
  override readonly name = 'MissingChunkError';
  constructor(key: string) {
    super(
      `some of its nodes are in chunk ${key}, and the database under \`persistence\` does not have that. Restore the database, or resubmit the workflow.`,
    );
  }
}
