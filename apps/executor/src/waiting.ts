import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Sleeps, and gives false if the signal cuts that short. */
export function pause(ms: number, signal: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal }).catch(() => false);
}

export async function whenAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, 'abort');
}
