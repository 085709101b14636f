import type { WorkflowEvent } from './effects.ts';
import type { RunView } from './view.ts';

/** The outbox holds it until the change that it reports is stored, so a crash cannot repeat it. */
export function recordWorkflowEvent({ config, outbox }: RunView, event: WorkflowEvent): void {
  if (config.workflowEvents?.enabled !== false) outbox.tell('recordEvent', { event });
}
