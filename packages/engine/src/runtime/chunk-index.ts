import { chunkNumber, hashIn, withInnerKeys, type ChunkSummary } from '@tiphys/core';

/** Which IDs the nodes in a workflow's chunks have. At eight bytes each, this is all that stays of them in memory. */
export class ChunkIndex {
  readonly #summaries: Map<string, ChunkSummary>;
  /** Ascending up to `#size`, with room to grow. */
  #hashes = new Uint32Array();
  #size = 0;
  #failed = new Set<number | undefined>();
  #lastNumber = 0;

  constructor(summaries: ReadonlyMap<string, ChunkSummary> = new Map()) {
    this.#summaries = new Map(summaries);
  }

  get size(): number {
    return this.#size;
  }

  /** For the next chunk. */
  get nextNumber(): number {
    return this.#lastNumber + 1;
  }

  has(id: string): boolean {
    const hash = this.#size > 0 ? hashIn(id) : undefined;
    if (hash === undefined) return false;
    const at = this.#countBelow(hash, this.#size);
    return at < this.#size && this.#hashes[at] === hash;
  }

  hasFailed(id: string): boolean {
    return this.#failed.has(hashIn(id));
  }

  add(key: string, summary: ChunkSummary): void {
    const { ids, failed } = summary;
    for (const hash of failed) this.#failed.add(hash);
    this.#summaries.set(key, summary);
    this.#lastNumber = Math.max(this.#lastNumber, chunkNumber(key));
    if (this.#size + ids.length > this.#hashes.length) {
      const larger = new Uint32Array(Math.ceil((this.#size + ids.length) * 1.25));
      larger.set(this.#hashes);
      this.#hashes = larger;
    }
    // A merge from the end, which moves the old ones in blocks.
    for (let end = this.#size, left = ids.length; left > 0; left--) {
      const hash = ids[left - 1] ?? 0;
      const at = this.#countBelow(hash, end);
      this.#hashes.copyWithin(at + left, at, end);
      this.#hashes[at + left - 1] = hash;
      end = at;
    }
    this.#size += ids.length;
  }

  /** From now on it has the nodes of these chunks alone, and of those inside them. */
  keep(keys: readonly string[]): void {
    const kept = withInnerKeys(keys, this.#summaries);
    const lists = [...kept].flatMap((key) => this.#summaries.get(key)?.ids ?? []);
    this.#hashes = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
    this.#size = 0;
    for (const ids of lists) {
      this.#hashes.set(ids, this.#size);
      this.#size += ids.length;
    }
    this.#hashes.sort();
    this.#failed = new Set([...kept].flatMap((key) => this.#summaries.get(key)?.failed ?? []));
    for (const key of kept) this.#lastNumber = Math.max(this.#lastNumber, chunkNumber(key));
  }

  #countBelow(hash: number, end: number): number {
    let [low, high] = [0, end];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#hashes[middle] ?? 0) < hash) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
