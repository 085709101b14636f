import type { Workflow } from '@tiphys/core';
import type { Effect, Observation } from '../runtime/effects.ts';
import type { Settings } from './run.ts';
import { WorkflowRun, type StepResult } from './workflow-run.ts';

/** Stands in for the cluster, and answers at once. */
export interface Backend {
  /** Gives the effect's result, or `later` if the backend will `observe` the reply itself. */
  carryOut(effect: Effect, now: number): unknown;
  /** Gives the workflow as it was stored. Without this method, all that the engine will ever write counts as stored. */
  store?(workflow: Workflow): Workflow;
}

export const later: unique symbol = Symbol('later');

/** Does for `plan`, the preview of a retry and the tests what `reconcile` does in a cluster: steps, answers and stores. */
export class InMemoryDriver {
  readonly #backend: Backend;
  #engine: WorkflowRun | undefined;
  #inbox: Observation[] = [];

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Builds an engine from what is stored. Observations that the one before it had not seen are dropped. */
  start(workflow: Workflow, settings: Settings): void {
    this.#engine = new WorkflowRun(workflow, settings, this.#engine);
    this.#inbox = this.#backend.store ? [] : [{ kind: 'saved', revision: Infinity }];
  }

  get workflow(): Workflow {
    return this.#started().snapshot().workflow;
  }

  get hasObservations(): boolean {
    return this.#inbox.length > 0;
  }

  observe(observation: Observation): void {
    this.#inbox.push(observation);
  }

  /** Steps until the engine waits for the time or for the cluster. */
  settle(now: number, mostSteps = Infinity): Pick<StepResult, 'state' | 'wakeAt'> {
    const engine = this.#started();
    for (let steps = 0; steps < mostSteps; steps++) {
      const { effects, wakeAt, save, state } = engine.step(this.#inbox.splice(0), now);
      for (const effect of effects) {
        const result = this.#backend.carryOut(effect, now);
        if (effect.id !== undefined && result !== later) this.observe({ kind: 'done', id: effect.id, result });
      }
      if (this.hasObservations || state === 'busy') continue;
      if (save === 'none' || !this.#backend.store) return { state, wakeAt };
      const { workflow, revision } = engine.snapshot();
      engine.rebase(this.#backend.store(workflow).metadata);
      this.observe({ kind: 'saved', revision });
    }
    throw new Error(`the engine has not come to rest after ${mostSteps} steps`);
  }

  #started(): WorkflowRun {
    if (!this.#engine) throw new Error('the driver has not been given a workflow');
    return this.#engine;
  }
}
