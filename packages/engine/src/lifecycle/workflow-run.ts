// The way into the engine. `workflow.ts` is the process that takes a workflow from validation to clean-up, and `run.ts` puts the
// layers together for it. Only this folder loads the spec, and sets the phase of a workflow that runs.
import type { ObjectMeta, Workflow } from '@tiphys/core';
import type { Effect, Observation } from '../runtime/effects.ts';
import type { Process } from '../runtime/scheduler.ts';
import { Run, type Settings } from './run.ts';
import { runWorkflow } from './workflow.ts';

export interface StepResult {
  effects: Effect[];
  /** When to step again if nothing is observed before. */
  wakeAt?: number;
  /** Whether the status has unsaved changes. `now` means that something waits for them. */
  save: 'none' | 'soon' | 'now';
  /** `busy`: the step ended early to let others run, so step again. `finished`: completed and cleaned up. */
  state: 'busy' | 'waiting' | 'finished';
}

export interface Snapshot {
  workflow: Workflow;
  /** Goes into the `saved` observation once the workflow is stored. */
  revision: number;
}

/** How many processes one step may resume: a few tens of milliseconds. */
const stepBudget = 1000;
/** How much its expressions may do before it resumes no more: about a tenth of a second. */
const stepWork = 1_000_000;
/** A status is best stored at rest, but a workflow that unfolds for longer than this must show that it runs. */
const longestUnseenMs = 1000;

/**
 * The engine for one workflow: observations and the time go in, effects and a status come out.
 * Its spec is fixed. When the stored spec or status is changed from outside, build a new one.
 */
export class WorkflowRun {
  readonly #run: Run;
  /** The edits that were last handed out to be stored. More may be made while that write is under way. */
  #sent: { edits: Run['edits']; revision: number } | undefined;
  #busySince: number | undefined;
  #hasCaughtUp = false;

  /** The first step must be given every pod, task result and task that is known. `previous` is for telemetry alone. */
  constructor(stored: Workflow, settings: Settings, previous?: WorkflowRun) {
    this.#run = new Run(stored, settings);
    if (previous) this.#run.scheduler.spawn(takeOver(this.#run, previous.#run));
    this.#run.scheduler.spawn(runWorkflow(this.#run));
  }

  /** `isTimeUp` lets a caller that has a clock end the step early. */
  step(observations: Iterable<Observation>, now: number, isTimeUp?: () => boolean): StepResult {
    const { scheduler, outbox, journal } = this.#run;
    for (const observation of observations) this.#observe(observation);
    const workLimit = scheduler.expressions.used + stepWork;
    scheduler.run(now, stepBudget, () => scheduler.expressions.used > workLimit || isTimeUp?.() === true);
    this.#hasCaughtUp ||= !scheduler.hasWork && !outbox.isOnTheWay && journal.need !== 'now';
    const finished = scheduler.isFinished && journal.need === 'none';
    this.#busySince = scheduler.hasWork ? (this.#busySince ?? now) : undefined;
    const isOverdue = now - (this.#busySince ?? now) >= longestUnseenMs && journal.need !== 'none';
    return {
      effects: outbox.take(),
      wakeAt: scheduler.wakeAt,
      save: scheduler.hasWork ? (isOverdue ? 'soon' : 'none') : journal.need,
      state: scheduler.hasWork ? 'busy' : finished ? 'finished' : 'waiting',
    };
  }

  /** Whether every step that has begun, under this engine or an earlier one, has its node. A repair must know them all. */
  get knowsAllSteps(): boolean {
    return this.#hasCaughtUp;
  }

  get hasUnsavedChanges(): boolean {
    return this.#run.journal.need !== 'none';
  }

  snapshot(): Snapshot {
    const { revision } = this.#run.journal;
    const { edits } = this.#run;
    if (edits !== this.#sent?.edits) this.#sent = { edits, revision };
    return { workflow: this.#run.snapshot(), revision };
  }

  /** Takes on metadata that was stored without a change to spec or status, by anyone. */
  rebase(metadata: ObjectMeta): void {
    this.#run.workflow = { ...this.#run.workflow, metadata };
  }

  /** Drops the engine. If no step has seen its last write, this gives the events, metrics and spans that it owes. */
  close(unseen: readonly Observation[]): Effect[] {
    this.#run.budget.close();
    for (const observation of unseen) if (observation.kind === 'saved') this.#saved(observation.revision);
    return this.#run.outbox.take().filter(({ kind }) => kind.startsWith('record'));
  }

  #observe(observation: Observation): void {
    const run = this.#run;
    switch (observation.kind) {
      case 'pod':
        run.cleanUp.podChanges(observation.name, observation.pod);
        run.pods.set(observation.name, observation.pod);
        return run.cleanUp.pod(observation.name);
      case 'taskResult':
        run.cleanUp.taskResultChanges(observation.nodeId, observation.result);
        run.taskResults.set(observation.nodeId, observation.result);
        return run.cleanUp.taskResult(observation.nodeId);
      case 'task':
        run.cleanUp.taskChanges(observation.nodeId, observation.entry);
        run.tasks.set(observation.nodeId, observation.entry);
        return run.cleanUp.task(observation.nodeId);
      case 'agentPod':
        return run.cleanUp.agents();
      case 'saved':
        return this.#saved(observation.revision);
      case 'done':
      case 'failed':
        return run.outbox.receive(observation);
    }
  }

  #saved(revision: number): void {
    const run = this.#run;
    if (run.edits && run.edits === this.#sent?.edits && revision >= this.#sent.revision) {
      run.workflow = { ...run.workflow, spec: run.edits.spec ?? run.workflow.spec };
      run.edits = undefined;
    }
    run.journal.markSaved(revision);
  }
}

/** Settles the metrics and spans that an engine leaves open when it is replaced, unless by a retry after the end. */
// oxlint-disable-next-line require-yield -- A process, so that it runs once the scheduler knows the time.
function* takeOver(run: Run, previous: Run): Process {
  if (run.identity.uid !== previous.identity.uid || run.repair.since !== previous.repair.since) return;
  run.metrics.takeOver(previous.metrics);
  if (previous.trace) run.trace?.takeOver(previous.trace);
}
