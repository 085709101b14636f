import { annotations, argoKey, isFailure, type NodeStatus } from '@tiphys/core';
import type { WorkflowEvent } from './effects.ts';
import type { Run } from './run.ts';

/** Kubernetes Events. Each waits until the change that it reports is stored, so a crash cannot repeat it. */
export class Events {
  readonly #run: Run;
  #unsaved: { revision: number; event: WorkflowEvent }[] = [];

  constructor(run: Run) {
    this.#run = run;
  }

  workflowChanged(event: WorkflowEvent): void {
    if (this.#run.config.workflowEvents?.enabled !== false) this.#hold(event);
  }

  nodeChanged({ id, name, type, phase, message }: NodeStatus): void {
    if (this.#run.config.nodeEvents?.enabled === false) return;
    if (phase !== 'Running' && phase !== 'Succeeded' && !isFailure(phase)) return;
    this.#hold({
      type: isFailure(phase) ? 'Warning' : 'Normal',
      reason: `WorkflowNode${phase}`,
      message: `${phase} node ${name}${message ? `: ${message}` : ''}`,
      annotations: { [annotations.nodeId]: id, [annotations.nodeName]: name, [argoKey('node-type')]: type },
    });
  }

  release(savedRevision: number): void {
    const saved = this.#unsaved.filter(({ revision }) => revision <= savedRevision);
    this.#unsaved = this.#unsaved.slice(saved.length);
    for (const { event } of saved) this.#run.outbox.tell('recordEvent', { event });
  }

  #hold(event: WorkflowEvent): void {
    this.#unsaved.push({ revision: this.#run.journal.revision, event });
  }
}
