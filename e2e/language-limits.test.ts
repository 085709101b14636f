import { randomBytes } from 'node:crypto';
import { limits } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { endOf, sh, untilStopped } from './steps/templates.ts';
import { startController } from './support/controller.ts';
import { allNodes, client, eventually, findNode, phasesOf, useSandbox } from './support/index.ts';
import { inTurn, withMain } from './support/specs.ts';

const sandbox = useSandbox('limits');

async function eventsOf({ metadata }) {
  const { items } = await client.list(resources.events, {
    namespace: sandbox.name,
    fieldSelector: `involvedObject.uid=${metadata.uid}`,
  });
  return items.map(({ type, reason, message }) => `${type} ${reason}: ${message.replace(metadata.name, 'WF')}`);
}

describe('deadlines', () => {
  const unschedulable = { container: sh('true'), nodeSelector: { no: 'such-node' } };

  test.for([
    { field: 'timeout', template: { timeout: '3s', container: untilStopped() }, says: 'did not end within 3s' },
    { field: 'timeout, while pending,', template: { timeout: '2s', ...unschedulable }, says: 'did not end within 2s' },
    { field: 'pendingTimeout', template: { pendingTimeout: '2s', ...unschedulable }, says: 'still pending after 2s' },
    {
      field: 'activeDeadlineSeconds',
      template: { activeDeadlineSeconds: 2, container: untilStopped() },
      says: 'longer than the specified deadline',
    },
  ])("a template's $field fails its step", async ({ template, says }) => {
    expect(endOf(await sandbox.run(withMain(template)))).toMatch(new RegExp(`^Failed: .*${says}`));
  });

  test("the workflow's deadline ends its steps, but not its exit handler", async () => {
    const spec = { activeDeadlineSeconds: 3, onExit: 'ok', templates: [{ name: 'runs', container: untilStopped() }] };
    const workflow = await sandbox.run(withMain(inTurn({ runs: 'runs', never: 'instant' }), spec));
    expect(phasesOf(workflow)).toEqual({ WF: 'Failed', runs: 'Failed', 'WF.onExit': 'Succeeded' });
    expect(endOf(workflow, 'runs')).toContain('Step exceeded its deadline');
    await eventually(async () =>
      expect(await eventsOf(workflow)).toContainEqual(expect.stringMatching(/^Warning WorkflowTimedOut/)),
    );
  });
});

test('Events tell of the workflow and of each node, once', async () => {
  const workflow = await sandbox.run(withMain({ dag: { tasks: [{ name: 'quick', template: 'instant' }] } }));
  await eventually(async () =>
    expect(await eventsOf(workflow)).toEqual([
      'Normal WorkflowRunning: Workflow Running',
      'Normal WorkflowNodeRunning: Running node WF',
      'Normal WorkflowNodeRunning: Running node WF.quick',
      'Normal WorkflowNodeSucceeded: Succeeded node WF.quick',
      'Normal WorkflowNodeSucceeded: Succeeded node WF',
      'Normal WorkflowSucceeded: Workflow completed',
    ]),
  );
});

describe('size', () => {
  const carrier = { name: 'carrier', inputs: { parameters: [{ name: 'load' }] }, suspend: { duration: '0' } };
  const carrying = (count, value) => ({
    name: 'each',
    template: 'carrier',
    withSequence: { count },
    arguments: { parameters: [{ name: 'load', value }] },
  });

  test('a large status is compressed, and the stock CLI reads and resumes it', async () => {
    // Enough nodes for several members of gzip.
    const skipped = { name: 'skipped', template: 'hold', when: 'false', withSequence: { count: 2100 } };
    const steps = [[carrying(30, 'x'.repeat(40_000))], [skipped], [{ name: 'hold', template: 'hold' }]];
    const holding = await sandbox.waitForNode(
      await sandbox.submit(withMain({ steps }, { templates: [carrier] })),
      'hold',
      'Running',
    );
    expect(holding.status.nodes).toBeUndefined();
    expect(await sandbox.argo(['get', holding.metadata.name])).toContain('each(29:29)');

    await sandbox.argo(['resume', holding.metadata.name]);
    expect((await sandbox.completed(holding)).status).toMatchObject({
      phase: 'Succeeded',
      progress: '31/31',
      compressedNodes: expect.any(String),
    });
  });

  test('under 1 GB and without a database, a workflow that is too large ends alone, and whole', async ({
    onTestFinished,
  }) => {
    const controller = await startController(sandbox, { config: { persistence: null }, memory: '1G' });
    onTestFinished(() => controller.stop());
    const run = (main, more) =>
      sandbox.run({
        metadata: { labels: controller.labels },
        ...withMain(main, { onExit: 'instant', templates: [carrier], ...more }),
      });
    const million = { arguments: { parameters: [{ name: 'code', value: 'x'.repeat(1_000_000) }] } };
    const costly = { ...carrying(100_000, ''), when: "{{=repeat('a', 9000000) == ''}}" };

    const ended = await Promise.all([
      run({ steps: [[{ name: 'first', template: 'ok' }], [carrying(30, randomBytes(60_000).toString('base64'))]] }),
      run({ steps: [[carrying(5000, '{{workflow.parameters.code}}')]] }, million),
      run({ steps: [[costly]] }),
      run({ dag: { tasks: ['a', 'b'].map((name) => ({ name, template: 'main' })) } }),
    ]);
    expect(ended.map(({ status }) => `${status.phase}: ${status.message}`)).toEqual([
      expect.stringMatching(`^Error: .*above the limit of ${limits.storedBytes}`),
      expect.stringMatching('^Error: .*Pass large values as artifacts'),
      expect.stringMatching('^Error: .*Do this work in a step'),
      expect.stringMatching('^Error: .*(recursion|child workflows)'),
    ]);
    for (const workflow of ended) expect(findNode(workflow, 'WF.onExit').phase).toBe('Succeeded');
    expect(phasesOf(ended[0])).toMatchObject({ first: 'Succeeded', 'each(10:10)': 'Succeeded' });
    expect(await controller.restarts()).toBe(0);
  });

  test('a loop that turns out to be above the limit makes no member', async () => {
    const steps = [[carrying(`{{= ${limits.loopItems} + 1 }}`, '')]];
    const workflow = await sandbox.run(withMain({ steps }, { templates: [carrier] }));
    expect(endOf(workflow, 'each')).toContain(`above the limit of ${limits.loopItems}`);
    expect(findNode(workflow, 'each(0:0)')).toBeUndefined();
  });

  test('endless recursion ends at the limit of depth', async () => {
    const workflow = await sandbox.run(withMain({ dag: { tasks: [{ name: 'a', template: 'main' }] } }));
    const deepest = allNodes(workflow).find(({ children }) => !children);
    expect(deepest).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining('Maximum recursion depth exceeded'),
    });
    expect(allNodes(workflow)).toHaveLength(limits.callDepth + 1);
  });
});
