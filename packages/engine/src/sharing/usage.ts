import { compareRank, type Rank } from './rank.ts';

/** What one replica has of a lock, or of a namespace's places. */
export interface Use {
  held: number;
  /** Of the first in its line. */
  first?: Rank;
}

/** By the name of the lock or the namespace. */
export type Usage = ReadonlyMap<string, Use>;

/** A grant that counts as taken, but of which its claimant has not been told. Both calls do nothing once the claim is withdrawn. */
export interface Grant {
  confirm(): void;
  /** Puts the claim back in line. */
  undo(): void;
}

export const noUsage: Usage = new Map();

export function combinedUsage(usages: readonly Iterable<readonly [string, Use]>[]): Usage {
  const sum = new Map<string, Use>();
  for (const usage of usages) {
    for (const [name, { held, first }] of usage) {
      const known = sum.get(name);
      sum.set(name, { held: held + (known?.held ?? 0), first: first && isAhead(first, known) ? first : known?.first });
    }
  }
  return sum;
}

export function isAhead(rank: Rank, elsewhere: Use | undefined): boolean {
  return !elsewhere?.first || compareRank(rank, elsewhere.first) < 0;
}
