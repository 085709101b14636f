import { Signal } from './scheduler.ts';

/** The latest observed state of some objects, with a signal for the changes of each. */
export class Evidence<T> {
  readonly #values = new Map<string, T>();
  readonly #signals = new Map<string, Signal>();

  get size(): number {
    return this.#values.size;
  }

  get(key: string): T | undefined {
    return this.#values.get(key);
  }

  entries(): Iterable<[string, T]> {
    return this.#values.entries();
  }

  set(key: string, value: T | undefined): void {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
    this.#signals.get(key)?.notify();
    this.#signals.delete(key);
  }

  /** Fires once, at the next change. It must be waited for at once. */
  changed(key: string): Signal {
    const signal = this.#signals.get(key) ?? new Signal(() => this.#signals.delete(key));
    this.#signals.set(key, signal);
    return signal;
  }
}
