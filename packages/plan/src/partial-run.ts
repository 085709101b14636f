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
