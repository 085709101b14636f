import { annotations, argoKey, isFailure } from '@tiphys/core';
import type { RunView } from '../runtime/view.ts';

/** A Kubernetes Event for each node that starts or ends. */
export function recordNodeEvents(run: RunView): void {
  run.nodes.onPhase(({ id, name, type, phase, message }) => {
    if (run.config.nodeEvents?.enabled === false) return;
    if (phase !== 'Running' && phase !== 'Succeeded' && !isFailure(phase)) return;
    const event = {
      type: isFailure(phase) ? 'Warning' : 'Normal',
      reason: `WorkflowNode${phase}`,
      message: `${phase} node ${name}${message ? `: ${message}` : ''}`,
      annotations: { [annotations.nodeId]: id, [annotations.nodeName]: name, [argoKey('node-type')]: type },
    } as const;
    run.outbox.tell('recordEvent', { event });
  });
}
