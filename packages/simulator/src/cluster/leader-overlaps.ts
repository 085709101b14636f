/** A call reaches the API server within this time or never. No process is started again sooner. */
export const longestFlightMs = 600;

/** The times at which two controllers acted at once: from the second's start until the old one's last call has arrived. */
export class LeaderOverlaps {
  readonly #spans: { from: number; until: number }[] = [];

  /** Records whether an old leader acts from now on. */
  record(oldLeaderActs: boolean, now: number): void {
    const open = this.#spans.find(({ until }) => until === Infinity);
    if (oldLeaderActs && !open) this.#spans.push({ from: now, until: Infinity });
    else if (!oldLeaderActs && open) open.until = now + longestFlightMs;
  }

  includes(time: number): boolean {
    return this.#spans.some(({ from, until }) => from <= time && time <= until);
  }
}
