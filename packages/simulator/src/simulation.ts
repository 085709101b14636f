import type { ApiServer } from './api/server.ts';
import type { LeaderOverlaps } from './cluster/leader-overlaps.ts';
import type { Ledger } from './cluster/ledger.ts';
import type { FaultInjector } from './faults/injector.ts';
import type { Random } from './random.ts';
import type { Scenario } from './scenario/plan.ts';
import type { Timeline } from './timeline.ts';

/** A CloudEvent that the webhook has taken. */
export interface Delivery {
  id: string;
  type: string;
  data: { workflow: { uid: string; name: string } };
}

/** What all parts of one run share. */
export interface Simulation {
  scenario: Scenario;
  random: Random;
  timeline: Timeline;
  server: ApiServer;
  ledger: Ledger;
  injector: FaultInjector;
  deliveries: Delivery[];
  /** Aborts after the run. Node keeps a combined signal that has a listener until then. */
  ended: AbortSignal;
  twoLeaders: LeaderOverlaps;
  /** The call that the API server is now carrying out. Its caller may have timed out, cancelled it or died. */
  call: { sentAt: number; isAbandoned: boolean };
  /** Absent unless the run is traced, so `note?.(...)` costs nothing. */
  note: ((who: string, text: string) => void) | undefined;
  /** Ends the run as a failure. */
  violate(rule: Rule, evidence: string): void;
}

/** docs/simulator.md says what each means. */
export type Rule =
  | 'language'
  | 'preview'
  | 'one result'
  | 'order'
  | 'evidence'
  | 'limits'
  | 'timers'
  | 'no stale write'
  | 'convergence'
  | 'requests'
  | 'undisturbed'
  | 'repaired'
  | 'holds'
  | 'extensions'
  | 'workers'
  | 'replicas'
  | 'no exception';
