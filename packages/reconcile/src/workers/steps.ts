import type { Pod, PodStatus } from '@tiphys/core';
import { isOlderVersion, type Change } from '@tiphys/kube';
import { stepKey, type Queue, type StepEntry } from '@tiphys/step-protocol/workers';
import type { PoolContext } from './context.ts';
import type { Fleet, Shape } from './fleet.ts';
import { WarmStep } from './warm-step.ts';

/** The warm steps of one workflow. It tells of each change to the pods that stand for them. */
export class WarmSteps {
  readonly byName = new Map<string, WarmStep>();
  /** Those that a worker has, or may have, and that have not ended. */
  readonly atWork = new Set<WarmStep>();
  /** Those that a worker may be given, oldest first. */
  readonly waiting = new Map<Shape, Set<WarmStep>>();
  /** The keys of those that have gone, for as long as the stored queue still has them. */
  readonly left = new Set<string>();
  /** A version of the workflow that holds the ends of those. */
  basis: string | undefined;
  readonly #context: PoolContext;
  readonly #fleet: Fleet;
  readonly #onChange: (change: Change<Pod>) => void;
  readonly #statuses = new WeakMap<Shape, PodStatus | undefined>();
  #followed: Queue | undefined;

  constructor(context: PoolContext, fleet: Fleet, onChange: (change: Change<Pod>) => void) {
    this.#context = context;
    this.#fleet = fleet;
    this.#onChange = onChange;
  }

  add(entry: StepEntry): WarmStep {
    const step = new WarmStep(this.#context.workflow, entry);
    this.byName.set(entry.name, step);
    return step;
  }

  remove(step: WarmStep): void {
    if (this.byName.get(step.entry.name) !== step) return;
    this.byName.delete(step.entry.name);
    this.atWork.delete(step);
    this.supply(step, undefined);
    this.#onChange({ type: 'deleted', object: step.pod, old: step.pod });
  }

  supply(step: WarmStep, supply: WarmStep['supply']): void {
    if (step.supply) this.waiting.get(step.supply.shape)?.delete(step);
    step.supply = supply;
  }

  /** Takes on what the stored queue says, which goes before anything in memory. */
  follow(queue: Queue): void {
    if (queue === this.#followed) return;
    const before = this.#followed?.steps ?? [];
    this.#followed = queue;
    const keys = new Set(queue.steps.map(stepKey));
    for (const key of this.left) if (!keys.has(key)) this.left.delete(key);
    for (const gone of before) {
      const step = this.byName.get(gone.name);
      if (step?.stored === gone && !keys.has(step.key)) this.remove(step);
    }
    for (const stored of queue.steps) {
      let step = this.byName.get(stored.name);
      if (step?.stored === stored || this.left.has(stepKey(stored))) continue;
      if (step && step.entry.attempt !== stored.attempt) this.remove(step);
      step = this.byName.get(stored.name) ?? this.add(stored);
      step.stored = stored;
      if (stored.isStopped) step.stoppedAt ??= this.#context.clock.monotonic();
      this.update(step);
    }
  }

  /** Updates the steps whose workers have changed. */
  refresh(): void {
    for (const step of this.atWork) {
      if (!step.seen || step.seen !== this.#fleet.workers.get(step.stored?.worker ?? '')?.state) this.update(step);
    }
  }

  /** Shows the steps of a shape why they have no worker yet. */
  explain(shape: Shape, status: PodStatus | undefined): void {
    if (JSON.stringify(status) === JSON.stringify(this.#statuses.get(shape))) return;
    this.#statuses.set(shape, status);
    for (const step of this.waiting.get(shape) ?? []) this.update(step);
  }

  update(step: WarmStep): void {
    if (this.byName.get(step.entry.name) !== step) return;
    const { stored, supply, pod: old, place: was } = step;
    const worker = stored?.worker === undefined || step.hasEnded ? undefined : this.#fleet.worker(stored.worker);
    const isChanged = step.update(
      worker?.state ?? {},
      supply && this.#statuses.get(supply.shape),
      this.#context.clock.now(),
    );
    if (worker && step.place !== was) worker.quietSince = this.#context.clock.monotonic();

    if (!step.hasEnded && (step.place !== 'waiting' || step.isInDoubt)) this.atWork.add(step);
    else this.atWork.delete(step);
    if (step.hasEnded) this.supply(step, undefined);
    else if (supply) this.#line(step, supply.shape);
    if (isChanged) this.#onChange({ type: 'modified', object: step.pod, old });
    if (!step.isDone) return;

    if (stored) this.left.add(step.key);
    const version = step.releasedBy?.version();
    if (stored && (this.basis === undefined || isOlderVersion(this.basis, version))) this.basis = version;
    this.remove(step);
  }

  #line(step: WarmStep, shape: Shape): void {
    const line = this.waiting.get(shape) ?? new Set();
    if (!step.isAssignable) return void line.delete(step);
    // One that a worker has handed back has waited longest.
    this.waiting.set(shape, step.stored && !line.has(step) ? new Set([step, ...line]) : line.add(step));
  }
}
