import type { Agents } from './agents/index.ts';
import type { Caches } from './caches.ts';
import type { EventRecorder } from './event-recorder.ts';
import type { Lanes } from './lanes.ts';
import type { ControllerOptions } from './options.ts';
import type { PodRate } from './pod-rate.ts';
import type { Entrypoints, PodFiles } from './pods/index.ts';
import type { SharedReads } from './shared-reads.ts';
import type { Sharing } from './sharing.ts';

/** What all workflows share, for as long as this controller leads. */
export interface Services extends ControllerOptions {
  caches: Caches;
  sharing: Sharing;
  agents: Agents;
  events: EventRecorder;
  podFiles: PodFiles;
  podRate: PodRate;
  entrypoints: Entrypoints;
  reads: SharedReads;
  lanes: Lanes;
  signal: AbortSignal;
}
