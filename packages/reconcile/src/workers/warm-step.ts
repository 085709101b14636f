import type { Pod, PodStatus, WorkflowIdentity } from '@tiphys/core';
import { placeOf, stepPodOf, type Place, type StepState, type WorkerState } from '@tiphys/engine';
import { stepKey, type QueuedStep, type StepEntry, type WarmJob } from '@tiphys/step-protocol/workers';
import type { Supplier } from './context.ts';
import type { Shape } from './fleet.ts';

/** One attempt of a warm step, from when the engine asks for it until its end is stored. */
export class WarmStep {
  readonly entry: StepEntry;
  readonly key: string;
  /** As the queue has it. A step goes there only when a worker is ready for it. */
  stored: QueuedStep | undefined;
  /** What it takes to give it to a worker. Only an engine supplies that: a pod is never made from what was stored. */
  supply: { job: WarmJob; shape: Shape; by: Supplier } | undefined;
  /** A write that gives it to a worker has had no clear answer. */
  isInDoubt = false;
  /** When it was first to be stopped. */
  stoppedAt: number | undefined;
  /** The engine has no more use for it. */
  releasedBy: Supplier | undefined;
  /** Why no worker could start for it. */
  fault: PodStatus | undefined;
  place: Place = 'waiting';
  pod: Pod;
  /** The state of its worker that `pod` was worked out from. */
  seen: WorkerState | undefined;
  /** Its pod will not change again. */
  hasEnded = false;
  readonly #workflow: WorkflowIdentity;
  #markedAt: number | undefined;
  #jobBytes: number | undefined;
  #shown: unknown[] = [];
  /** The last assignment that its worker is known not to have started. */
  #returned: QueuedStep | undefined;

  constructor(workflow: WorkflowIdentity, { name, attempt, annotations, graceSeconds }: StepEntry) {
    this.#workflow = workflow;
    this.entry = { name, attempt, annotations, graceSeconds };
    this.key = stepKey(this.entry);
    this.pod = stepPodOf(workflow, { entry: this.entry, place: 'waiting', lacksJob: true });
  }

  get jobBytes(): number {
    const job = this.supply?.job ?? this.stored?.job;
    return job ? (this.#jobBytes ??= Buffer.byteLength(JSON.stringify(job))) : 0;
  }

  /** Whether a worker may be given it. */
  get isAssignable(): boolean {
    return this.place === 'waiting' && !this.hasEnded && this.stoppedAt === undefined && !this.isInDoubt;
  }

  /** Whether it may leave the queue. The engine gives up on one whose worker is gone, once that has had time to end. */
  get isDone(): boolean {
    return this.releasedBy !== undefined && (this.hasEnded || this.place === 'lost');
  }

  /** Works its pod out anew, and gives whether that has changed. `status` says why it has no worker yet. */
  update(worker: WorkerState, status: PodStatus | undefined, now: number): boolean {
    if (this.hasEnded) return false;
    const { entry, stored } = this;
    this.seen = worker;
    const place = (this.place = this.#placeWith(worker));
    const isWaiting = place === 'waiting';
    const isSettled = !isWaiting || !this.isInDoubt;
    this.#markedAt = isWaiting || place === 'queued' ? undefined : (this.#markedAt ?? now);
    const state: StepState = {
      entry,
      place,
      record: isWaiting ? undefined : worker.report?.steps[this.key],
      markedAt: this.#markedAt,
      worker: isWaiting ? undefined : worker.pod,
      isStopped: isWaiting ? isSettled && this.stoppedAt !== undefined : stored?.isStopped,
      status: isWaiting ? ((isSettled ? this.fault : undefined) ?? status) : undefined,
      lacksJob: isWaiting && !this.supply && !this.fault && this.stoppedAt === undefined,
    };
    const { record, isStopped, lacksJob } = state;
    const shown = [place, record?.progress, state.worker, isStopped, state.status, lacksJob];
    if (shown.every((value, index) => value === this.#shown[index])) return false;
    this.#shown = shown;
    this.pod = stepPodOf(this.#workflow, state);
    this.hasEnded = this.pod.status?.phase === 'Succeeded' || this.pod.status?.phase === 'Failed';
    return true;
  }

  /** It may be on its way to another worker, so it stays returned even if the report that said so is overwritten. */
  #placeWith(worker: WorkerState): Place {
    const [stored, returned] = [this.stored, this.#returned];
    if (!stored || (stored.worker === returned?.worker && stored.generation === returned?.generation)) return 'waiting';
    const place = placeOf(stored, worker);
    if (place === 'waiting') this.#returned = stored;
    return place;
  }
}
