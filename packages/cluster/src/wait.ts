import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats `attempt` until it no longer throws, and throws its last error when the time is up. */
export async function retry<T>(timeoutMs: number, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}
