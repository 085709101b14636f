import type { Guard } from '../runtime/guard.ts';
import { Signal, type Process } from '../runtime/scheduler.ts';

const windowBytes = 32 * 1024 * 1024;

/** Bounds the pods and tasks that one workflow has built, so that each is built only when it can be sent. */
export class SendWindow {
  readonly #waiting = new Set<Signal>();
  #usedBytes = 0;

  /** Waits in line for room. The caller then builds what it will send, and calls `take` before it waits again. */
  *room(guard: Guard): Process {
    if (this.#usedBytes < windowBytes && this.#waiting.size === 0) return;
    const turn = new Signal();
    this.#waiting.add(turn);
    try {
      do {
        guard.check();
        yield [turn, guard.deadline, guard.aborted];
      } while (this.#usedBytes >= windowBytes);
    } finally {
      this.#waiting.delete(turn);
      this.#wakeNext();
    }
  }

  /** Gives the release. */
  take(bytes: number): () => void {
    this.#usedBytes += bytes;
    return () => {
      this.#usedBytes -= bytes;
      this.#wakeNext();
    };
  }

  #wakeNext(): void {
    if (this.#usedBytes < windowBytes) this.#waiting.values().next().value?.notify();
  }
}
