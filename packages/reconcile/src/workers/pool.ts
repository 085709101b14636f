import { workersSelector, type Pod, type WorkflowPhase } from '@tiphys/core';
import { assignSteps, type InputOf, type WorkerPlan } from '@tiphys/engine';
import { isOlderVersion, type Change } from '@tiphys/kube';
import { stepKey, type Queue, type QueuedStep, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { workerTaskSets, type PoolContext, type Supplier } from './context.ts';
import { Fleet, type Shape } from './fleet.ts';
import { WarmSteps } from './steps.ts';
import { StoredQueue } from './stored-queue.ts';
import type { WarmStep } from './warm-step.ts';
import type { Worker } from './worker.ts';

/** A queue is read whole at each change. It takes no further step beyond these, until the ends of others are stored. */
const queueLimits = { steps: 3000, jobBytes: 900_000 };
/** Steps that have left go out of the queue with its next write, or else after this long. */
const pruneAfterMs = 500;
/** A worker that has been on one step for this long gives those behind it up to an idle one. */
const stalledMs = 300;
/** What a worker gets beyond a stopped step's grace period, before its pod is deleted. */
const stopSlackMs = 10_000;
const longestRestMs = 10_000;

/** The warm steps of one workflow and the workers that run them. Calls change memory alone; `sync` does the rest. */
export class Pool {
  /** The workflow is gone or is being deleted. */
  isDropped = false;
  readonly #context: PoolContext;
  readonly #fleet: Fleet;
  readonly #steps: WarmSteps;
  readonly #queue: StoredQueue;
  readonly #suppliers = new WeakSet<Supplier>();
  /** The steps of a write that failed, and may yet arrive. Only a later write settles that. */
  #inDoubt: WarmStep[] | undefined;
  #writtenAt = 0;
  #calls = 0;

  constructor(context: PoolContext, onChange: (change: Change<Pod>) => void) {
    this.#context = context;
    this.#fleet = new Fleet(context);
    this.#steps = new WarmSteps(context, this.#fleet, onChange);
    this.#queue = new StoredQueue(context);
  }

  get pods(): Pod[] {
    return Array.from(this.#steps.byName.values(), ({ pod }) => pod);
  }

  /** Whether forgetting it loses nothing. Of a workflow that is gone, only the workers matter. */
  isIdle(isLive: boolean): boolean {
    if (this.#calls > 0 || this.#fleet.workers.size > 0) return false;
    if (!isLive && !this.#queue.latest.value) return true;
    return this.#steps.byName.size + this.#steps.left.size === 0 && !this.#inDoubt;
  }

  close(): void {
    for (const step of this.#steps.byName.values()) this.#steps.remove(step);
  }

  podOf(name: string): Pod | undefined {
    return this.#steps.byName.get(name)?.pod;
  }

  /** Gives the pod that has the step's name afterwards. Rejects if the cluster refuses its worker. */
  async add({ entry, job, worker }: NonNullable<InputOf<'createPod'>['warm']>, by: Supplier): Promise<Pod | undefined> {
    const steps = this.#steps;
    const step = steps.byName.get(entry.name) ?? steps.add(entry);
    if (step.entry.attempt !== entry.attempt || step.hasEnded || step.stoppedAt !== undefined || step.supply)
      return step.pod;
    this.#follow(by);
    try {
      const shape = await this.#provide(worker);
      if (!by.closed.aborted && steps.byName.get(entry.name) === step) steps.supply(step, { job, shape, by });
    } catch (error) {
      if (!step.stored && !step.supply && step.isAssignable) steps.remove(step);
      throw error;
    }
    steps.update(step);
    return this.podOf(entry.name);
  }

  async expect(plan: WorkerPlan): Promise<void> {
    const idle = this.#fleet.of(await this.#provide(plan)).filter((worker) => !this.#openOf(worker).length);
    for (const worker of idle.slice(0, 1)) worker.quietSince = this.#context.clock.monotonic();
  }

  stop({ name, uid }: { name: string; uid: string }): void {
    const step = this.#steps.byName.get(name);
    if (step?.pod.metadata.uid === uid) this.#stop(step);
  }

  release({ name, uid }: { name: string; uid: string }, by: Supplier): void {
    const step = this.#steps.byName.get(name);
    if (step?.pod.metadata.uid !== uid) return;
    step.releasedBy = by;
    this.#stop(step);
  }

  async rest(until?: InputOf<'restWorkers'>['until']): Promise<void> {
    const { clock, signal } = this.#context;
    this.#fleet.rest(until !== undefined);
    const lags = ({ hasEnded, wasReady, pod }: Worker): boolean =>
      until === 'ended'
        ? !hasEnded
        : until !== undefined && wasReady && pod?.status?.phase === 'Pending' && !pod.metadata.deletionTimestamp;
    for (let ms = 0; ms < longestRestMs && this.#fleet.workers.values().some(lags); ms += 50)
      await clock.sleep(50, signal);
  }

  /** The workflow has completed. */
  dismiss(phase: WorkflowPhase | undefined): void {
    this.#fleet.workflowPhase = phase;
    this.#fleet.rest(true);
  }

  drop(): void {
    this.isDropped = true;
    for (const step of this.#steps.byName.values()) this.#stop(step);
    this.#fleet.rest(true);
  }

  seeTaskSet(taskSet: WorkerTaskSet, from: 'watch' | 'call' | 'deletion'): void {
    const { name = '' } = taskSet.metadata;
    if (name === this.#queue.name) {
      if (from === 'deletion') this.#queue.latest.setGone(taskSet);
      else this.#queue.latest.set(taskSet);
    } else if (from === 'deletion') this.#fleet.workers.get(name)?.loseTaskSet(taskSet);
    else this.#fleet.worker(name).seeTaskSet(taskSet, from);
  }

  seePod(pod: Pod, isGone: boolean): void {
    const { name = '' } = pod.metadata;
    if (isGone) this.#fleet.workers.get(name)?.losePod(pod);
    else this.#fleet.worker(name).seePod(pod, 'watch');
  }

  /** Brings the steps' pods up to date with all that has been seen. */
  refresh(): void {
    this.#steps.follow(this.#queue.value);
    this.#steps.refresh();
  }

  /** Asks the API server. One list gives the queue and the reports as they were at one moment. */
  async reread(): Promise<void> {
    const { client, workflow, signal } = this.#context;
    const known = this.#queue.latest.value;
    this.#calls++;
    try {
      const selection = { namespace: workflow.namespace, labelSelector: workersSelector(workflow.name), signal };
      const { items } = await client.list(workerTaskSets, selection);
      const own = items.filter(({ metadata }) => metadata.ownerReferences?.some(({ uid }) => uid === workflow.uid));
      if (known && !own.some(({ metadata }) => metadata.uid === known.metadata.uid)) this.#queue.latest.setGone(known);
      for (const taskSet of own) this.seeTaskSet(taskSet, 'call');
      this.refresh();
    } finally {
      this.#calls--;
      this.#context.wakeAfter(0);
    }
  }

  async sync(): Promise<void> {
    if (this.#inDoubt) await this.reread();
    this.refresh();
    const stored = this.#queue.value;
    const given = this.#assign(stored);
    this.#tend(stored);
    const next = this.#nextQueue(stored, given);
    if (!next) return;

    const doubted = (this.#inDoubt = [...(this.#inDoubt ?? []), ...given.keys()]);
    for (const step of given.keys()) {
      step.isInDoubt = true;
      this.#steps.update(step);
    }
    await this.#queue.write(next);
    this.#writtenAt = this.#context.clock.monotonic();
    this.#inDoubt = undefined;
    this.#steps.follow(this.#queue.value);
    for (const step of doubted) {
      step.isInDoubt = false;
      this.#steps.update(step);
    }
    this.#context.wakeAfter(0);
  }

  async #provide(plan: WorkerPlan): Promise<Shape> {
    this.#calls++;
    try {
      return await this.#fleet.provide(plan);
    } finally {
      this.#calls--;
      this.#context.wakeAfter(0);
    }
  }

  /** The next engine may have reasons not to start these steps, so it must ask again. */
  #follow(supplier: Supplier): void {
    if (this.#suppliers.has(supplier)) return;
    this.#suppliers.add(supplier);
    supplier.closed.addEventListener('abort', () => {
      for (const step of this.#steps.byName.values()) {
        if (step.supply?.by !== supplier) continue;
        this.#steps.supply(step, undefined);
        this.#steps.update(step);
      }
    });
  }

  #stop(step: WarmStep): void {
    step.stoppedAt ??= this.#context.clock.monotonic();
    this.#steps.update(step);
    this.#context.wakeAfter(0);
  }

  #openOf({ name }: Worker): WarmStep[] {
    return [...this.#steps.atWork].filter(({ stored, place }) => stored?.worker === name && place !== 'waiting');
  }

  /** Starts the workers that are missing, and chooses one for each step that can have one now. */
  #assign(stored: Queue): Map<WarmStep, QueuedStep> {
    const [fleet, steps] = [this.#fleet, this.#steps];
    const { clock } = this.#context;
    for (const name of stored.dismissed) {
      const worker = fleet.workers.get(name);
      if (worker) worker.dismissedAt ??= clock.monotonic();
    }
    fleet.judgeStarts();
    const open = Map.groupBy(steps.atWork, ({ stored: step, place }) =>
      place === 'waiting' ? undefined : step?.worker,
    );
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
  #tend(stored: Queue): void {
    const [fleet, steps] = [this.#fleet, this.#steps];
    const open = Map.groupBy(steps.atWork, (step) => step.stored?.worker);
    const named = new Set(stored.steps.map(({ worker }) => worker));
    const idleShapes = new Set(
      fleet.workers.values().flatMap(({ name, isReady, shape }) => (isReady && !open.has(name) ? [shape] : [])),
    );
    for (const worker of fleet.workers.values()) {
      const own = open.get(worker.name) ?? [];
      const isUnwanted =
        worker.isLeaving ||
        (idleShapes.has(worker.shape) && own.length > 0 && this.#isDue(worker.quietSince + stalledMs));
      if (
        isUnwanted &&
        own.some(({ place, stored: step }) => place === 'queued' && step?.generation === worker.state.generation)
      )
        worker.recall();
      const overdue = own.some(
        ({ stoppedAt, entry }) =>
          stoppedAt !== undefined && this.#isDue(stoppedAt + entry.graceSeconds * 1000 + stopSlackMs),
      );
      if (overdue) worker.remove();
      worker.tend(
        own.length > 0 ||
          this.#inDoubt !== undefined ||
          (named.has(worker.name) && this.#queue.latest.value !== undefined),
        fleet.workflowPhase,
      );
    }
    for (const [shape, line] of steps.waiting)
      if (line.size === 0 && fleet.of(shape).length === 0) steps.waiting.delete(shape);
    fleet.prune((shape) => steps.waiting.has(shape));
  }

  /** Undefined if nothing calls for a write. */
  #nextQueue(stored: Queue, given: ReadonlyMap<WarmStep, QueuedStep>): Queue | undefined {
    const { byName, atWork, left, basis, waiting } = this.#steps;
    if (this.isDropped && !this.#queue.latest.value) return void (this.#inDoubt = undefined);
    const busy = new Set([...given.values(), ...Array.from(atWork, (step) => step.stored)].map((step) => step?.worker));
    const wanted = new Set(waiting.entries().flatMap(([shape, line]) => (line.size > 0 ? [shape.id] : [])));
    const idle = [...this.#fleet.workers.values()].filter(
      ({ name, shape = '', quietSince, isLeaving, pod }) =>
        pod && !isLeaving && !busy.has(name) && !wanted.has(shape) && this.#isDue(quietSince + this.#fleet.idleMs),
    );
    const hasStop = atWork
      .values()
      .some((step) => step.stoppedAt !== undefined && step.stored && !step.stored.isStopped);
    const isDue = given.size > 0 || idle.length > 0 || hasStop || this.#inDoubt !== undefined;
    if (!isDue && !(left.size > 0 && this.#isDue(this.#writtenAt + pruneAfterMs))) return undefined;

    const kept = stored.steps.flatMap((entry): QueuedStep | [] => {
      const step = byName.get(entry.name);
      if (!step || step.key !== stepKey(entry) || given.has(step)) return [];
      // It no longer needs its worker's TaskSet.
      if (step.place === 'waiting' && entry.worker)
        return { ...step.entry, isStopped: step.stoppedAt !== undefined || undefined };
      if (step.hasEnded) return entry.job ? { ...entry, job: undefined } : entry;
      return step.stoppedAt === undefined || entry.isStopped ? entry : { ...entry, isStopped: true };
    });
    const dismissed = [
      ...stored.dismissed.filter((name) => this.#fleet.workers.has(name)),
      ...idle.map(({ name }) => name),
    ];
    const latest = basis === undefined || isOlderVersion(basis, stored.basis) ? stored.basis : basis;
    return { steps: [...kept, ...given.values()], dismissed, basis: latest };
  }

  /** If the time has not come, another pass comes then. */
  #isDue(at: number): boolean {
    const leftMs = at - this.#context.clock.monotonic();
    if (leftMs > 0) this.#context.wakeAfter(leftMs);
    return leftMs <= 0;
  }
}

/** What a worker that is starting says of why it has not. */
function waitingStatusOf(worker: Pod | undefined): Pod['status'] {
  const { conditions = [], containerStatuses = [] } = worker?.status ?? {};
  const stuck = containerStatuses.filter(({ state }) => state?.waiting?.message);
  return conditions.length + stuck.length > 0 ? { phase: 'Pending', conditions, containerStatuses: stuck } : undefined;
}
