import type { Workflow } from '@tiphys/core';
import { expect } from 'vitest';
import { eventually } from '../support/eventually.ts';
import type { Sandbox } from '../support/sandbox.ts';

/** Submits a workflow of one `untilStopped` step, and returns once its command has set its trap. */
export async function startStoppable(sandbox: Sandbox, source: object): Promise<Workflow> {
  const workflow = await sandbox.waitForNode(await sandbox.submit(source), 'WF', 'Running');
  await eventually(async () => expect(await sandbox.logs(workflow, 'WF')).toContain('started'));
  return workflow;
}
