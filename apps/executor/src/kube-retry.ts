import { isForbidden, isTransient, retryAfterMs, type Clock } from '@tiphys/kube';
import { retry } from '@tiphys/net/retry';

/** The step's work is done and would be lost, so this outlasts an upgrade of the control plane. */
const longestOutageMs = 10 * 60_000;
/** An API server that has just started refuses everybody for a moment, and a new process cannot know that it has. */
const doubtedRefusals = 3;

/** The executor's policy for a call to Kubernetes: it lasts through an outage. */
export function withRetries(call: () => Promise<void>, clock: Clock, doubtsRefusals = true): Promise<void> {
  const giveUpAt = clock.monotonic() + longestOutageMs;
  return retry(call, {
    backoff: { firstMs: 500, longestMs: 10_000 },
    isWorthRetrying: (error, failures) =>
      clock.monotonic() < giveUpAt &&
      (isTransient(error) || (doubtsRefusals && isForbidden(error) && failures <= doubtedRefusals)),
    leastWaitMs: retryAfterMs,
    clock,
  });
}
