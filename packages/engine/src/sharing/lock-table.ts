// Who may go next: locks, `parallelism` and the controller's limits. The tables are in memory, and are filled again from stored
// statuses, so a grant counts only once it is stored.
import Heap from 'tinyqueue';
import { compareOrder, type Order } from '../runtime/scheduler.ts';
import type { Lock } from './locks.ts';
import { compareRank, type Rank } from './rank.ts';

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
  #arrivals = 0;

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
    this.#grant([...freed, ...locks]);
  }

  release(owner: string, holder: string): void {
    this.#grant(this.#withdraw(owner, holder));
  }

  /** Makes a workflow hold exactly what its stored status says, and wait for nothing. */
  reset(owner: string, held: ReadonlyMap<string, readonly string[]>): void {
    const freed = [...(this.#owners.get(owner)?.keys() ?? [])].flatMap((holder) => this.#withdraw(owner, holder));
    for (const [holder, names] of held) {
      const claim = this.#register(owner, holder, { locks: names.map((name) => this.#lock(name)) });
      for (const lock of claim.locks) lock.holders.add(claim);
    }
    this.#grant(freed);
  }

  setLimit(name: string, limit: number): void {
    const lock = this.#locks.get(name);
    if (lock) this.#grant([Object.assign(lock, { limit })]);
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

  #grant(changed: LockState[]): void {
    for (let lock = changed.pop(); lock; lock = changed.pop()) {
      const claim = firstInLine(lock);
      if (!claim && lock.holders.size === 0) this.#locks.delete(lock.name);
      if (!claim?.locks.every((each) => each.holders.size < each.limit && firstInLine(each) === claim)) continue;
      const { application } = claim;
      claim.application = undefined;
      for (const each of claim.locks) each.holders.add(claim);
      changed.push(...claim.locks);
      application?.onGrant();
    }
  }
}

function firstInLine({ queue }: LockState): Claim | undefined {
  while (queue.length > 0 && !queue.peek()?.claim.application) queue.pop();
  return queue.peek()?.claim;
}
