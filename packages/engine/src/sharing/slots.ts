import Heap from 'tinyqueue';
import type { Guard } from '../runtime/guard.ts';
import { compareOrder, Signal, type Order, type Process, type Scheduling } from '../runtime/scheduler.ts';
import type { FailFast } from './fail-fast.ts';

/** In a node's `synchronizationStatus.waiting`: it exists, but has none of the slots that it had in an earlier run. */
export const waitingToRestart = 'restart';

interface Waiter {
  order: Order;
  freed: Signal;
  left: boolean;
}

/**
 * A `parallelism` limit. A slot is granted only on the scheduler's turn, when every step that was already running has
 * been adopted and counted, and in the order of the workflow's text.
 */
export class Slots {
  readonly #scheduler: Scheduling;
  readonly #limit: () => number | undefined;
  readonly #waiters = new Heap<Waiter>([], (a, b) => compareOrder(a.order, b.order));
  #used = 0;

  constructor(scheduler: Scheduling, limit: () => number | undefined) {
    this.#scheduler = scheduler;
    this.#limit = limit;
  }

  get isLimited(): boolean {
    return this.#limit() !== undefined;
  }

  /** Counts a step that has its slot already. Returns the slot's release, which may be called more than once. */
  occupy(): () => void {
    let held = true;
    this.#used++;
    return () => {
      if (!held) return;
      held = false;
      this.#used--;
      this.#wakeNext();
    };
  }

  /** Throws when the guard's time is up, or when `failFast` leaves the step out while it waits. */
  *acquire(order: Order, guard: Guard, failFast?: FailFast): Process<() => void> {
    while (this.isLimited) {
      yield* this.#scheduler.turn(order);
      if (guard.interruption !== undefined || failFast?.hasTripped) this.#wakeNext();
      failFast?.check();
      guard.check();
      if (this.#used < (this.#limit() ?? Infinity)) break;
      const waiter = { order, freed: new Signal(), left: false };
      this.#waiters.push(waiter);
      yield [waiter.freed, guard.deadline, guard.aborted, failFast?.tripped];
      waiter.left = true;
    }
    return this.occupy();
  }

  #wakeNext(): void {
    let next = this.#waiters.pop();
    while (next?.left) next = this.#waiters.pop();
    next?.freed.notify();
  }
}
