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

// Evaluation is synchronous, so one counter serves, and no helper needs a parameter for it.
let remaining = Infinity;
let ration = Infinity;
let done = 0;
const paidFor = new Set<string>();

/** The units of all evaluations so far. A caller that reads it before and after knows when to let others run. */
export function workDone(): number {
  return done;
}

/** Caps the evaluations in `work` together, however many they are. Those in a nested call have their own cap. */
export function rationed<T>(work: () => T): T {
  const outer = ration;
  ration = limits.ration;
  try {
    return work();
  } finally {
    ration = outer;
  }
}

/** Runs `work` on a fresh budget, or on the caller's if one is open. */
export function metered<T>(work: () => T): T {
  if (remaining !== Infinity) return work();
  const granted = Math.min(limits.work, ration);
  remaining = granted;
  try {
    const result = work();
    // Some of Sprig's functions swallow errors, and must not hide this one.
    spend(0);
    return result;
  } finally {
    const used = granted - Math.max(0, remaining);
    done += used;
    ration -= used;
    if (paidFor.size > 0) paidFor.clear();
    remaining = Infinity;
  }
}

export function spend(units: number): void {
  if (units > 0) remaining -= Math.min(units, limits.work + 1);
  if (remaining >= 0) return;
  const excess =
    ration < limits.work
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
