import { messageOf, type SharedClaim } from '@tiphys/core';
import { databaseKey, StepError, type Rank } from '@tiphys/engine';
import { pause, WorkQueue } from '@tiphys/kube';
import type { ControllerOptions } from '../options.ts';
import { owns } from '../replicas/share.ts';
import type { SharedLocks } from './ports.ts';

interface Claim extends SharedClaim {
  waiter?: PromiseWithResolvers<void>;
}

/** What the table's columns hold. One row that does not fit would fail the rounds of all workflows. */
const storableKey = /^[ -~]{1,256}$/;
const largestPriority = 2 ** 31 - 1;

/**
 * This controller's claims on locks in the database. The stored statuses say what is held, and each round makes the
 * database agree, so a crash or an outage leaves nothing to repair.
 */
export class DatabaseLocks {
  readonly #options: ControllerOptions;
  /** By the workflow's UID, then by holder. */
  readonly #claims = new Map<string, Map<string, Claim>>();
  readonly #rounds: WorkQueue;

  constructor(options: ControllerOptions) {
    const { clock, logger } = options;
    const backoff = { firstMs: 200, longestMs: 5000 };
    this.#options = options;
    this.#rounds = new WorkQueue({ name: 'locks', concurrency: 1, work: () => this.#settle(), backoff, clock, logger });
  }

  /** Every workflow's claims must be known by now, as the first round releases all others. */
  async run(signal: AbortSignal): Promise<void> {
    const { clock, config, logger } = this.#options;
    const settling = this.#rounds.run(signal);
    while (!signal.aborted) {
      try {
        await (await this.#table())?.beat(clock.now());
      } catch (error) {
        logger.warn({ cause: messageOf(error) }, 'Could not write the heartbeat for database locks');
      }
      this.#changed();
      await pause(clock, (config().synchronization?.heartbeatSeconds || 60) * 1000, signal);
    }
    await settling;
  }

  /** Throws `StepError` for locks that could never be granted. */
  check(lockNames: readonly string[]): void {
    if (!this.#options.databases || !this.#options.config().synchronization) {
      throw new StepError(`a database lock needs "synchronization" in the controller's ConfigMap`);
    }
    const unfit = lockNames.find((name) => !storableKey.test(databaseKey(name) ?? ''));
    if (unfit)
      throw new StepError(`the name of a database lock must be short and printable ASCII: ${JSON.stringify(unfit)}`);
  }

  acquire(owner: string, holder: string, lockNames: readonly string[], { priority, createdAt }: Rank): Promise<void> {
    const waiter = Promise.withResolvers<void>();
    const bounded = Math.max(-largestPriority, Math.min(priority, largestPriority));
    this.#add(owner, { holder, locks: keysOf(lockNames), isHeld: false, priority: bounded, createdAt, waiter });
    return waiter.promise;
  }

  release(owner: string, holder: string): void {
    if (this.#claims.get(owner)?.delete(holder)) this.#changed();
  }

  /** Makes a workflow hold exactly what its stored status says, and wait for nothing. */
  reset(owner: string, held: ReadonlyMap<string, readonly string[]>): void {
    if (this.#claims.delete(owner)) this.#changed();
    for (const [holder, lockNames] of held) {
      const locks = keysOf(lockNames);
      if (locks.length === 0 || !storableKey.test(holder)) continue;
      this.#add(owner, { holder, locks, isHeld: true, priority: 0, createdAt: this.#options.clock.now() });
    }
  }

  #add(owner: string, claim: Claim): void {
    this.#claims.set(owner, (this.#claims.get(owner) ?? new Map<string, Claim>()).set(claim.holder, claim));
    this.#changed();
  }

  #changed(): void {
    this.#rounds.add('round');
  }

  async #table(): Promise<SharedLocks | undefined> {
    const { databases, config } = this.#options;
    return config().synchronization && (await databases?.synchronization())?.locks;
  }

  async #settle(): Promise<void> {
    const { clock, config, share } = this.#options;
    const table = await this.#table();
    if (!table) return;
    const claims = [...this.#claims.values()].flatMap((ofWorkflow) => [...ofWorkflow.values()]);
    const settled = await table.settle(claims, clock.now(), (holder) => owns(share, workflowKeyIn(holder)));

    const granted = new Set(settled.granted);
    for (const claim of claims.filter(({ isHeld }) => !isHeld)) {
      const undefinedLock = claim.locks.find((lock) => settled.undefinedLocks.includes(lock));
      claim.isHeld = granted.has(claim.holder);
      if (claim.isHeld) claim.waiter?.resolve();
      else if (undefinedLock) claim.waiter?.reject(noLimit(undefinedLock));
      // Another controller's release shows only in the table.
      else this.#rounds.addAfter('round', (config().synchronization?.pollSeconds || 5) * 1000);
    }
  }
}

/** A holder is a workflow or one of its nodes, and ends in `~` if a pod has outlived it. */
function workflowKeyIn(holder: string): string {
  return holder.replace(/~$/, '').split('/', 2).join('/');
}

function keysOf(lockNames: readonly string[]): string[] {
  return [...new Set(lockNames.map((name) => databaseKey(name) ?? ''))].filter((key) => storableKey.test(key));
}

function noLimit(key: string): StepError {
  const name = key.slice('sem/'.length);
  return new StepError(
    `the semaphore has no limit: the database has none for "${name}". Set one with "argo sync create".`,
  );
}
