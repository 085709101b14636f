import { limits } from '@tiphys/core';

/** A recursion with fewer steps under way than this is never the one that is ended. */
const leastRunaway = 1000;

/** The steps that one workflow has worked out and that have not ended. Each takes 10 to 16 KB of memory. */
export interface LiveCount {
  all: number;
  /** Those in a template that has called itself. */
  recursive: number;
}

/**
 * The live steps of all of a controller's workflows. A loop waits when there are many, but a template that calls
 * itself cannot: none of its steps ends before the deeper ones have begun.
 */
export class LiveSteps {
  readonly #counts = new Set<LiveCount>();
  #total = 0;
  readonly #most: number;

  /** They may fill half of the heap. */
  constructor(heapBytes = 1024 ** 3) {
    this.#most = heapBytes / limits.heapBytesPerLiveStep;
  }

  add(count: LiveCount, steps: 1 | -1, isRecursive: boolean): void {
    count.all += steps;
    if (isRecursive) count.recursive += steps;
    this.#total += steps;
    if (count.all > 0) this.#counts.add(count);
    else this.#counts.delete(count);
  }

  /** The workflow's engine is dropped. */
  forget(count: LiveCount): void {
    if (this.#counts.delete(count)) this.#total -= count.all;
  }

  /** Whether the workflow's further steps should wait for some of its own to end. */
  isCrowded({ all }: LiveCount): boolean {
    return all >= Math.min(limits.liveSteps, this.#most / 2) || (all >= leastRunaway && this.#total >= this.#most);
  }

  /** Whether waiting has not helped, and this is the workflow that must give way. */
  isRunaway(count: LiveCount): boolean {
    if (this.#total < this.#most) return false;
    if (count.all >= this.#most) return true;
    return (
      count.recursive >= leastRunaway && this.#counts.values().every(({ recursive }) => recursive <= count.recursive)
    );
  }
}
