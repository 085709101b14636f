// Divides work among the processes that name one Lease. When a replica comes or goes, each ends its work and says so in the
// roster, and none starts on the new division until all have. So no two ever work on the same share.
import type { Lease } from '@tiphys/core';
import type { KubeClient } from './client.ts';
import { pause, whenAborted, type Clock } from './clock.ts';
import { isAlreadyExists, isConflict, unlessNotFound } from './errors.ts';
import type { Logger } from './logger.ts';
import { resources } from './resources.ts';
import { renewed, rosterOf, without, withRoster, type Member, type Renewal, type Roster } from './roster.ts';

export interface ReplicaOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  lease: { namespace: string; name: string };
  /** Must differ between all processes that can run at once. One that finds its own identity in the roster takes that place. */
  identity: string;
  /** It waits until no other replica is left, and lets none join. */
  isExclusive?: boolean;
  /** The time after its last renewal in which the others take its work over. Default 15 s. */
  leaseDurationMs?: number;
  /** How long it goes on without a renewal. It then has 2 s or more to stop. Default 10 s. */
  renewDeadlineMs?: number;
  /** The time between renewals. Default 2 s. */
  retryPeriodMs?: number;
}

/** One of `count` parts of the work. All replicas that work at one time have the same epoch, which never comes again. */
export interface Share {
  index: number;
  count: number;
  epoch: string;
}

/**
 * The only replica has no share, but all. `ending` aborts when the work must be given up. `holdsLease` reads the clock, so
 * after a pause of the process it knows sooner.
 */
export type Work = (share: Share | undefined, ending: AbortSignal, holdsLease: () => boolean) => Promise<void>;

interface Term {
  share: Share;
  end: AbortController;
}

/** Calls that were broken off may still arrive. */
const settleMs = 1000;
/** The time between looks at a roster in which somebody is not ready. */
const pollMs = 250;

/**
 * Runs `work` on each share that this replica is given, until the signal aborts, the lease is lost, or the work ends of
 * itself. The lease is renewed until then, and is then left, so that the others need not wait.
 */
export async function runAsReplica(
  options: ReplicaOptions,
  signal: AbortSignal,
  work: Work,
): Promise<'stopped' | 'lost'> {
  const replica = new Replica(options);
  if (!(await replica.join(signal))) return 'stopped';

  const ended = new AbortController();
  const renewing = replica.keepRenewing(ended.signal);
  const over = AbortSignal.any([signal, replica.lost]);
  try {
    for (let term; (term = await replica.nextTerm(over)); replica.endTerm()) {
      await work(
        term.share.count > 1 ? term.share : undefined,
        AbortSignal.any([over, term.end.signal]),
        () => replica.holdsLease,
      );
      const goesOn = term.end.signal.aborted && !over.aborted;
      if (goesOn || replica.hasOthers) await pause(options.clock, settleMs, replica.lost);
      if (!goesOn) break;
    }
  } finally {
    ended.abort();
    await renewing;
    await replica.leave();
  }
  return replica.lost.aborted ? 'lost' : 'stopped';
}

class Replica {
  readonly #options: Required<ReplicaOptions>;
  readonly #lost = new AbortController();
  /** As last read or written. If the lease is deleted, its members have not noticed yet, so it is made again from this. */
  #lease: Lease | undefined;
  /** The last write succeeded and nobody else is a member, which saves a read before the next. */
  #isAlone = false;
  /** Silence is measured on our own clock, from when we saw a beat change: the clocks of two nodes may differ. */
  #heard = new Map<string, { beat: string; silentAt: number; isLive: boolean }>();
  #renewedAt: number | undefined;
  #term: Term | undefined;
  #begun = Promise.withResolvers<void>();

  constructor(options: ReplicaOptions) {
    const { leaseDurationMs = 15_000, renewDeadlineMs = 10_000, retryPeriodMs = 2000, isExclusive = false } = options;
    if (!(retryPeriodMs < renewDeadlineMs && renewDeadlineMs < leaseDurationMs)) {
      throw new Error('The retry period must be shorter than the renew deadline, and that shorter than the lease.');
    }
    this.#options = { ...options, leaseDurationMs, renewDeadlineMs, retryPeriodMs, isExclusive };
  }

  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  get holdsLease(): boolean {
    return !this.lost.aborted && this.#msSinceRenewal() < this.#options.renewDeadlineMs;
  }

