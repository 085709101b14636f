import type { Process, Scheduler } from './scheduler.ts';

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

  constructor(scheduler: Scheduler, cutoff?: Cutoff) {
    this.#scheduler = scheduler;
    this.#cutoff = cutoff;
  }

  get deadline(): number | undefined {
    return this.#cutoff?.at;
  }

  /** Why the step must end now, if it must. */
  get interruption(): string | undefined {
    return this.#cutoff && this.#cutoff.at <= this.#scheduler.now ? this.#cutoff.message : undefined;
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
    return at === undefined || at >= (this.deadline ?? Infinity) ? this : new Guard(this.#scheduler, { at, message });
  }

  check(): void {
    const { interruption } = this;
    if (interruption !== undefined) throw new Interrupted(interruption);
  }

  *sleepUntil(time: number): Process {
    while (this.#scheduler.now < time) {
      this.check();
      yield [time, this.deadline];
    }
  }
}
