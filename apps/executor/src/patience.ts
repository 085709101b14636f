import { backoffMs, isForbidden, isTransient, retryAfterMs, type Clock } from '@tiphys/kube';

/** The step's work is done and would be lost, so this outlasts an upgrade of the control plane. */
const patienceMs = 10 * 60_000;
/** An API server that has just started refuses everybody for a moment, and a new process cannot know that it has. */
const doubtedRefusals = 3;
const backoff = { firstMs: 500, longestMs: 10_000 };

/** Repeats a call to Kubernetes through an outage. */
export async function patiently(call: () => Promise<void>, clock: Clock): Promise<void> {
  const giveUpAt = clock.monotonic() + patienceMs;
  for (let failures = 1; ; failures++) {
    try {
      return await call();
    } catch (error) {
      const mayPass = isTransient(error) || (isForbidden(error) && failures <= doubtedRefusals);
      if (!mayPass || clock.monotonic() >= giveUpAt) throw error;
      await clock.sleep(Math.max(backoffMs(backoff, failures, clock), retryAfterMs(error)));
    }
  }
}
