import type { Reason } from './decisions.ts';
import { Signal, type Process } from './scheduler.ts';

/** Numbers the changes to the status, and knows which of them are stored. */
export class Journal {
  #revision = 0;
  #saved = 0;
  #decided = 0;
  #awaited = 0;
  readonly #onSave = new Signal();
  readonly #listeners: ((savedRevision: number) => void)[] = [];

  get revision(): number {
    return this.#revision;
  }

  get savedRevision(): number {
    return this.#saved;
  }

  /** `now` means that something is held up until the status is stored. */
  get need(): 'none' | 'soon' | 'now' {
    if (this.#saved >= this.#revision) return 'none';
    return this.#saved < this.#awaited ? 'now' : 'soon';
  }

  /** Notes a change. With a reason it is a decision. */
  changed(reason?: Reason): void {
    this.#revision++;
    if (reason) this.#decided = this.#awaited = this.#revision;
  }

  /** Notes a decision that no field shows. Those that one does are noted with the change: see decisions.ts. */
  decided(reason: Reason): void {
    this.changed(reason);
  }

  /** Asks for the changes so far to be stored at once. */
  hurry(): void {
    this.#awaited = this.#revision;
  }

  onSaved(listener: (savedRevision: number) => void): void {
    this.#listeners.push(listener);
  }

  markSaved(revision: number): void {
    this.#saved = Math.max(this.#saved, revision);
    this.#onSave.notify();
    for (const listener of this.#listeners) listener(this.#saved);
  }

  /** Waits until all changes so far are stored. */
  stored(): Process {
    return this.#until(this.#revision);
  }

  /** Waits until all decisions so far are stored. */
  decisionsStored(): Process {
    return this.#until(this.#decided);
  }

  *#until(revision: number): Process {
    while (this.#saved < revision) yield [this.#onSave];
  }
}
