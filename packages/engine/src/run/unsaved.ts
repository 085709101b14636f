import type { Journal } from './journal.ts';

/** News of changes to the status. Each item waits until its change is stored, so a crash or a conflict cannot repeat it. */
export class Unsaved<T> {
  readonly #journal: Journal;
  readonly #held: { revision: number; item: T }[] = [];

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  hold(item: T): void {
    this.#held.push({ revision: this.#journal.revision, item });
  }

  take(savedRevision: number): T[] {
    const saved = this.#held.findLastIndex(({ revision }) => revision <= savedRevision) + 1;
    return this.#held.splice(0, saved).map(({ item }) => item);
  }
}
