import { Signal } from '../runtime/scheduler.ts';

/** Clients match this whole, as the message of a workflow whose entry point has `failFast`. */
export const failedFastMessage = 'template has failed or errored children and failFast enabled';

/** Ends a step that had not begun as Omitted. */
export class LeftOut extends Error {
  override readonly name = 'LeftOut';
}

/** Trips at the first failure among a template's members. Those that have no node yet are then left out. */
export class FailFast {
  readonly tripped = new Signal();
  hasTripped = false;

  trip(): void {
    this.hasTripped = true;
    this.tripped.notify();
  }

  check(): void {
    if (this.hasTripped) throw new LeftOut();
  }
}
