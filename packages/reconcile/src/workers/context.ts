import type { WorkflowIdentity } from '@tiphys/core';
import { resources, type Resource } from '@tiphys/kube';
import type { WorkerTaskSet } from '@tiphys/step-protocol/workers';
import type { ControllerOptions } from '../options.ts';
import type { PodRate } from '../pod-rate.ts';
import type { PodFiles } from '../pods/index.ts';
import type { SharedReads } from '../shared-reads.ts';

export const workerTaskSets = resources.workflowTaskSets as Resource<WorkerTaskSet>;

export interface WorkersOptions extends ControllerOptions {
  podFiles: PodFiles;
  podRate: PodRate;
  reads: SharedReads;
  signal: AbortSignal;
}

export interface PoolContext extends WorkersOptions {
  workflow: WorkflowIdentity;
  /** Asks for another pass over the workflow's workers. */
  wakeAfter(delayMs: number): void;
  /** Asks the API server for the queue and the reports. */
  reread(): Promise<void>;
}

/** One engine of a workflow. What it has supplied is forgotten when it closes. */
export interface Supplier {
  closed: AbortSignal;
  /** Of the stored workflow that it builds on. */
  version(): string | undefined;
  /** Whether an earlier engine may have begun warm steps, which the watch has yet to show. */
  mayHaveWorkers: boolean;
}

/** If the time has not come, another pass comes then. */
export function isDue(context: PoolContext, at: number): boolean {
  const leftMs = at - context.clock.monotonic();
  if (leftMs > 0) context.wakeAfter(leftMs);
  return leftMs <= 0;
}
