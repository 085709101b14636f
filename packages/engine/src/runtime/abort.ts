import { Signal } from './scheduler.ts';

/** A cutoff whose time is not known beforehand. It also ends those that were made inside it. */
export class Abort {
  readonly signal = new Signal();
  /** Why the steps under it must end, once they must. */
  message: string | undefined;
  readonly #inner = new Set<Abort>();
  readonly #outer: Abort | undefined;

  constructor(outer: Abort | undefined) {
    this.#outer = outer;
    this.message = outer?.message;
    if (outer) outer.#inner.add(this);
  }

  trigger(message: string): void {
    this.message ??= message;
    this.signal.notify();
    for (const inner of this.#inner) inner.trigger(message);
  }

  close(): void {
    if (this.#outer) this.#outer.#inner.delete(this);
  }
}
