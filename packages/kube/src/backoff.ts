import type { Clock } from './clock.ts';

export interface Backoff {
  firstMs: number;
  longestMs: number;
}

/** The wait after so many failures in a row. It doubles each time, less up to half by chance so that clients drift apart. */
export function backoffMs({ firstMs, longestMs }: Backoff, failures: number, clock: Pick<Clock, 'random'>): number {
  return Math.min(firstMs * 2 ** (failures - 1), longestMs) * (1 - clock.random() / 2);
}
