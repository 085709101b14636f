import type { Pod } from '@tiphys/core';
import type { Change } from '@tiphys/kube';
import type { Caches } from './caches.ts';
import type { Workers } from './workers/index.ts';

/** The pods of steps that are not labelled complete, with those that only stand for warm steps. */
export class StepPods {
  readonly #real: Caches['pods'];
  readonly #workers: Workers;

  constructor(real: Caches['pods'], workers: Workers) {
    this.#real = real;
    this.#workers = workers;
  }

  list(): Pod[] {
    return [...this.#real.list(), ...this.#workers.pods()];
  }

  of(workflowKey: string): Pod[] {
    return [...this.#real.byIndex('workflow', workflowKey), ...this.#workers.pods(workflowKey)];
  }

  onChange(handler: (change: Change<Pod>) => unknown): void {
    this.#real.onChange(handler);
    this.#workers.onChange(handler);
  }
}
