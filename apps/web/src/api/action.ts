import { messageOf } from '@tiphys/core';
import { useState } from 'react';
import { hasStatus } from './client.ts';

export interface Action {
  isBusy: boolean;
  error?: unknown;
  /** Runs the work unless some is under way, and keeps its failure to be shown. */
  run: (work: () => Promise<unknown>) => void;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ isBusy: false });
  function run(work: () => Promise<unknown>): void {
    if (state.isBusy) return;
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, error: failureOf(error) }),
    );
  }
  return { ...state, run };
}

/** What to say of a change that has failed. A request whose answer was lost may have been carried out. */
export function failureOf(error: unknown): string {
  if (hasStatus(error, 401)) return 'Your session had ended, so this was not done. Sign in, and try again.';
  const isInDoubt = hasStatus(error, 0, 502, 504);
  return messageOf(error) + (isInDoubt ? ' It may have been done all the same: look before you try again.' : '');
}
