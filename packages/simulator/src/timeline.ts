import Heap from 'tinyqueue';

interface Timer {
  at: number;
  sequence: number;
  callback: (() => void) | undefined;
}

const mostTimers = 1_000_000;

export const startOfTime = Date.UTC(2030, 0, 1);

/** Virtual time. It jumps from one timer to the next, and stands still while promises settle. */
export class Timeline {
  now = startOfTime;
  readonly #timers = new Heap<Timer>([], (a, b) => a.at - b.at || a.sequence - b.sequence);
  #sequence = 0;
  #isStopped = false;

  after(delayMs: number, callback: () => void): () => void {
    const timer: Timer = { at: this.now + Math.max(0, Math.ceil(delayMs)), sequence: this.#sequence++, callback };
    this.#timers.push(timer);
    return () => (timer.callback = undefined);
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** Fires timers until it is stopped or has none left. */
  async run(): Promise<void> {
    await promisesSettled();
    for (let timer = this.#timers.pop(); timer && !this.#isStopped; timer = this.#timers.pop()) {
      if (!timer.callback) continue;
      if (this.#sequence > mostTimers) throw new Error('the run sets timers without end');
      this.now = timer.at;
      timer.callback();
      await promisesSettled();
    }
  }
}

/** A tick that a promise job asks for comes after all other promise jobs, and costs no turn of the event loop. */
function promisesSettled(): Promise<void> {
  return new Promise((resolve) => process.nextTick(resolve));
}
