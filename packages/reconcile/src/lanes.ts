import { pause, type Clock } from '@tiphys/kube';
import pLimit from 'p-limit';

/** With fewer urgent calls than this under way, the controller has time to spare. */
const fewCalls = 8;
const lullPollMs = 250;
/** A burst has gaps, so it is over only after this long. */
const quietMs = 1000;
/** Under a load that never ends, clean-up must still keep pace. */
const longestLullWaitMs = 30_000;

/** The controller's calls go in lanes, so that no kind can starve another. */
export class Lanes {
  /** Calls that a step waits for. */
  readonly foreground = pLimit(48);
  /** Writes of workflows, each of which has one at a time. */
  readonly status = pLimit(32);
  /** Clean-up. */
  readonly background = pLimit(12);
  readonly #clock: Clock;
  readonly #signal: AbortSignal;
  #lull: Promise<void> | undefined;
  #workflows = 0;
  #busyAt = -Infinity;

  constructor(clock: Clock, signal: AbortSignal) {
    this.#clock = clock;
    this.#signal = signal;
  }

  get areShared(): boolean {
    return this.#workflows > 1;
  }

  /** Counts a workflow as a user of the lanes until the signal aborts. */
  join(signal: AbortSignal): void {
    this.#workflows++;
    signal.addEventListener('abort', () => this.#workflows--, { once: true });
  }

  /** Resolves when a burst of urgent calls has passed. What nothing waits for should not slow that burst down. */
  lull(): Promise<void> {
    return (this.#lull ??= this.#untilLull().finally(() => (this.#lull = undefined)));
  }

  #isInBurst(): boolean {
    const now = this.#clock.monotonic();
    if (this.foreground.activeCount + this.status.activeCount >= fewCalls) this.#busyAt = now;
    return now - this.#busyAt < quietMs;
  }

  async #untilLull(): Promise<void> {
    const deadline = this.#clock.monotonic() + longestLullWaitMs;
    while (this.#isInBurst() && this.#clock.monotonic() < deadline && !this.#signal.aborted) {
      await pause(this.#clock, lullPollMs, this.#signal);
    }
  }
}
