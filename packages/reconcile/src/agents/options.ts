import type { WorkflowIdentity } from '@tiphys/core';
import type { TaskEntry } from '@tiphys/engine';
import type { ControllerOptions } from '../options.ts';

export interface AgentsOptions extends ControllerOptions {
  /** An entry has changed, or has gone. It is never called from within `assign`, `drop` or `dismiss`. */
  onTask(workflow: WorkflowIdentity, nodeId: string, entry: TaskEntry | undefined): void;
  /** An agent's pod has come into view. */
  onPod(workflow: WorkflowIdentity): void;
  recordEvent(workflow: WorkflowIdentity, event: { type: 'Normal' | 'Warning'; reason: string; message: string }): void;
}
