import { useSyncExternalStore } from 'react';

// Whether the server has turned the credential down. The page stays as it is meanwhile, with all that was typed.
let isSignedOut = false;
const changes = new EventTarget();

export function setSignedOut(value: boolean): void {
  if (value === isSignedOut) return;
  isSignedOut = value;
  changes.dispatchEvent(new Event('change'));
}

function subscribe(changed: () => void): () => void {
  changes.addEventListener('change', changed);
  return () => changes.removeEventListener('change', changed);
}

export function useSignedOut(): boolean {
  return useSyncExternalStore(subscribe, () => isSignedOut);
}

/** It never ends if the signal is aborted first. */
export async function untilSignedIn(signal: AbortSignal): Promise<void> {
  if (isSignedOut) await new Promise((resolve) => changes.addEventListener('change', resolve, { once: true, signal }));
}
