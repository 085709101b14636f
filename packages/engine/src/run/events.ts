import { annotations, argoKey, isFailure, type NodeStatus } from '@tiphys/core';
import type { WorkflowEvent } from './effects.ts';
import type { Run } from './run.ts';
import { Unsaved } from './unsaved.ts';

/** Kubernetes Events. Each waits until the change that it reports is stored, so a crash cannot repeat it. */
export class Events {
  readonly #run: Run;
  readonly #unsaved: Unsaved<WorkflowEvent>;

  constructor(run: Run) {
    this.#run = run;
    this.#unsaved = new Unsaved(run.journal);
  }

  workflowChanged(event: WorkflowEvent): void {
    if (this.#run.config.workflowEvents?.enabled !== false) this.#unsaved.hold(event);
  }

  nodeChanged({ id, name, type, phase, message }: NodeStatus): void {
    if (this.#run.config.nodeEvents?.enabled === false) return;
    if (phase !== 'Running' && phase !== 'Succeeded' && !isFailure(phase)) return;
    this.#unsaved.hold({
      type: isFailure(phase) ? 'Warning' : 'Normal',
      reason: `WorkflowNode${phase}`,
      message: `${phase} node ${name}${message ? `: ${message}` : ''}`,
      annotations: { [annotations.nodeId]: id, [annotations.nodeName]: name, [argoKey('node-type')]: type },
    });
  }

  release(savedRevision: number): void {
    for (const event of this.#unsaved.take(savedRevision)) this.#run.outbox.tell('recordEvent', { event });
  }
}
