import { backoffMs, isTransient, isUnreachable, retryAfterMs, type Clock } from '@tiphys/kube';

interface RetryOptions {
  clock: Clock;
  signal: AbortSignal;
  /** Errors worth another try, beyond those that are always transient. */
  alsoOn?: (error: unknown) => boolean;
}

/** Tries that do not reach the API server are not counted: without it, the step's failure could not be reported either. */
const mostReplies = 12;
const backoff = { firstMs: 100, longestMs: 15_000 };

/** Repeats a call to Kubernetes while it fails for a reason that may pass. */
export async function retrying<T>(call: () => Promise<T>, { clock, signal, alsoOn }: RetryOptions): Promise<T> {
  let replies = 0;
  for (let tries = 1; ; tries++) {
    try {
      return await call();
    } catch (error) {
      if (!isUnreachable(error)) replies++;
      if (replies === mostReplies || !(isTransient(error) || alsoOn?.(error))) throw error;
      await clock.sleep(Math.max(backoffMs(backoff, tries, clock), retryAfterMs(error)), signal);
    }
  }
}
