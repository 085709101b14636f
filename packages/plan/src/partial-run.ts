import type { ControllerConfig } from '@tiphys/core';
import {
  clusterKinds,
  type PartialEvaluation,
  type Settings,
  type Kind,
  type KindTable,
  type Work,
  type Outcome,
  type Process,
} from '@tiphys/engine/offline';

/** Decides how each step ends in a run that starts nothing. */
export interface Outcomes extends PartialEvaluation {
  /** Takes the place of `kind.perform`, which it may call. */
  perform(work: Work, kind: Kind): Process<Outcome>;
}

export function partialRun(
  outcomes: Outcomes,
  config: () => ControllerConfig,
): Pick<Settings, 'kinds' | 'partialEvaluation' | 'config' | 'chunking'> {
  return {
    kinds: performedBy(clusterKinds, (work, kind) => outcomes.perform(work, kind)),
    partialEvaluation: outcomes,
    // The nodes are never stored, so the size of an object does not limit them.
    config: () => ({ ...config(), persistence: { nodeStatusOffLoad: true } }),
    chunking: 'never',
  };
}

/** The same kinds, with `perform` in the place of each one's own. */
export function performedBy(real: KindTable, perform: Outcomes['perform']): KindTable {
  const kinds = Object.entries(real).map(([name, kind]): [string, Kind] => [
    name,
    { ...kind, perform: (work) => perform(work, kind) },
  ]);
  return Object.fromEntries(kinds) as KindTable;
}
