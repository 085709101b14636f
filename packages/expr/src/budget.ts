import { Fault } from './errors.ts';

export const limits = {
  /** Units of work in one evaluation: about one for each operation, list element or 16 characters handled. */
  work: 5_000_000,
  /** Levels of nesting, in a source or in a value. */
  depth: 500,
  /** Characters in one string. */
  textLength: 16 * 1024 * 1024,
} as const;

const CHARACTERS_PER_UNIT = 16;

// Evaluation is synchronous, so one counter serves, and no helper needs a parameter for it.
let remaining = Infinity;

/** Runs `work` on a fresh budget, or on the caller's if one is open. */
export function metered<T>(work: () => T): T {
  if (remaining !== Infinity) return work();
  remaining = limits.work;
  try {
    const result = work();
    // Some of Sprig's functions swallow errors, and must not hide this one.
    spend(0);
    return result;
  } finally {
    remaining = Infinity;
  }
}

export function spend(units: number): void {
  if (units > 0) remaining -= Math.min(units, limits.work + 1);
  if (remaining < 0)
    throw new Fault(`the expression needs more than ${limits.work} operations; do this work in a step`);
}

/** Call this before making a string whose length the user controls. */
export function spendOnText(length: number): void {
  if (length > limits.textLength) throw new Fault(`a string would be longer than ${limits.textLength} characters`);
  spend(length / CHARACTERS_PER_UNIT);
}

/** Pays for one step into nested data, and gives the new depth. */
export function descend(depth: number): number {
  if (depth >= limits.depth) throw new Fault(`nested more than ${limits.depth} levels deep`);
  spend(1);
  return depth + 1;
}
