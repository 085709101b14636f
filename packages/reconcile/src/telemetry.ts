import type { CronWorkflow, Workflow, WorkflowIdentity } from '@tiphys/core';
import type { CronStatus, Effects } from '@tiphys/engine';
import type { Share } from '@tiphys/kube';
import type { Caches } from './caches.ts';

export type WorkflowTelemetry = Pick<Effects, 'startGauges' | 'recordMetrics' | 'recordPodLoss' | 'recordSpans'>;

/** What the controller tells of its work, to whoever measures it. No method may throw or take long. */
export interface Telemetry {
  isTraced?: (traceId: string) => boolean;
  /** The caches have been listed, and work begins. It ends when the signal aborts. */
  working(caches: Caches, share: Share | undefined, signal: AbortSignal): void;
  /** For one engine of a workflow. The signal aborts when that engine is dropped. */
  forWorkflow(workflow: WorkflowIdentity, signal: AbortSignal): WorkflowTelemetry;
  /** A write that began at the given time has just succeeded. */
  stored(workflow: Workflow, startedAt: number): void;
  /** `resourceRateLimit` has let a pod through. */
  podWaited(waitedMs: number): void;
  /** The controller cannot go on with a workflow. */
  gaveUp(): void;
  /** A completed run has left the cluster, by deletion or by a retry, before the archive had it. */
  notArchived(): void;
  cronTriggered(cron: CronWorkflow): void;
  /** A slot came while an earlier workflow still ran. The same slot may be told of more than once. */
  cronOverlapped(cron: CronWorkflow, slot: number): void;
  /** That many more slots will never start. */
  cronMissed(cron: CronWorkflow, count: number): void;
  cronStatusStored(cron: CronWorkflow, status: CronStatus): void;
}
