const widestWindow = 16;
/** Latency varies by this much with no queue at all. */
const jitterMs = 2;
/** The quickest time fades, so that calls which have become slower for good are taken as they are. */
const fading = 1.005;
const longestRestMs = 20;

/**
 * Keeps a workflow that makes many pods from building a queue in the API server, where other workflows' steps would
 * wait behind it. The sign of a queue is that creating a pod takes more than twice as long as it can.
 */
export class PodPace {
  /** How many calls the workflow may have under way. */
  window = widestWindow;
  /** How long to wait before the next call, when even one at a time meets a queue. */
  restMs = 0;
  #quickestMs = Infinity;

  record(tookMs: number, othersRun: boolean): void {
    this.#quickestMs = Math.min(tookMs, this.#quickestMs * fading);
    const givesWay = othersRun && tookMs > 2 * this.#quickestMs + jitterMs;
    this.restMs = givesWay && this.window === 1 ? Math.min(tookMs, longestRestMs) : 0;
    this.window = givesWay ? Math.ceil(this.window / 2) : Math.min(this.window + 1, widestWindow);
  }
}
