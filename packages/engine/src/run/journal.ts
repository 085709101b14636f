import { Signal, type Process } from './scheduler.ts';

/** Counts changes to the status, and lets processes wait until theirs are stored. */
export class Journal {
  #revision = 0;
  #saved = 0;
  #pinned = 0;
  #awaited = 0;
  readonly #onSave = new Signal();

  get revision(): number {
    return this.#revision;
  }

  /** `now` means that something is held up until the status is stored. */
  get need(): 'none' | 'soon' | 'now' {
    if (this.#saved >= this.#revision) return 'none';
    return this.#saved < this.#awaited ? 'now' : 'soon';
  }

  touch(): void {
    this.#revision++;
  }

  hurry(): void {
    this.#awaited = this.#revision;
  }

  /** Marks a choice that could not be worked out again after a crash. Nothing more is started until it is stored. */
  pin(): void {
    this.#pinned = this.#awaited = ++this.#revision;
  }

  markSaved(revision: number): void {
    this.#saved = Math.max(this.#saved, revision);
    this.#onSave.notify();
  }

  /** Waits until all changes so far are stored. */
  stored(): Process {
    return this.#until(this.#revision);
  }

  /** Waits until all pinned choices so far are stored. */
  choicesStored(): Process {
    return this.#until(this.#pinned);
  }

  *#until(revision: number): Process {
    while (this.#saved < revision) yield [this.#onSave];
  }
}
