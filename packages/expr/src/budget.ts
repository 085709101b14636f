import { Fault } from './errors.ts';

export const limits = {
  /** Units of work in one evaluation: about one for each operation, list element or 16 characters handled. */
  work: 5_000_000,
  /** Units for all evaluations that follow one another without a pause. See `rationed`. */
  ration: 10_000_000,
  /** Levels of nesting, in a source or in a value. */
  depth: 500,
  /** Characters in one string. */
  textLength: 16 * 1024 * 1024,
} as const;

const CHARACTERS_PER_UNIT = 16;

/** The work that one caller's evaluations have done, and may still do. */
export class ExpressionBudget {
  /** The units of all its evaluations so far. */
  used = 0;
  #ration = Infinity;

  get left(): number {
    return this.#ration;
  }

  /** Caps the evaluations in `work` together, however many they are. Those in a nested call have their own cap. */
  rationed<T>(work: () => T): T {
    const outer = this.#ration;
    this.#ration = limits.ration;
    try {
      return work();
    } finally {
      this.#ration = outer;
    }
  }

  charge(units: number): void {
    this.used += units;
    this.#ration -= units;
  }
}

// The evaluation in hand. It is synchronous and leaves nothing here, so no function of the language needs a parameter for it.
let granted = Infinity;
let remaining = Infinity;
const paidFor = new Set<string>();

/** Runs `work` as one evaluation, or as part of the one in hand. */
export function metered<T>(budget: ExpressionBudget | undefined, work: () => T): T {
  if (remaining !== Infinity) return work();
  granted = Math.min(limits.work, budget?.left ?? Infinity);
  remaining = granted;
  try {
    const result = work();
    // Some of Sprig's functions swallow errors, and must not hide this one.
    spend(0);
    return result;
  } finally {
    budget?.charge(granted - Math.max(0, remaining));
    if (paidFor.size > 0) paidFor.clear();
    remaining = Infinity;
  }
}

export function spend(units: number): void {
  if (units > 0) remaining -= Math.min(units, limits.work + 1);
  if (remaining >= 0) return;
  const excess =
    granted < limits.work
      ? `the step's expressions need more than ${limits.ration} operations together`
      : `the expression needs more than ${limits.work} operations`;
  throw new Fault(`${excess}; do this work in a step`);
}

/** Call this before making a string whose length the user controls. */
export function spendOnText(length: number): void {
  if (length > limits.textLength) throw new Fault(`a string would be longer than ${limits.textLength} characters`);
  spend(length / CHARACTERS_PER_UNIT);
}

/** Pays for building something that is then cached. It costs the same when cached, so no result depends on a cache. */
export function spendOnce(key: string, units: () => number): void {
  if (remaining === Infinity || paidFor.has(key)) return;
  spend(units());
  paidFor.add(key);
}

export function spendOnSort(count: number): void {
  spend(2 * count * Math.log2(count + 1));
}

/** Pays for one step into nested data, and gives the new depth. */
export function descend(depth: number): number {
  if (depth >= limits.depth) throw new Fault(`nested more than ${limits.depth} levels deep`);
  spend(1);
  return depth + 1;
}
