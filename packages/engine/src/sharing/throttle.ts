import Heap from 'tinyqueue';
import { compareRank, type Rank } from './rank.ts';
import { isAhead, noUsage, type Grant, type Usage } from './usage.ts';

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
  readonly #onChange: (() => void) | undefined;
  readonly #running = new Map<string, string>();
  readonly #runningIn = new Map<string, number>();
  readonly #waiting = new Map<string, Admission>();
  readonly #proposed = new Map<string, Admission>();
  readonly #lines = new Map<string, Heap<Admission>>();

  /** With `onChange`, other replicas admit workflows too. What is under a limit is then admitted by `propose` alone. */
  constructor(limits: ThrottleLimits, onChange?: () => void) {
    this.#limits = limits;
    this.#onChange = onChange;
  }

  /** Of the namespaces that are under a limit. */
  get usage(): Usage {
    const namespaces = [...new Set([...this.#runningIn.keys(), ...this.#lines.keys()])];
    return new Map(
      namespaces
        .filter((namespace) => this.#isLimited(namespace))
        .map((name) => [name, { held: this.#runningIn.get(name) ?? 0, first: this.#firstIn(name)?.rank }]),
    );
  }

  /** Counts a workflow that is running already. */
  occupy(uid: string, namespace: string): void {
    this.#waiting.delete(uid);
    this.#proposed.delete(uid);
    if (this.#running.has(uid)) return;
    this.#running.set(uid, namespace);
    this.#runningIn.set(namespace, (this.#runningIn.get(namespace) ?? 0) + 1);
    if (this.#isLimited(namespace)) this.#onChange?.();
  }

  apply(admission: Admission): void {
    if (this.#proposed.has(admission.uid)) this.#vacate(admission.uid);
    if (this.#running.has(admission.uid)) return admission.onAdmit();
    this.#enqueue(admission);
    this.admit(admission.namespace);
  }

  release(uid: string): void {
    const namespace = this.#running.get(uid) ?? this.#waiting.get(uid)?.namespace;
    this.#waiting.delete(uid);
    this.#vacate(uid);
    if (namespace !== undefined) this.admit(namespace);
  }

  /** Admits all that the limits allow. Call it when a limit has changed. `changed` is the only namespace that has. */
  admit(changed?: string): void {
    const isOwnAffair = (namespace: string): boolean => !this.#onChange || !this.#isLimited(namespace);
    for (const grant of this.#grant(noUsage, isOwnAffair)) grant.confirm();
    if (changed === undefined || this.#isLimited(changed)) this.#onChange?.();
  }

  /** The admissions that the other replicas' usage leaves room for. */
  propose(elsewhere: Usage): Grant[] {
    return this.#grant(elsewhere, () => true);
  }

  #grant(elsewhere: Usage, includes: (namespace: string) => boolean): Grant[] {
    const total = this.#limits.total() || Infinity;
    const heldElsewhere = elsewhere.values().reduce((sum, { held }) => sum + held, 0);
    const hasRoom = (namespace: string): boolean =>
      (this.#runningIn.get(namespace) ?? 0) + (elsewhere.get(namespace)?.held ?? 0) <
      (this.#limits.ofNamespace(namespace) || Infinity);
    const isDue = ({ namespace, rank }: Admission): boolean =>
      total === Infinity
        ? isAhead(rank, elsewhere.get(namespace))
        : elsewhere.entries().every(([other, use]) => isAhead(rank, use) || !hasRoom(other));

    const grants: Grant[] = [];
    while (this.#running.size + heldElsewhere < total) {
      const namespaces = [...this.#lines.keys()].filter((namespace) => includes(namespace) && hasRoom(namespace));
      const firsts = namespaces.flatMap((namespace) => this.#firstIn(namespace) ?? []);
      const next = firsts.sort((a, b) => compareRank(a.rank, b.rank)).find(isDue);
      if (!next) break;
      grants.push(this.#take(next));
    }
    return grants;
  }

  #take(admission: Admission): Grant {
    const { uid, namespace } = admission;
    this.occupy(uid, namespace);
    this.#proposed.set(uid, admission);
    const stands = (): boolean => this.#proposed.get(uid) === admission && this.#proposed.delete(uid);
    return {
      confirm() {
        if (stands()) admission.onAdmit();
      },
      undo: () => {
        if (!stands()) return;
        this.#vacate(uid);
        this.#enqueue(admission);
      },
    };
  }

  #enqueue(admission: Admission): void {
    const { uid, namespace } = admission;
    const line = this.#lines.get(namespace) ?? new Heap<Admission>([], (a, b) => compareRank(a.rank, b.rank));
    this.#lines.set(namespace, line);
    this.#waiting.set(uid, admission);
    line.push(admission);
  }

  #vacate(uid: string): void {
    const namespace = this.#running.get(uid);
    if (namespace === undefined) return;
    this.#running.delete(uid);
    this.#proposed.delete(uid);
    const others = (this.#runningIn.get(namespace) ?? 1) - 1;
    if (others > 0) this.#runningIn.set(namespace, others);
    else this.#runningIn.delete(namespace);
  }

  #firstIn(namespace: string): Admission | undefined {
    const line = this.#lines.get(namespace);
    while (line?.length && this.#waiting.get(line.peek()?.uid ?? '') !== line.peek()) line.pop();
    if (!line?.length) this.#lines.delete(namespace);
    return line?.peek();
  }

  #isLimited(namespace: string): boolean {
    return Boolean(this.#limits.total() || this.#limits.ofNamespace(namespace));
  }
}
