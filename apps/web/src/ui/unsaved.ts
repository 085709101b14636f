import { useEffect, useEffectEvent } from 'react';

interface Holder {
  hasUnsaved: () => boolean;
  discard: () => void;
}

const holders = new Set<Holder>();
const unsaved = (): Holder[] => [...holders].filter(({ hasUnsaved }) => hasUnsaved());

/** Has the user asked before the page is left, for as long as `hasUnsaved` says so. */
export function useUnsaved(hasUnsaved: () => boolean, discard?: () => void): void {
  const has = useEffectEvent(hasUnsaved);
  const drop = useEffectEvent(() => discard?.());
  useEffect(() => {
    const holder = { hasUnsaved: () => has(), discard: () => drop() };
    holders.add(holder);
    return () => void holders.delete(holder);
  }, []);
}

export function mayLeave(): boolean {
  const losers = unsaved();
  if (losers.length > 0 && !confirm('What you typed is not saved. Leave, and lose it?')) return false;
  for (const holder of losers) {
    holder.discard();
    holders.delete(holder);
  }
  return true;
}

/** Covers links, the history's buttons, reloading and closing. A change of the query alone keeps the page. */
export function guardUnsaved(): void {
  addEventListener('beforeunload', (event) => unsaved().length > 0 && event.preventDefault());
  globalThis.navigation?.addEventListener('navigate', (event) => {
    const { sameDocument, url } = event.destination;
    const leaves = sameDocument && new URL(url).pathname !== location.pathname;
    if (leaves && event.cancelable && !mayLeave()) event.preventDefault();
  });
}
