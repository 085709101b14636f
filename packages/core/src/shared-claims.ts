/** A holder's wish for locks that controllers share through a database. */
export interface SharedClaim {
  holder: string;
  /** `mtx/<namespace>/<name>` or `sem/<namespace>/<key>`. */
  locks: readonly string[];
  isHeld: boolean;
  priority: number;
  createdAt: number;
}

export interface Settlement {
  /** Holders that were waiting, and now have all their locks. */
  granted: string[];
  /** Semaphores that somebody waits for, and that have no limit. */
  undefinedLocks: string[];
}
