import type { Pod } from '@tiphys/core';
import { stepKey, type QueuedStep, type WorkerReport } from '@tiphys/step-protocol/workers';

/** What is known of one worker. */
export interface WorkerState {
  /** Undefined while its TaskSet holds no genuine one. */
  report?: WorkerReport;
  /** Of its TaskSet. */
  generation?: number;
  /** Its pod has ended or gone, and its TaskSet has been closed since, so the report has every mark that it will have. */
  isDead?: boolean;
  /** As last seen. One that is gone has a `deletionTimestamp`. */
  pod?: Pod;
}

/**
 * - `waiting`: no worker has it, or will start it.
 * - `queued`: a worker may yet mark it.
 * - `started`: it is marked, and never goes to another worker unless this one says that it did not run it.
 * - `ended`: the report has its end.
 * - `lost`: its worker died after the mark.
 */
export type Place = 'waiting' | 'queued' | 'started' | 'ended' | 'lost';

export function placeOf(step: QueuedStep, { report, generation = 0, isDead = false }: WorkerState): Place {
  if (step.worker === undefined) return 'waiting';
  const record = report?.steps[stepKey(step)];
  if (record?.end) return 'ended';
  if (record ? record.startedAt === undefined : report?.isClosed) return 'waiting';
  if (record || step.generation === undefined) return isDead ? 'lost' : 'started';
  // A report that a step has overwritten may have held the mark.
  if (!report) return isDead ? 'lost' : 'queued';
  return generation > step.generation ? 'waiting' : 'queued';
}
