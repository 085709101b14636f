import { AsyncLocalStorage } from 'node:async_hooks';
import { resources, unlessNotFound } from '@tiphys/kube';
import { afterAll, aroundEach, beforeAll } from 'vitest';
import { client } from './cluster.ts';
import { diagnose } from './diagnostics.ts';
import { expectNoLooseEnds } from './loose-ends.ts';
import { isCompleted } from './nodes.ts';
import { Sandbox, type SandboxOptions } from './sandbox.ts';

/**
 * A fresh namespace for the file or `describe` that calls this. After each test, every workflow that the test submitted
 * or looked at is checked for loose ends, and those that it submitted and left running are deleted. Workflows that came
 * to be in any other way are checked at the end.
 */
export function useSandbox(purpose: string, options: Omit<SandboxOptions, 'onWorkflow'> = {}): Sandbox {
  const ofTest = new AsyncLocalStorage<Map<string, boolean>>();
  const checked = new Set<string>();
  const sandbox = new Sandbox(purpose, {
    ...options,
    onWorkflow(name, wasSubmitted) {
      const workflows = ofTest.getStore();
      workflows?.set(name, wasSubmitted || workflows.get(name) === true);
    },
  });
  const { name: namespace } = sandbox;

  async function finish(name: string, wasSubmitted: boolean, testFailed: boolean): Promise<void> {
    const workflow = await unlessNotFound(client.get(resources.workflows, { namespace, name }));
    if (workflow && !isCompleted(workflow)) {
      if (!wasSubmitted || process.env.TIPHYS_E2E_KEEP) return;
      await unlessNotFound(client.delete(resources.workflows, workflow.metadata));
    }
    checked.add(name);
    if (!testFailed) await expectNoLooseEnds(namespace, name);
  }

  beforeAll(async () => {
    await sandbox.create();
  });

  aroundEach(async (runTest, { task }) => {
    const workflows = new Map<string, boolean>();
    await ofTest.run(workflows, runTest);
    const errors = task.result?.errors ?? [];
    const isExplained = (name: string): boolean =>
      errors.some(({ message }) => message.includes(`${namespace}/${name}`));
    await Promise.all(
      Array.from(workflows, async ([name, wasSubmitted]) => {
        if (errors.length > 0 && !isExplained(name)) console.error(await diagnose(namespace, name));
        await finish(name, wasSubmitted, errors.length > 0);
      }),
    );
  });

  afterAll(async () => {
    try {
      const { items } = await client.list(resources.workflows, { namespace });
      const unchecked = items.map(({ metadata }) => metadata.name ?? '').filter((name) => !checked.has(name));
      await Promise.all(unchecked.map((name) => expectNoLooseEnds(namespace, name)));
    } finally {
      await sandbox.delete();
    }
  });

  return sandbox;
}