  get hasOthers(): boolean {
    return this.#heard.size > 0;
  }

  async join(signal: AbortSignal): Promise<boolean> {
    const { clock, retryPeriodMs } = this.#options;
    while (!signal.aborted) {
      const outcome = await this.#attempt(signal);
      if (outcome === 'member') return true;
      await pause(clock, (outcome === 'raced' ? pollMs : retryPeriodMs) * (1 - clock.random() / 2), signal);
    }
    return false;
  }

  async nextTerm(over: AbortSignal): Promise<Term | undefined> {
    await Promise.race([this.#begun.promise, whenAborted(over)]);
    return over.aborted ? undefined : this.#term;
  }

  endTerm(): void {
    this.#term = undefined;
    this.#begun = Promise.withResolvers();
  }

  async keepRenewing(ended: AbortSignal): Promise<void> {
    const { clock, logger, identity, renewDeadlineMs } = this.#options;
    const over = AbortSignal.any([ended, this.lost]);
    const lose = (why: string): void => {
      logger.warn({ identity }, `Lost the lease: ${why}`);
      this.#lost.abort(new Error(`Lost the lease: ${why}`));
    };
    for (let outcome; !over.aborted;) {
      const leftMs = renewDeadlineMs - this.#msSinceRenewal();
      const cancelDeadline = clock.after(leftMs, () => lose('it could not be renewed in time'));
      await pause(clock, outcome === 'raced' ? pollMs * clock.random() : this.#restMs(outcome === 'unknown'), over);
      outcome = over.aborted ? undefined : await this.#attempt(over);
      cancelDeadline();
      if (outcome === 'left out' && !over.aborted) lose('others have gone on without this process');
    }
  }

  async leave(): Promise<void> {
    const { client, clock, logger, identity, lease: ref, renewDeadlineMs } = this.#options;
    if (this.lost.aborted) return;
    const vacate = async (signal: AbortSignal): Promise<void> => {
      const lease = await client.get(resources.leases, ref, { signal });
      const roster = rosterOf(lease);
      if (!roster.members.some((member) => member.identity === identity)) return;
      const next = withRoster(lease, without(roster, identity, this.#newEpoch()), clock.now());
      await client.replace(resources.leases, next, { signal }).catch((error: unknown) => {
        if (isConflict(error)) return vacate(signal);
        throw error;
      });
    };
    try {
      await this.#within(renewDeadlineMs / 2, vacate);
    } catch (error) {
      logger.warn({ identity, err: error }, 'Could not leave the lease; the others wait for it to expire');
    }
  }

  #restMs(hasFailed: boolean): number {
    const { clock, retryPeriodMs } = this.#options;
    if (hasFailed) return retryPeriodMs;
    if (this.#term?.end.signal.aborted !== false) return Math.min(pollMs, retryPeriodMs);
    const silences = Array.from(this.#heard.values(), ({ silentAt }) => silentAt - clock.monotonic());
    return Math.max(0, Math.min(retryPeriodMs, ...silences));
  }

  async #attempt(stop: AbortSignal): Promise<'member' | 'left out' | 'raced' | 'unknown'> {
    const { logger, identity, renewDeadlineMs } = this.#options;
    try {
      // Half the deadline, so that a call that hangs leaves time for another.
      const roster = await this.#within(renewDeadlineMs / 2, (limit) => this.#renew(AbortSignal.any([stop, limit])));
      if (roster) this.#follow(roster);
      return roster ? 'member' : 'left out';
    } catch (error) {
      if (isConflict(error) || isAlreadyExists(error)) return 'raced';
      if (!stop.aborted) logger.warn({ identity, err: error }, 'Could not read or write the lease');
      return 'unknown';
    }
  }

  /** Gives the roster as it is stored afterwards, if this replica is in it. */
  async #renew(signal: AbortSignal): Promise<Roster | undefined> {
    const { client, clock, identity, lease: ref, retryPeriodMs, isExclusive } = this.#options;
    // Counted from before the write, as others may see it long before we get the reply.
    const startedAt = clock.monotonic();
    const known = this.#isAlone ? this.#lease : undefined;
    this.#isAlone = false;
    const stored = known ?? (await unlessNotFound(client.get(resources.leases, ref, { signal })));
    const roster = this.#see(stored ?? this.#lease);
    const own = roster.members.find((member) => member.identity === identity);
    if (!own && this.#renewedAt !== undefined) return undefined;

    const next = renewed(roster, {
      self: { identity, beat: stored?.metadata.resourceVersion ?? '', ...secondsOf(this.#options) },
      isExclusive,
      worksOn: this.#term?.share.epoch,
      healthOf: (member) => this.#healthOf(member),
      newEpoch: this.#newEpoch(),
    });
    if (!next) return undefined;
    const isNews = next.epoch !== roster.epoch || !next.members.every(isAsReadyIn(roster));
    if (stored && !known && !isNews && this.#msSinceRenewal() < retryPeriodMs) return roster;

    const lease = withRoster(stored ?? { metadata: { ...ref } }, next, clock.now());
    const options = { signal };
    this.#see(
      await (stored
        ? client.replace(resources.leases, lease, options)
        : client.create(resources.leases, lease, options)),
    );
    this.#renewedAt = startedAt;
    this.#isAlone = next.members.length === 1;
    return next;
  }

  #see(lease: Lease | undefined): Roster {
    const { clock, identity: own } = this.#options;
    const roster = rosterOf((this.#lease = lease));
    const others = roster.members.filter(({ identity }) => identity !== own);
    this.#heard = new Map(
      others.map(({ identity, beat, seconds, leadSeconds }) => {
        const heard = this.#heard.get(identity);
        return [
          identity,
          heard?.beat === beat
            ? heard
            : { beat, silentAt: clock.monotonic() + (seconds - leadSeconds) * 1000, isLive: heard !== undefined },
        ];
      }),
    );
    return roster;
  }

  #healthOf({ identity }: Member): ReturnType<Renewal['healthOf']> {
    const { silentAt = Infinity, isLive } = this.#heard.get(identity) ?? {};
    return this.#options.clock.monotonic() >= silentAt ? 'silent' : isLive ? 'live' : 'unheard';
  }

  #follow({ epoch, members }: Roster): void {
    const { logger, identity } = this.#options;
    if (this.#term && this.#term.share.epoch !== epoch) this.#term.end.abort(new Error('The replicas have changed'));
    if (this.#term || !members.every(({ isReady }) => isReady)) return;
    const share = { index: members.findIndex((member) => member.identity === identity), count: members.length, epoch };
    logger.info({ identity, share: `${share.index + 1}/${share.count}` }, 'Took a share of the work');
    this.#term = { share, end: new AbortController() };
    this.#begun.resolve();
  }

  #msSinceRenewal(): number {
    return this.#options.clock.monotonic() - (this.#renewedAt ?? -Infinity);
  }

  #newEpoch(): string {
    const { clock, identity } = this.#options;
    return `${identity}@${clock.now()}`;
  }

  async #within<T>(limitMs: number, call: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const limit = new AbortController();
    const cancel = this.#options.clock.after(limitMs, () => limit.abort(new Error(`No reply in ${limitMs} ms`)));
    return call(limit.signal).finally(cancel);
  }
}

/**
 * The others see a renewal up to a retry period late, and then need a moment to change shares. They allow for both,
 * as far as that leaves this replica the time to stop.
 */
function secondsOf(options: Required<ReplicaOptions>): Pick<Member, 'seconds' | 'leadSeconds'> {
  const { leaseDurationMs, renewDeadlineMs, retryPeriodMs } = options;
  const leadMs = Math.min(retryPeriodMs + 2 * settleMs, leaseDurationMs - renewDeadlineMs - settleMs);
  return { seconds: Math.ceil(leaseDurationMs / 1000), leadSeconds: Math.max(0, Math.floor(leadMs / 1000)) };
}

function isAsReadyIn({ members }: Roster): (member: Member, index: number) => boolean {
  return ({ isReady }, index) => members[index]?.isReady === isReady;
}
