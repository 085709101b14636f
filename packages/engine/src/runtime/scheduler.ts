import { ExpressionBudget } from '@tiphys/expr';
import Heap from 'tinyqueue';

/** What a process sleeps on: it wakes at the first of these signals or times (epoch milliseconds). With none, it only lets others run. */
export type Wait = readonly (Signal | number | undefined)[];

/**
 * A piece of a workflow, written as straight-line code that yields wherever it must wait.
 * A process adopts the nodes that already exist, so running it again from its start is how the engine recovers.
 */
export type Process<T = void> = Generator<Wait, T, void>;

/** A place in the workflow, by indexes from the root. Earlier places are served first. */
export type Order = readonly number[];

export function compareOrder(a: Order, b: Order): number {
  const differing = a.findIndex((index, depth) => index !== b[depth]);
  return differing < 0 ? a.length - b.length : (a[differing] ?? 0) - (b[differing] ?? -1);
}

export class Signal {
  #waiters: Set<Fiber> | undefined;
  readonly #onUnused: (() => void) | undefined;

  /** `onUnused` is called when the last process that waits for it is woken by something else. */
  constructor(onUnused?: () => void) {
    this.#onUnused = onUnused;
  }

  notify(): void {
    const waiters = this.#waiters;
    this.#waiters = undefined;
    for (const fiber of waiters ?? []) fiber.wake();
  }

  add(fiber: Fiber): void {
    (this.#waiters ??= new Set()).add(fiber);
  }

  delete(fiber: Fiber): void {
    if (this.#waiters?.delete(fiber) && this.#waiters.size === 0) this.#onUnused?.();
  }
}

/** A process that has been started. */
export class Fiber {
  readonly ended = new Signal();
  readonly wake: () => void;
  process: Process | undefined;
  wait: Wait = [];
  wakeAt: number | undefined;

  constructor(process: Process, ready: Set<Fiber>) {
    this.process = process;
    this.wake = () => void ready.add(this);
  }
}

export function* join(fibers: Iterable<Fiber>): Process {
  for (const fiber of fibers) while (fiber.process) yield [fiber.ended];
}

/** What a process may do with its scheduler. */
export type Scheduling = Readonly<Pick<Scheduler, 'now' | 'expressions' | 'isSpent' | 'charge' | 'spawn' | 'turn'>>;

/** It is void once its process has another time to wake. */
interface Timer {
  at: number;
  fiber: Fiber;
}

const byTime = (a: Timer, b: Timer): number => a.at - b.at;
const mostVoidTimers = 10_000;

/** Processes that start one another at once share the call stack. */
const deepestNesting = 50;

/** Runs processes one at a time, in a fixed order. Only a process whose signal or time has come costs anything. */
export class Scheduler {
  now = 0;
  /** Pays for all expressions that its processes evaluate. */
  readonly expressions = new ExpressionBudget();
  supervisor: { supervise(process: Process): Process } | undefined;
  readonly #ready = new Set<Fiber>();
  #timers = new Heap<Timer>([], byTime);
  readonly #turns = new Heap<{ order: Order; signal: Signal }>([], (a, b) => compareOrder(a.order, b.order));
  #budget = 0;
  #granted = 0;
  #isTimeUp: () => boolean = () => false;
  #alive = 0;
  #nesting = 0;

  get hasWork(): boolean {
    return this.#ready.size > 0 || this.#turns.length > 0;
  }

  /** Whether this run may resume no more processes. It always resumes one. */
  get isSpent(): boolean {
    return this.#budget <= 0 || (this.#budget < this.#granted && this.#isTimeUp());
  }

  get isFinished(): boolean {
    return this.#alive === 0;
  }

  get wakeAt(): number | undefined {
    for (let next = this.#timers.peek(); next; next = this.#timers.peek()) {
      if (next.fiber.wakeAt === next.at) return next.at;
      this.#timers.pop();
    }
    return undefined;
  }

  /** Counts work that a process does without waiting, as so many processes resumed. */
  charge(resumes: number): void {
    this.#budget -= resumes;
  }

  /** Starts the process at once if the budget allows, so that a workflow unfolds depth first. */
  spawn(process: Process): Fiber {
    const fiber = new Fiber(this.supervisor?.supervise(process) ?? process, this.#ready);
    this.#alive++;
    if (!this.isSpent && this.#nesting < deepestNesting) this.#resume(fiber);
    else fiber.wake();
    return fiber;
  }

  /** Waits until every other process has done what it can, and those at earlier places have had their turn. */
  *turn(order: Order): Process {
    const signal = new Signal();
    this.#turns.push({ order, signal });
    yield [signal];
  }

  /** Resumes at most `budget` processes, and fewer if they turn out to be slow. */
  run(now: number, budget: number, isTimeUp = (): boolean => false): void {
    this.now = now;
    this.#budget = this.#granted = budget;
    this.#isTimeUp = isTimeUp;
    while ((this.wakeAt ?? Infinity) <= now) {
      const { fiber } = this.#timers.pop() ?? {};
      if (fiber) fiber.wakeAt = undefined;
      fiber?.wake();
    }
    while (this.hasWork && !this.isSpent) {
      if (this.#ready.size === 0) this.#turns.pop()?.signal.notify();
      for (const fiber of this.#ready) {
        if (this.isSpent) break;
        this.#ready.delete(fiber);
        this.#resume(fiber);
      }
    }
    this.#budget = 0;
    // Under a deadline that is far off, each step that has ended would leave one.
    if (this.#timers.length > 2 * this.#alive + mostVoidTimers)
      this.#timers = new Heap(
        this.#timers.data.filter(({ at, fiber }) => fiber.wakeAt === at),
        byTime,
      );
  }

  #resume(fiber: Fiber): void {
    this.#budget--;
    for (const cause of fiber.wait) if (cause instanceof Signal) cause.delete(fiber);
    this.#nesting++;
    const next = this.expressions.rationed(() => fiber.process?.next());
    this.#nesting--;
    fiber.wait = next?.value ?? [];
    let wakeAt: number | undefined;
    for (const cause of fiber.wait) {
      if (cause instanceof Signal) cause.add(fiber);
      else if (cause !== undefined && cause < Infinity) wakeAt = Math.min(cause, wakeAt ?? cause);
    }
    if (wakeAt !== undefined && wakeAt !== fiber.wakeAt) this.#timers.push({ at: wakeAt, fiber });
    fiber.wakeAt = wakeAt;
    if (next?.value?.length === 0) fiber.wake();
    if (next?.done) {
      fiber.process = undefined;
      this.#alive--;
      fiber.ended.notify();
    }
  }
}
