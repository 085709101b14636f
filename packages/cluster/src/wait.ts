import { retry } from '@tiphys/net/retry';

/** Repeats `attempt` until it no longer throws, and throws its last error when the time is up. */
export function within<T>(timeoutMs: number, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  return retry(attempt, { backoff: { firstMs: 300, longestMs: 300 }, isWorthRetrying: () => Date.now() <= deadline });
}
