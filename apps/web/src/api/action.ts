import { useState } from 'react';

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
      (error: unknown) => setState({ isBusy: false, error }),
    );
  }
  return { ...state, run };
}
