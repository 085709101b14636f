import type { RunView } from '../runtime/view.ts';

/** News of changes to the status. It is sent in batches, each once its changes are stored. */
export class Unsaved<T> {
  readonly #journal: RunView['journal'];
  readonly #send: (items: T[]) => void;
  readonly #held: { revision: number; item: T }[] = [];

  constructor(journal: RunView['journal'], send: (items: T[]) => void) {
    this.#journal = journal;
    this.#send = send;
    journal.onSaved(() => this.release());
  }

  hold(item: T): void {
    this.#held.push({ revision: this.#journal.revision, item });
  }

  /** Sends what is stored already. A save does so by itself. */
  release(): void {
    const saved = this.#held.findLastIndex(({ revision }) => revision <= this.#journal.savedRevision) + 1;
    if (saved > 0) this.#send(this.#held.splice(0, saved).map(({ item }) => item));
  }

  takeAll(): T[] {
    return this.#held.splice(0).map(({ item }) => item);
  }
}
