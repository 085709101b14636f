import { parseJson } from '@tiphys/core';
import { useRef, useState } from 'react';
import { useUnsaved } from '../ui/unsaved.ts';

const prefix = 'tiphys.draft.';

export interface Draft<T> {
  /** Undefined while nothing is unsaved. */
  value: T | undefined;
  /** It was typed before this page was loaded. */
  isRestored: boolean;
  /** For after an `await`, when the user may have typed on. */
  latest: () => T | undefined;
  set: (value: T | undefined) => void;
}

/** What has been typed on this page and not saved. The user is asked before they leave it, and a reload keeps it. */
export function useDraft<T>(): Draft<T> {
  const [key] = useState(prefix + location.pathname);
  const [state, setState] = useState(() => {
    const kept = sessionStorage.getItem(key);
    return { value: kept === null ? undefined : (parseJson(kept) as T), isRestored: kept !== null };
  });
  const latest = useRef(state.value);

  function set(value: T | undefined): void {
    latest.current = value;
    setState(({ isRestored }) => ({ value, isRestored: isRestored && value !== undefined }));
    sessionStorage.removeItem(key);
    try {
      if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      // The storage is full. The page still has the text, and still warns before it is left.
    }
  }
  useUnsaved(
    () => latest.current !== undefined,
    () => set(undefined),
  );
  return { ...state, latest: () => latest.current, set };
}

export function hasDraft(): boolean {
  return sessionStorage.getItem(prefix + location.pathname) !== null;
}

export function forgetDrafts(): void {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(prefix)) sessionStorage.removeItem(key);
}
