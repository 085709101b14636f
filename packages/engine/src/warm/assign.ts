/** A worker that is ready for steps. */
export interface Capacity {
  /** The steps that it has been given and has not ended. */
  open: number;
  /** How long its latest steps took, each. */
  paceMs: number | undefined;
}

export interface Assignment<Worker> {
  worker: Worker;
  /** The worker is idle, so giving it the step is the mark, and saves it a write. */
  isMarked: boolean;
}

/** A worker is given about this much work beyond the step in hand, so that one write of the queue serves many steps. */
const aheadMs = 2000;
const mostAhead = 32;
/** Longer steps gain nothing by it, and would wait behind one another. */
const slowestMs = 400;

/** Where the next of `waiting` steps of one shape go, in order. `starting` workers will each want one soon. */
export function assignSteps<Worker extends Capacity>(
  workers: readonly Worker[],
  waiting: number,
  starting: number,
): Assignment<Worker>[] {
  const idle = workers.filter(({ open }) => open === 0).slice(0, waiting);
  const assignments = idle.map((worker) => ({ worker, isMarked: true }));
  const isLow = (worker: Worker): boolean => aheadOf(worker) > 0 && worker.open - 1 <= aheadOf(worker) / 3;
  if (idle.length === 0 && !workers.some(isLow)) return [];

  for (let depth = 1; depth <= mostAhead; depth++) {
    for (const worker of workers) {
      if (assignments.length >= waiting - starting) return assignments;
      if (Math.max(worker.open, 1) <= depth && depth <= aheadOf(worker)) assignments.push({ worker, isMarked: false });
    }
  }
  return assignments;
}

function aheadOf({ paceMs = Infinity }: Capacity): number {
  return paceMs > slowestMs ? 0 : Math.min(mostAhead, Math.floor(aheadMs / Math.max(paceMs, 1)));
}
