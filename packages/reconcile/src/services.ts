import type { LiveSteps } from '@tiphys/engine';
import type { Agents } from './agents/index.ts';
import type { Caches } from './caches.ts';
import type { UnsavedRuns } from './database/unsaved-runs.ts';
import type { EventRecorder } from './event-recorder.ts';
import type { Lanes } from './lanes.ts';
import type { MemoCaches } from './memo-caches.ts';
import type { ControllerOptions } from './options.ts';
import type { PodCreates } from './pod-creates.ts';
import type { PodRate } from './pod-rate.ts';
import type { Entrypoints, PodFiles } from './pods/index.ts';
import type { Seals } from './seals/seals.ts';
import type { SharedReads } from './shared-reads.ts';
import type { Sharing } from './sharing.ts';
import type { StepPods } from './step-pods.ts';
import type { Workers } from './workers/index.ts';

/** What all workflows share, until the replicas change. */
export interface Services extends ControllerOptions {
  caches: Caches;
  seals: Seals;
  sharing: Sharing;
  agents: Agents;
  workers: Workers;
  stepPods: StepPods;
  events: EventRecorder;
  memoCaches: MemoCaches;
  podCreates: PodCreates;
  podFiles: PodFiles;
  podRate: PodRate;
  entrypoints: Entrypoints;
  reads: SharedReads;
  lanes: Lanes;
  liveSteps: LiveSteps;
  unsavedRuns: UnsavedRuns;
  signal: AbortSignal;
}
