import type { ControllerOptions } from './options.ts';

/** Holds the creation of step pods to the configuration's `resourceRateLimit`, of which each replica has an equal part. */
export class PodRate {
  readonly #options: Pick<ControllerOptions, 'clock' | 'config' | 'share'>;
  /** When the turns given so far would all have come, were there no burst. */
  #drainedAt = 0;

  constructor(options: Pick<ControllerOptions, 'clock' | 'config' | 'share'>) {
    this.#options = options;
  }

  get isLimited(): boolean {
    return Boolean(this.#options.config().resourceRateLimit?.limit);
  }

  /** Takes the next turn, and resolves when it has come. */
  async turn(signal: AbortSignal): Promise<void> {
    const { clock, config, share } = this.#options;
    const { limit, burst } = config().resourceRateLimit ?? {};
    signal.throwIfAborted();
    if (!limit) return;
    const replicas = share?.count ?? 1;
    const gapMs = (1000 * replicas) / limit;
    const now = clock.monotonic();
    this.#drainedAt = Math.max(this.#drainedAt, now) + gapMs;
    const waitMs = this.#drainedAt - Math.max((burst ?? 0) / replicas, 1) * gapMs - now;
    if (waitMs > 0) await clock.sleep(waitMs, signal);
  }
}
