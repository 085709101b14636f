import type { Abort } from './abort.ts';
import type { Process, Scheduler, Signal } from './scheduler.ts';

/** Ends a step that was stopped or ran out of time. Its node becomes Failed, not Error. */
export class Interrupted extends Error {
  override readonly name = 'Interrupted';
}

interface Cutoff {
  at: number;
  message: string;
}

/** Longer than a status stays unsaved. */
const closeMs = 20_000;

/** When a step must end, and why. A shutdown is a cutoff that has already passed. */
export class Guard {
  readonly #scheduler: Scheduler;
  readonly #cutoff: Cutoff | undefined;
  readonly #abort: Abort | undefined;

  constructor(scheduler: Scheduler, cutoff?: Cutoff, abort?: Abort) {
    this.#scheduler = scheduler;
    this.#cutoff = cutoff;
    this.#abort = abort;
  }

  get deadline(): number | undefined {
    return this.#cutoff?.at;
  }

  /** Whoever waits for `deadline` must wait for this too. */
  get aborted(): Signal | undefined {
    return this.#abort?.signal;
  }

  /** Why the step must end now, if it must. */
  get interruption(): string | undefined {
    return this.#cutoff && this.#cutoff.at <= this.#scheduler.now ? this.#cutoff.message : this.#abort?.message;
  }

  /**
   * Whether the cutoff may come before the next status is stored. A controller with an older view would then apply it,
   * so a step that ends now must be stored before anything follows it.
   */
  get isClose(): boolean {
    return (this.deadline ?? Infinity) - this.#scheduler.now < closeMs;
  }

  /** The earlier of this guard's cutoff and the given one. */
  until(at: number | undefined, message: string): Guard {
    return at === undefined || at >= (this.deadline ?? Infinity)
      ? this
      : new Guard(this.#scheduler, { at, message }, this.#abort);
  }

  under(abort: Abort | undefined): Guard {
    return abort ? new Guard(this.#scheduler, this.#cutoff, abort) : this;
  }

  check(): void {
    const { interruption } = this;
    if (interruption !== undefined) throw new Interrupted(interruption);
  }

  *sleepUntil(time: number): Process {
    while (this.#scheduler.now < time) {
      this.check();
      yield [time, this.deadline, this.aborted];
    }
  }
}
