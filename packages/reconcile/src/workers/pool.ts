import { workersSelector, type Pod, type WorkflowPhase } from '@tiphys/core';
import type { InputOf, WorkerPlan } from '@tiphys/engine';
import type { Change } from '@tiphys/kube';
import type { WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { workerTaskSets, type PoolContext, type Supplier } from './context.ts';
import { assign, nextQueue, tend } from './dispatch.ts';
import { Fleet, type Shape } from './fleet.ts';
import { WarmSteps } from './steps.ts';
import { StoredQueue } from './stored-queue.ts';
import type { WarmStep } from './warm-step.ts';
import type { Worker } from './worker.ts';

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
    const parts = { context: this.#context, fleet: this.#fleet, steps: this.#steps };
    const state = {
      exists: this.#queue.latest.value !== undefined,
      isInDoubt: this.#inDoubt !== undefined,
      writtenAt: this.#writtenAt,
    };
    const given = assign(parts, stored);
    tend(parts, stored, state);
    if (this.isDropped && !state.exists) return void (this.#inDoubt = undefined);
    const next = nextQueue(parts, stored, state, given);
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
    const forget = (): void => {
      for (const step of this.#steps.byName.values()) {
        if (step.supply?.by !== supplier) continue;
        this.#steps.supply(step, undefined);
        this.#steps.update(step);
      }
    };
    // Node keeps a combined signal, and all that its listeners reach, for as long as it has one.
    supplier.closed.addEventListener('abort', forget, { once: true });
  }

  #stop(step: WarmStep): void {
    step.stoppedAt ??= this.#context.clock.monotonic();
    this.#steps.update(step);
    this.#context.wakeAfter(0);
  }

  #openOf({ name }: Worker): WarmStep[] {
    return [...this.#steps.atWork].filter(({ stored, place }) => stored?.worker === name && place !== 'waiting');
  }
}
