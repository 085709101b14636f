import type { ControllerConfig } from '@tiphys/core';
import { clusterKinds } from '../kinds/index.ts';
import type { PartialEvaluation, Settings } from '../lifecycle/run.ts';
import type { Kind, KindTable, Work } from '../rules/contract.ts';
import type { Outcome } from '../runtime/node-store.ts';
import type { Process } from '../runtime/scheduler.ts';

/** Decides how each step ends in a run that starts nothing. */
export interface Outcomes extends PartialEvaluation {
  /** Takes the place of `kind.perform`, which it may call. */
  perform(work: Work, kind: Kind): Process<Outcome>;
}

export function partialRun(
  outcomes: Outcomes,
  config: () => ControllerConfig,
): Pick<Settings, 'kinds' | 'partialEvaluation' | 'config'> {
  const kinds = Object.entries(clusterKinds).map(([name, kind]): [string, Kind] => [
    name,
    { ...kind, perform: (work) => outcomes.perform(work, kind) },
  ]);
  return {
    kinds: Object.fromEntries(kinds) as KindTable,
    partialEvaluation: outcomes,
    // The nodes are never stored, so the size of an object does not limit them.
    config: () => ({ ...config(), persistence: { nodeStatusOffLoad: true } }),
  };
}
