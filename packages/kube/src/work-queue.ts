import { backoffMs, type Backoff } from '@tiphys/net/retry';
import { type WorkQueueStats, announce } from './activity.ts';
import { whenAborted, type Clock } from './clock.ts';
import { isConflict, retryAfterMs } from './errors.ts';
import type { Logger } from './logger.ts';

export interface WorkQueueOptions {
  /** Names the queue in logs. */
  name: string;
  /** How many keys are worked on at once. */
  concurrency: number;
  /** If it throws, the key is tried again after a backoff. The signal aborts when the queue is stopped. */
  work: (key: string, signal: AbortSignal) => Promise<void>;
  backoff?: Backoff;
  clock: Clock;
  logger: Logger;
}

const longTurnMs = 200;
const restMs = 50;
const defaultBackoff: Backoff = { firstMs: 20, longestMs: 60_000 };

/**
 * Keys that need work, served first come, first served. A key waits in line once however often it is added, and is
 * never worked on twice at the same time: added during its pass, it joins the end of the line afterwards.
 */
export class WorkQueue {
  readonly #options: WorkQueueOptions;
  /** With the time at which each joined the line. */
  readonly #waiting = new Map<string, number>();
  readonly #active = new Map<string, { since: number; again: boolean; done: Promise<void> }>();
  readonly #delayed = new Map<string, { due: number; cancel: () => void }>();
  readonly #failures = new Map<string, number>();
  #signal: AbortSignal | undefined;
  #cancelTurn: (() => void) | undefined;
  #startedAt = 0;

  constructor(options: WorkQueueOptions) {
    this.#options = options;
  }

  add(key: string): void {
    if (this.#signal?.aborted) return;
    const pass = this.#active.get(key);
    if (pass) pass.again = true;
    else if (!this.#waiting.has(key)) {
      this.#waiting.set(key, this.#options.clock.monotonic());
      announce('keyQueued', this.#options);
    }
    this.#scheduleTurn();
  }

  /** Adds the key later. Only its earliest time is kept, so a pass asks again for any later time that it still needs. */
  addAfter(key: string, delayMs: number): void {
    if (delayMs <= 0 || this.#signal?.aborted) return this.add(key);
    const { clock } = this.#options;
    const due = clock.monotonic() + delayMs;
    const earlier = this.#delayed.get(key);
    if (earlier && earlier.due <= due) return;
    earlier?.cancel();
    const cancel = clock.after(delayMs, () => {
      this.#delayed.delete(key);
      this.add(key);
    });
    this.#delayed.set(key, { due, cancel });
  }

  /** Drops the timer and the failure count of a key whose object is gone. */
  forget(key: string): void {
    this.#delayed.get(key)?.cancel();
    this.#delayed.delete(key);
    this.#failures.delete(key);
  }

  stats(): WorkQueueStats {
    const now = this.#options.clock.monotonic();
    const [oldest] = this.#active.values();
    const [firstSince = now] = this.#waiting.values();
    return {
      depth: this.#waiting.size,
      active: this.#active.size,
      delayed: this.#delayed.size,
      failing: this.#failures.size,
      longestActiveMs: oldest ? now - oldest.since : 0,
      totalActiveMs: this.#active.values().reduce((total, { since }) => total + now - since, 0),
      stalledMs: now - Math.max(firstSince, this.#startedAt),
    };
  }

  /** Works until the signal aborts, and resolves once the passes under way have ended. A queue runs once. */
  async run(signal: AbortSignal): Promise<void> {
    this.#signal = signal;
    this.#startedAt = this.#options.clock.monotonic();
    announce('queueStarted', { name: this.#options.name, stats: () => this.stats(), signal });
    this.#scheduleTurn();
    await whenAborted(signal);
    this.#cancelTurn?.();
    for (const key of this.#delayed.keys()) this.forget(key);
    await Promise.all(Array.from(this.#active.values(), (pass) => pass.done));
  }

  /** One key starts per turn of the event loop, so that watches, leases and health checks keep running under load. */
  #scheduleTurn(): void {
    if (!this.#cancelTurn && this.#canStart) this.#turnAfter(0);
  }

  get #canStart(): boolean {
    return this.#waiting.size > 0 && this.#active.size < this.#options.concurrency;
  }

  #turnAfter(delayMs: number): void {
    const { clock } = this.#options;
    const signal = this.#signal;
    if (!signal || signal.aborted) return;
    const due = clock.monotonic() + delayMs;
    this.#cancelTurn = clock.after(delayMs, () => {
      // A call to the API server takes several turns, so it needs a rest after a long one, not just the next turn.
      const heldMs = clock.monotonic() - due;
      if (delayMs === 0 && heldMs > longTurnMs) return this.#turnAfter(restMs);
      this.#cancelTurn = undefined;
      const [key] = this.#waiting.keys();
      if (key === undefined || !this.#canStart) return;
      // Set first, so that its lateness tells how long this pass held the event loop.
      this.#turnAfter(0);
      this.#start(key, signal);
    });
  }

  #start(key: string, signal: AbortSignal): void {
    const { name, clock } = this.#options;
    const since = (this.#startedAt = clock.monotonic());
    const waitedMs = since - (this.#waiting.get(key) ?? since);
    this.#waiting.delete(key);
    const pass = { since, again: false, done: Promise.resolve() };
    this.#active.set(key, pass);
    pass.done = this.#work(key, signal).then(() => {
      this.#active.delete(key);
      announce('keyWorked', { name, waitedMs, tookMs: clock.monotonic() - since, failed: this.#failures.has(key) });
      if (pass.again) this.add(key);
      this.#scheduleTurn();
    });
  }

  async #work(key: string, signal: AbortSignal): Promise<void> {
    const { name, work, backoff = defaultBackoff, clock, logger } = this.#options;
    try {
      await work(key, signal);
      this.#failures.delete(key);
    } catch (error) {
      if (signal.aborted) return;
      const failures = (this.#failures.get(key) ?? 0) + 1;
      this.#failures.set(key, failures);
      const retryInMs = Math.ceil(Math.max(backoffMs(backoff, failures, clock), retryAfterMs(error)));
      const level = isConflict(error) ? 'debug' : 'warn';
      logger[level]({ queue: name, key, failures, retryInMs, err: error }, 'Work failed and will be tried again');
      this.addAfter(key, retryInMs);
    }
  }
}
