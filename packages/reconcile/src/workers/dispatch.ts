// One pass over a pool, in the order of these functions: which worker gets which step, which workers go, and what the queue then says.
import type { Pod } from '@tiphys/core';
import { assignSteps } from '@tiphys/engine';
import { isOlderVersion } from '@tiphys/kube';
import { stepKey, type Queue, type QueuedStep } from '@tiphys/step-protocol/workers';
import { isDue, type PoolContext } from './context.ts';
import type { Fleet } from './fleet.ts';
import type { WarmSteps } from './steps.ts';
import type { WarmStep } from './warm-step.ts';

/** A queue is read whole at each change. It takes no further step beyond these, until the ends of others are stored. */
const queueLimits = { steps: 3000, jobBytes: 900_000 };
/** Steps that have left go out of the queue with its next write, or else after this long. */
const pruneAfterMs = 500;
/** A worker that has been on one step for this long gives those behind it up to an idle one. */
const stalledMs = 300;
/** What a worker gets beyond a stopped step's grace period, before its pod is deleted. */
const stopSlackMs = 10_000;

interface PoolParts {
  context: PoolContext;
  fleet: Fleet;
  steps: WarmSteps;
}

interface QueueState {
  exists: boolean;
  /** Its last write failed, and may yet arrive. */
  isInDoubt: boolean;
  writtenAt: number;
}

/** Starts the workers that are missing, and chooses one for each step that can have one now. */
export function assign({ context, fleet, steps }: PoolParts, stored: Queue): Map<WarmStep, QueuedStep> {
  const { clock } = context;
  for (const name of stored.dismissed) {
    const worker = fleet.workers.get(name);
    if (worker) worker.dismissedAt ??= clock.monotonic();
  }
  fleet.judgeStarts();
  const open = Map.groupBy(steps.atWork, ({ stored: step, place }) => (place === 'waiting' ? undefined : step?.worker));
  const given = new Map<WarmStep, QueuedStep>();
  const room = { steps: queueLimits.steps - stored.steps.length + steps.left.size, jobBytes: queueLimits.jobBytes };
  for (const step of steps.atWork) room.jobBytes -= step.jobBytes;

  for (const [shape, line] of steps.waiting) {
    const all = fleet.of(shape);
    const ready = all.filter(({ isReady }) => isReady);
    const { trouble } = shape;
    if (trouble?.phase === 'Failed') {
      shape.trouble = undefined;
      for (const step of ready.length > 0 ? [] : line) {
        step.fault = trouble;
        steps.update(step);
      }
    }
    const capacities = ready.map((worker) => ({
      worker,
      open: open.get(worker.name)?.length ?? 0,
      paceMs: worker.report?.paceMs,
    }));
    fleet.grow(shape, line.size + capacities.reduce((sum, each) => sum + each.open, 0));
    if (line.size > 0)
      steps.explain(shape, ready.length > 0 ? undefined : (shape.trouble ?? waitingStatusOf(all[0]?.pod)));

    const next = line.values();
    for (const {
      worker: { worker },
      isMarked,
    } of assignSteps(capacities, line.size, all.length - ready.length)) {
      const { value: step } = next.next();
      // An engine that is behind the queue may ask for a step that has run and left.
      if (!step?.supply || isOlderVersion(step.supply.by.version(), stored.basis)) break;
      if ((room.jobBytes -= step.jobBytes) < 0 || (!step.stored && room.steps-- <= 0)) break;
      const generation = isMarked ? undefined : worker.state.generation;
      given.set(step, { ...step.entry, worker: worker.name, generation, job: step.supply.job });
      worker.quietSince = clock.monotonic();
    }
  }
  return given;
}

/** Takes steps back from the workers that will not come to them, and sees each worker to its end. */
export function tend({ context, fleet, steps }: PoolParts, stored: Queue, { isInDoubt, exists }: QueueState): void {
  const open = Map.groupBy(steps.atWork, (step) => step.stored?.worker);
  const named = new Set(stored.steps.map(({ worker }) => worker));
  const idleShapes = new Set(
    fleet.workers.values().flatMap(({ name, isReady, shape }) => (isReady && !open.has(name) ? [shape] : [])),
  );
  for (const worker of fleet.workers.values()) {
    const own = open.get(worker.name) ?? [];
    const isUnwanted =
      worker.isLeaving ||
      (idleShapes.has(worker.shape) && own.length > 0 && isDue(context, worker.quietSince + stalledMs));
    if (
      isUnwanted &&
      own.some(({ place, stored: step }) => place === 'queued' && step?.generation === worker.state.generation)
    )
      worker.recall();
    const overdue = own.some(
      ({ stoppedAt, entry }) =>
        stoppedAt !== undefined && isDue(context, stoppedAt + entry.graceSeconds * 1000 + stopSlackMs),
    );
    if (overdue) worker.remove();
    worker.tend(own.length > 0 || isInDoubt || (named.has(worker.name) && exists), fleet.workflowPhase);
  }
  for (const [shape, line] of steps.waiting)
    if (line.size === 0 && fleet.of(shape).length === 0) steps.waiting.delete(shape);
  fleet.prune((shape) => steps.waiting.has(shape));
}

/** Undefined if nothing calls for a write. */
export function nextQueue(
  { context, fleet, steps }: PoolParts,
  stored: Queue,
  { isInDoubt, writtenAt }: QueueState,
  given: ReadonlyMap<WarmStep, QueuedStep>,
): Queue | undefined {
  const { byName, atWork, left, basis, waiting } = steps;
  const busy = new Set([...given.values(), ...Array.from(atWork, (step) => step.stored)].map((step) => step?.worker));
  const wanted = new Set(waiting.entries().flatMap(([shape, line]) => (line.size > 0 ? [shape.id] : [])));
  const idle = [...fleet.workers.values()].filter(
    ({ name, shape = '', quietSince, isLeaving, pod }) =>
      pod && !isLeaving && !busy.has(name) && !wanted.has(shape) && isDue(context, quietSince + fleet.idleMs),
  );
  const hasStop = atWork.values().some((step) => step.stoppedAt !== undefined && step.stored && !step.stored.isStopped);
  const isUrgent = given.size > 0 || idle.length > 0 || hasStop || isInDoubt;
  if (!isUrgent && !(left.size > 0 && isDue(context, writtenAt + pruneAfterMs))) return undefined;

  const kept = stored.steps.flatMap((entry): QueuedStep | [] => {
    const step = byName.get(entry.name);
    if (!step || step.key !== stepKey(entry) || given.has(step)) return [];
    // It no longer needs its worker's TaskSet.
    if (step.place === 'waiting' && entry.worker)
      return { ...step.entry, isStopped: step.stoppedAt !== undefined || undefined };
    if (step.hasEnded) return entry.job ? { ...entry, job: undefined } : entry;
    return step.stoppedAt === undefined || entry.isStopped ? entry : { ...entry, isStopped: true };
  });
  const dismissed = [...stored.dismissed.filter((name) => fleet.workers.has(name)), ...idle.map(({ name }) => name)];
  const latest = basis === undefined || isOlderVersion(basis, stored.basis) ? stored.basis : basis;
  return { steps: [...kept, ...given.values()], dismissed, basis: latest };
}

/** What a worker that is starting says of why it has not. */
function waitingStatusOf(worker: Pod | undefined): Pod['status'] {
  const { conditions = [], containerStatuses = [] } = worker?.status ?? {};
  const stuck = containerStatuses.filter(({ state }) => state?.waiting?.message);
  return conditions.length + stuck.length > 0 ? { phase: 'Pending', conditions, containerStatuses: stuck } : undefined;
}
