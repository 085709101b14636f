/** A workflow's place in a queue. */
export interface Rank {
  priority: number;
  createdAt: number;
  /** Creation times are whole seconds; this settles ties the same way after a restart. */
  key: string;
}

export function compareRank(a: Rank, b: Rank): number {
  return b.priority - a.priority || a.createdAt - b.createdAt || (a.key < b.key ? -1 : a.key > b.key ? 1 : 0);
}
