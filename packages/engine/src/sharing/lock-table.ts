// Who may go next: locks, `parallelism` and the controller's limits. The tables are in memory, and are filled again from stored
// statuses, so a grant counts only once it is stored.
import Heap from 'tinyqueue';
import { compareOrder, type Order } from '../runtime/scheduler.ts';
import type { Lock } from './locks.ts';
import { compareRank, type Rank } from './rank.ts';
import { isAhead, noUsage, type Grant, type Usage } from './usage.ts';

export interface LockApplication {
  /** The workflow's UID. */
  owner: string;
  holder: string;
  locks: readonly Lock[];
  rank: Rank;
  order: Order;
  onGrant(): void;
}

interface Claim {
  locks: LockState[];
  /** Absent once the locks are held, or the claim is withdrawn. */
  application?: LockApplication;
}

interface Queued {
  claim: Claim;
  rank: Rank;
  order: Order;
  /** Settles ties, which two lines might otherwise settle differently. */
  arrival: number;
}

interface LockState {
  name: string;
  limit: number;
  holders: Set<Claim>;
  queue: Heap<Queued>;
}

/**
 * Who holds and who waits for each mutex and semaphore, across all workflows. A claim gets all its locks at once, when
 * it is first in line for each. Every line has the same order, so waiting claims cannot block one another in a circle.
 */
export class LockTable {
  readonly #locks = new Map<string, LockState>();
  readonly #owners = new Map<string, Map<string, Claim>>();
  readonly #onChange: (() => void) | undefined;
  #arrivals = 0;

  /** With `onChange`, other replicas grant these locks too. They are then granted by `propose` alone. */
  constructor(onChange?: () => void) {
    this.#onChange = onChange;
  }

  get usage(): Usage {
    return new Map(
      this.#locks.values().map((lock) => [lock.name, { held: lock.holders.size, first: firstInLine(lock)?.rank }]),
    );
  }

  /** Names of the locks that somebody waits for. */
  get contended(): string[] {
    return [...this.#locks.values()].filter((lock) => firstInLine(lock)).map(({ name }) => name);
  }

  apply(application: LockApplication): void {
    const { owner, holder, rank, order } = application;
    const freed = this.#withdraw(owner, holder);
    const locks = application.locks.map(({ name, limit }) => Object.assign(this.#lock(name), { limit }));
    const claim = this.#register(owner, holder, { locks, application });
    const queued = { claim, rank, order, arrival: this.#arrivals++ };
    for (const lock of locks) lock.queue.push(queued);
    this.#changed([...freed, ...locks]);
  }

  release(owner: string, holder: string): void {
    this.#changed(this.#withdraw(owner, holder));
  }

  /** Makes a workflow hold exactly what its stored status says, and wait for nothing. */
  reset(owner: string, held: ReadonlyMap<string, readonly string[]>): void {
    const freed = [...(this.#owners.get(owner)?.keys() ?? [])].flatMap((holder) => this.#withdraw(owner, holder));
    for (const [holder, names] of held) {
      const claim = this.#register(owner, holder, { locks: names.map((name) => this.#lock(name)) });
      for (const lock of claim.locks) lock.holders.add(claim);
      freed.push(...claim.locks);
    }
    this.#changed(freed);
  }

  setLimit(name: string, limit: number): void {
    const lock = this.#locks.get(name);
    if (lock) this.#changed([Object.assign(lock, { limit })]);
  }

  /** The grants that the other replicas' usage leaves room for. */
  propose(elsewhere: Usage): Grant[] {
    return this.#grant([...this.#locks.values()], elsewhere);
  }

  #lock(name: string): LockState {
    const inLine = (a: Queued, b: Queued): number =>
      compareRank(a.rank, b.rank) || compareOrder(a.order, b.order) || a.arrival - b.arrival;
    const lock = this.#locks.get(name) ?? { name, limit: 0, holders: new Set(), queue: new Heap([], inLine) };
    this.#locks.set(name, lock);
    return lock;
  }

  #register(owner: string, holder: string, claim: Claim): Claim {
    this.#owners.set(owner, (this.#owners.get(owner) ?? new Map<string, Claim>()).set(holder, claim));
    return claim;
  }

  #withdraw(owner: string, holder: string): LockState[] {
    const claims = this.#owners.get(owner);
    const claim = claims?.get(holder);
    if (!claims || !claim) return [];
    claims.delete(holder);
    if (claims.size === 0) this.#owners.delete(owner);
    claim.application = undefined;
    for (const lock of claim.locks) lock.holders.delete(claim);
    return claim.locks;
  }

  #changed(locks: LockState[]): void {
    if (!this.#onChange) for (const grant of this.#grant(locks, noUsage)) grant.confirm();
    else if (locks.length > 0) this.#onChange();
  }

  #grant(changed: LockState[], elsewhere: Usage): Grant[] {
    const grants: Grant[] = [];
    for (let lock = changed.pop(); lock; lock = changed.pop()) {
      const first = firstInLine(lock);
      if (!first && lock.holders.size === 0) this.#locks.delete(lock.name);
      const application = first?.claim.application;
      if (!first || !application) continue;
      const isDue = (each: LockState): boolean => {
        const use = elsewhere.get(each.name);
        return (
          each.holders.size + (use?.held ?? 0) < each.limit && firstInLine(each) === first && isAhead(first.rank, use)
        );
      };
      if (!first.claim.locks.every(isDue)) continue;
      grants.push(this.#take(first, application));
      changed.push(...first.claim.locks);
    }
    return grants;
  }

  #take(queued: Queued, application: LockApplication): Grant {
    const { claim } = queued;
    claim.application = undefined;
    for (const lock of claim.locks) lock.holders.add(claim);
    const stands = (): boolean => this.#owners.get(application.owner)?.get(application.holder) === claim;
    return {
      confirm() {
        if (stands()) application.onGrant();
      },
      undo() {
        if (!stands()) return;
        claim.application = application;
        for (const lock of claim.locks) {
          lock.holders.delete(claim);
          lock.queue.push(queued);
        }
      },
    };
  }
}

function firstInLine({ queue }: LockState): Queued | undefined {
  while (queue.length > 0 && !queue.peek()?.claim.application) queue.pop();
  return queue.peek();
}
