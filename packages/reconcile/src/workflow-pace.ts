import type { Clock } from '@tiphys/kube';
import { backoffMs } from '@tiphys/net/retry';

/** A change that nothing waits for is held this long, since the next one tends to follow at once. */
const settleMs = 50;
/** The engine counts its work and gives the event loop back long before this, unless it meets a cost that it does not count. */
const longestStepMs = 1000;
/** The same while other workflows run, whose next steps wait meanwhile. */
const longestSharedStepMs = 4;
/** Above this size, no write follows for so many times as long as the last has held the event loop. */
const costlySave = { bytes: 256 * 1024, rest: 8, longestRestMs: 1000 };
/** While others run, such a workflow also rests for so many times as long as a step took, since its effects cost more than the step. */
const restPerSharedStep = 6;
const saveBackoff = { firstMs: 100, longestMs: 10_000 };

/** When one workflow may take its next step and write its status, so that a large one leaves room for the others. */
export class WorkflowPace {
  /** No write is tried before this, since the last has failed. */
  retryAt = 0;
  readonly #clock: Clock;
  #dirtySince: number | undefined;
  #nextSaveAt = 0;
  #restedAt = 0;
  /** On the monotonic clock. */
  #nextStepAt = 0;
  #isLarge = false;
  #failedSaves = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Zero or less if a step may be taken now. */
  get untilNextStepMs(): number {
    return this.#nextStepAt - this.#clock.monotonic();
  }

  /** Gives whether a step that begins now has had its time. */
  stepLimit(othersRun: boolean): () => boolean {
    const endsAt = this.#clock.monotonic() + (othersRun ? longestSharedStepMs : longestStepMs);
    return () => this.#clock.monotonic() > endsAt;
  }

  /** After a step that began then, on the monotonic clock, while other workflows ran. */
  restAfterStep(since: number): void {
    const tookMs = Math.min(this.#clock.monotonic() - since, longestSharedStepMs);
    if (this.#isLarge) this.#nextStepAt = since + tookMs * (1 + restPerSharedStep);
  }

  /** For a status that has changed. */
  saveDueAt(isAwaited: boolean, now: number): number {
    this.#dirtySince ??= now;
    const wantedAt = isAwaited ? now : Math.max(this.#dirtySince + settleMs, this.#nextSaveAt);
    return Math.max(this.retryAt, this.#restedAt, wantedAt);
  }

  /** Under `parallelism` each start waits for a write, which would keep a large workflow writing all the time. */
  saveBegan(heldLoopMs: number): void {
    this.#dirtySince = undefined;
    if (this.#isLarge)
      this.#restedAt = this.#clock.now() + Math.min(heldLoopMs * costlySave.rest, costlySave.longestRestMs);
  }

  /** A write costs by the object's size, so large ones are rarer. */
  saved(bytes: number): void {
    this.#nextSaveAt = this.#clock.now() + Math.min(1000 + bytes / 250, 15_000);
    this.#isLarge = bytes > costlySave.bytes;
    this.#failedSaves = 0;
  }

  saveFailed(): void {
    this.retryAt = this.#clock.now() + backoffMs(saveBackoff, ++this.#failedSaves, this.#clock);
  }
}
