import { gzipSync } from 'node:zlib';
import { isFinished, packNodes, type NodeStatus, type Workflow } from '@tiphys/core';

/** Compressed: what a step's end adds to its node, what a short output does, and what an edge takes. */
const endBytes = 25;
const outputBytes = 30;
const edgeBytes = 8;
/** As JSON, an edge is an ID. */
const plainEdgeBytes = 32;
/** An exact measurement that leaves less room than this is the last, or each further step would need its own. */
const leastRoomBytes = 20_000;

/** About the length of a value's JSON, without making that. */
export function sizeOf(value: unknown): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return value === undefined ? 0 : 5;
  let size = 2;
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + 1 + sizeOf(item), size);
  for (const [key, inner] of Object.entries(value)) if (inner !== undefined) size += key.length + 4 + sizeOf(inner);
  return size;
}

/** The workflow as it would be stored now, with its nodes or without. */
export type Snapshots = Record<'whole' | 'withoutNodes', () => Workflow>;

/**
 * Follows the size of a workflow as its nodes change. A rough bound serves while there is plenty of room, then the
 * changed nodes are compressed by themselves, and only near the limit is the whole object packed.
 */
export class StatusSize {
  /** Of the nodes as plain JSON. */
  plainBytes = 0;
  readonly #snapshots: Snapshots;
  #otherBytes: number | undefined;
  /** A bound on the stored size of the nodes, but for `#changed`. */
  #nodeBytes = 0;
  /** The stored size of the whole when it was last packed. */
  #packedBytes = 0;
  readonly #changed = new Set<NodeStatus>();
  #changedBytes = 0;
  /** What the end of each unfinished node is expected to add. */
  readonly #ends = new Map<NodeStatus, number>();
  #endBytes = 0;

  constructor(snapshots: Snapshots) {
    this.#snapshots = snapshots;
  }

  /** The size of all but the nodes, which is never compressed. */
  get otherBytes(): number {
    return (this.#otherBytes ??= packNodes(this.#snapshots.withoutNodes()).storedBytes);
  }

  /** `fields` are about to be set on the node, or are all of a new one, to which `edges` lead. */
  nodeChanges(node: NodeStatus, fields: Partial<NodeStatus>, edges = 0): void {
    const bytes = sizeOf(fields);
    const replaced = fields === node ? 0 : sizeOf(Object.keys(fields).map((key) => node[key as keyof NodeStatus]));
    this.plainBytes += bytes - replaced + edges * plainEdgeBytes;
    this.#nodeBytes += edges * edgeBytes;
    this.#changed.add(node);
    this.#changedBytes += bytes;
    if (isFinished(fields.phase)) this.#expect(node, 0);
    else if (fields === node) this.#expect(node, endBytes);
  }

  /** Starts afresh from these nodes, since others have left. */
  recount(nodes: Iterable<NodeStatus>): void {
    this.#settle(0);
    this.#packedBytes = 0;
    for (const node of nodes) {
      this.#changed.add(node);
      this.#changedBytes += sizeOf(node);
    }
    this.plainBytes = this.#changedBytes;
  }

  otherChanges(before: unknown, after: unknown): void {
    if (this.#otherBytes !== undefined) this.#otherBytes += sizeOf(after) - sizeOf(before);
  }

  /** The room that is kept for the ends of unfinished nodes. */
  get endBytes(): number {
    return this.#endBytes;
  }

  expectOutputs(node: NodeStatus, count: number): void {
    this.#expect(node, endBytes + count * outputBytes);
  }

  #expect(node: NodeStatus, bytes: number): void {
    this.#endBytes += bytes - (this.#ends.get(node) ?? 0);
    if (bytes > 0) this.#ends.set(node, bytes);
    else this.#ends.delete(node);
  }

  /** Whether the object can take the value too, and the ends of the steps under way, within the limit. */
  fits(value: unknown, limit: number): boolean {
    const room = limit - this.#endBytes;
    // Text that does not compress grows by base64, and a character may take three bytes.
    if (this.otherBytes + this.#nodeBytes + (this.#changedBytes + sizeOf(value)) * 4 <= room) return true;
    const left = room - (value === undefined ? 0 : compressedSize(value));
    this.#settle(this.#nodeBytes + compressedSize([...this.#changed]));
    if (this.otherBytes + this.#nodeBytes <= left) return true;
    if (this.#packedBytes > left - leastRoomBytes) return false;
    const { workflow, storedBytes } = packNodes(this.#snapshots.whole());
    // Plain nodes will be compressed before the limit matters.
    const { nodes } = workflow.status ?? {};
    this.#packedBytes = nodes ? this.otherBytes + compressedSize(nodes) : storedBytes;
    this.#settle(this.#packedBytes - this.otherBytes);
    return this.#packedBytes <= left - leastRoomBytes;
  }

  #settle(nodeBytes: number): void {
    this.#changed.clear();
    this.#changedBytes = 0;
    this.#nodeBytes = nodeBytes;
  }
}

function compressedSize(value: unknown): number {
  return (gzipSync(JSON.stringify(value)).length * 4) / 3;
}
