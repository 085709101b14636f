import type { Workflow } from '@tiphys/core';
import { expect, vi } from 'vitest';
import type { Sandbox } from '../support/sandbox.ts';

export const patiently = { timeout: 120_000, interval: 250 };

/** Submits a workflow of one `untilStopped` step, and returns once its command has set its trap. */
export async function startStoppable(sandbox: Sandbox, source: object): Promise<Workflow> {
  const workflow = await sandbox.waitForNode(await sandbox.submit(source), 'WF', 'Running');
  await vi.waitFor(async () => expect(await sandbox.logs(workflow, 'WF')).toContain('started'), patiently);
  return workflow;
}
