import type { Lease } from '@tiphys/core';
import type { KubeClient } from './client.ts';
import { pause, type Clock } from './clock.ts';
import { isAlreadyExists, isConflict, unlessNotFound } from './errors.ts';
import type { Logger } from './logger.ts';
import { resources } from './resources.ts';

export interface ElectionOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  lease: { namespace: string; name: string };
  /** Must differ between all processes that can run at once. One that finds its own identity in the lease leads at once. */
  identity: string;
  /** How long others wait, after they last saw the lease change, before they take it. Default 15 s. */
  leaseDurationMs?: number;
  /** How long a leader goes on without a renewal. What is left of the lease is its time to stop. Default 10 s. */
  renewDeadlineMs?: number;
  /** The time between attempts to take or renew the lease. Default 2 s. */
  retryPeriodMs?: number;
}

/**
 * Waits for the lease and runs `lead` while holding it. The signal that `lead` gets aborts when the lease is lost or
 * `signal` aborts. The lease is renewed until `lead` has ended and is then released, so that a successor need not wait.
 * `holdsLease` reads the clock, so after a pause of the process it knows before the signal does.
 */
export async function runAsLeader(
  options: ElectionOptions,
  signal: AbortSignal,
  lead: (leading: AbortSignal, holdsLease: () => boolean) => Promise<void>,
): Promise<'stopped' | 'lost'> {
  const candidate = new Candidate(options);
  if (!(await candidate.acquire(signal))) return 'stopped';

  const ended = new AbortController();
  const renewing = candidate.keepRenewing(ended.signal);
  try {
    await lead(AbortSignal.any([signal, candidate.lost]), () => candidate.holdsLease);
  } finally {
    ended.abort();
    await renewing;
    await candidate.release();
  }
  return candidate.lost.aborted ? 'lost' : 'stopped';
}

class Candidate {
  readonly #options: Required<ElectionOptions>;
  readonly #lost = new AbortController();
  /** The lease as we last wrote it, which saves a read before each renewal. */
  #held: Lease | undefined;
  /** Expiry is measured on our own clock, from when we saw the lease change: the clocks of two nodes may differ. */
  #seen: { version?: string; freeAt: number } = { freeAt: -Infinity };
  #renewedAt = 0;

  constructor(options: ElectionOptions) {
    const { leaseDurationMs = 15_000, renewDeadlineMs = 10_000, retryPeriodMs = 2000 } = options;
    if (!(retryPeriodMs < renewDeadlineMs && renewDeadlineMs < leaseDurationMs)) {
      throw new Error('The retry period must be shorter than the renew deadline, and that shorter than the lease.');
    }
    this.#options = { ...options, leaseDurationMs, renewDeadlineMs, retryPeriodMs };
  }

  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  get holdsLease(): boolean {
    const { clock, renewDeadlineMs } = this.#options;
    return !this.lost.aborted && clock.monotonic() < this.#renewedAt + renewDeadlineMs;
  }

