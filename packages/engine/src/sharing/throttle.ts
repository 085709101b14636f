import Heap from 'tinyqueue';
import { compareRank, type Rank } from './rank.ts';

export interface ThrottleLimits {
  /** Zero or absent means no limit. */
  total(): number | undefined;
  ofNamespace(namespace: string): number | undefined;
}

export interface Admission {
  uid: string;
  namespace: string;
  rank: Rank;
  onAdmit(): void;
}

/** Limits how many workflows run at once, in all and in each namespace. */
export class Throttle {
  readonly #limits: ThrottleLimits;
  readonly #running = new Map<string, string>();
  readonly #runningIn = new Map<string, number>();
  readonly #waiting = new Map<string, Admission>();
  readonly #lines = new Map<string, Heap<Admission>>();

  constructor(limits: ThrottleLimits) {
    this.#limits = limits;
  }

  /** Counts a workflow that is running already. */
  occupy(uid: string, namespace: string): void {
    this.#waiting.delete(uid);
    if (this.#running.has(uid)) return;
    this.#running.set(uid, namespace);
    this.#runningIn.set(namespace, (this.#runningIn.get(namespace) ?? 0) + 1);
  }

  apply(admission: Admission): void {
    const { uid, namespace } = admission;
    if (this.#running.has(uid)) return admission.onAdmit();
    const line = this.#lines.get(namespace) ?? new Heap<Admission>([], (a, b) => compareRank(a.rank, b.rank));
    this.#lines.set(namespace, line);
    this.#waiting.set(uid, admission);
    line.push(admission);
    this.admit();
  }

  release(uid: string): void {
    this.#waiting.delete(uid);
    const namespace = this.#running.get(uid);
    if (namespace === undefined) return;
    this.#running.delete(uid);
    const others = (this.#runningIn.get(namespace) ?? 1) - 1;
    if (others > 0) this.#runningIn.set(namespace, others);
    else this.#runningIn.delete(namespace);
    this.admit();
  }

  /** Admits all that the limits allow. Call it when a limit has changed. */
  admit(): void {
    while (this.#running.size < (this.#limits.total() || Infinity)) {
      const [next] = this.#candidates().sort((a, b) => compareRank(a.rank, b.rank));
      if (!next) return;
      this.occupy(next.uid, next.namespace);
      next.onAdmit();
    }
  }

  /** The first in line of each namespace that has room. */
  #candidates(): Admission[] {
    return [...this.#lines].flatMap(([namespace, line]) => {
      while (line.length > 0 && this.#waiting.get(line.peek()?.uid ?? '') !== line.peek()) line.pop();
      if (line.length === 0) this.#lines.delete(namespace);
      const hasRoom = (this.#runningIn.get(namespace) ?? 0) < (this.#limits.ofNamespace(namespace) || Infinity);
      return (hasRoom && line.peek()) || [];
    });
  }
}
