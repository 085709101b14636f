import { isTransient, isUnreachable, retryAfterMs, type Clock } from '@tiphys/kube';
import { retry } from '@tiphys/net/retry';

interface RetryOptions {
  clock: Clock;
  signal: AbortSignal;
  /** Errors worth another try, beyond those that are always transient. */
  alsoOn?: (error: unknown) => boolean;
}

/** Tries that do not reach the API server are not counted: without it, the step's failure could not be reported either. */
const mostReplies = 12;

/** The agent's policy for a call to Kubernetes. */
export function retrying<T>(call: () => Promise<T>, { clock, signal, alsoOn }: RetryOptions): Promise<T> {
  let replies = 0;
  return retry(call, {
    backoff: { firstMs: 100, longestMs: 15_000 },
    isWorthRetrying(error) {
      if (!isUnreachable(error)) replies++;
      return replies < mostReplies && (isTransient(error) || alsoOn?.(error) === true);
    },
    leastWaitMs: retryAfterMs,
    clock,
    signal,
  });
}