  async acquire(signal: AbortSignal): Promise<boolean> {
    const { clock, logger, identity, retryPeriodMs } = this.#options;
    while (!signal.aborted) {
      if ((await this.#attempt(signal)) === 'ours') {
        logger.info({ identity }, 'Became the leader');
        return true;
      }
      await pause(clock, retryPeriodMs * (1 - clock.random() / 2), signal);
    }
    return false;
  }

  async keepRenewing(ended: AbortSignal): Promise<void> {
    const { clock, logger, identity, renewDeadlineMs, retryPeriodMs } = this.#options;
    const over = AbortSignal.any([ended, this.lost]);
    const lose = (why: string): void => {
      logger.warn({ identity }, `No longer the leader: ${why}`);
      this.#lost.abort(new Error(`No longer the leader: ${why}`));
    };
    while (!over.aborted) {
      const leftMs = this.#renewedAt + renewDeadlineMs - clock.monotonic();
      const cancelDeadline = clock.after(leftMs, () => lose('the lease could not be renewed in time'));
      let outcome;
      do {
        await pause(clock, retryPeriodMs, over);
        outcome = over.aborted ? undefined : await this.#attempt(over);
      } while (outcome === 'unknown');
      cancelDeadline();
      if (outcome === 'taken' && !over.aborted) lose('another process holds the lease');
    }
  }

  async release(): Promise<void> {
    const { client, logger, identity, lease: ref, renewDeadlineMs } = this.#options;
    if (this.lost.aborted) return;
    const vacate = async (signal: AbortSignal): Promise<void> => {
      const lease = await client.get(resources.leases, ref, { signal });
      if (lease.spec?.holderIdentity !== identity) return;
      const spec = { ...lease.spec, holderIdentity: '', leaseDurationSeconds: 1 };
      await client.replace(resources.leases, { ...lease, spec }, { signal }).catch((error: unknown) => {
        // A renewal that we called off may have been applied all the same.
        if (isConflict(error)) return vacate(signal);
        throw error;
      });
    };
    try {
      await this.#within(renewDeadlineMs / 2, vacate);
    } catch (error) {
      logger.warn({ identity, err: error }, 'Could not release the lease; the next leader waits for it to expire');
    }
  }

  async #attempt(stop: AbortSignal): Promise<'ours' | 'taken' | 'unknown'> {
    const { clock, logger, identity, renewDeadlineMs } = this.#options;
    // Counted from before the write, as others may see it long before we get the reply.
    const startedAt = clock.monotonic();
    try {
      // Half the deadline, so that a call that hangs leaves time for another.
      this.#held = await this.#within(renewDeadlineMs / 2, (limit) => this.#claim(AbortSignal.any([stop, limit])));
    } catch (error) {
      this.#held = undefined;
      const isRace = isConflict(error) || isAlreadyExists(error);
      if (!isRace && !stop.aborted) logger.warn({ identity, err: error }, 'Could not read or write the lease');
      return 'unknown';
    }
    if (!this.#held) return 'taken';
    this.#renewedAt = startedAt;
    return 'ours';
  }

  /** Writes our claim, unless another's still stands. */
  async #claim(signal: AbortSignal): Promise<Lease | undefined> {
    const { client, clock, identity, lease: ref, leaseDurationMs } = this.#options;
    const lease = this.#held ?? (await unlessNotFound(client.get(resources.leases, ref, { signal })));
    if (lease && lease.metadata.resourceVersion !== this.#seen.version) {
      const isAnothers = lease.spec?.holderIdentity && lease.spec.holderIdentity !== identity;
      const standsMs = isAnothers ? (lease.spec?.leaseDurationSeconds ?? 0) * 1000 : 0;
      this.#seen = { version: lease.metadata.resourceVersion, freeAt: clock.monotonic() + standsMs };
    }
    // This holds for a deleted lease too: its holder has not noticed yet.
    if (clock.monotonic() < this.#seen.freeAt) return undefined;

    const renewTime = new Date(clock.now()).toISOString().replace('Z', '000Z');
    const claim = { holderIdentity: identity, leaseDurationSeconds: Math.ceil(leaseDurationMs / 1000), renewTime };
    if (!lease) {
      const spec = { ...claim, acquireTime: renewTime, leaseTransitions: 0 };
      return client.create(resources.leases, { metadata: { ...ref }, spec }, { signal });
    }
    const takeover = { acquireTime: renewTime, leaseTransitions: (lease.spec?.leaseTransitions ?? 0) + 1 };
    const spec = { ...lease.spec, ...claim, ...(lease.spec?.holderIdentity === identity ? {} : takeover) };
    return client.replace(resources.leases, { ...lease, spec }, { signal });
  }

  async #within<T>(limitMs: number, call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const limit = new AbortController();
    const cancel = this.#options.clock.after(limitMs, () => limit.abort(new Error(`No reply in ${limitMs} ms`)));
    return call(limit.signal).finally(cancel);
  }
}
