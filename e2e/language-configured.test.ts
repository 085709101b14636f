import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sh } from './steps/templates.ts';
import { startController } from './support/controller.ts';
import { client, nodeOf, phasesOf, useSandbox } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { mutex, withMain } from './support/specs.ts';

const isPostponed = ({ status }) =>
  status?.phase === 'Pending' && status.message?.includes('too many workflows are already running');

describe("a namespace's parallelism-limit label", () => {
  const sandbox = useSandbox('namespace-limit', { labels: { [labels.parallelismLimit]: '1' } });

  test('holds workflows back until it is raised', async () => {
    await sandbox.waitForNode(await sandbox.submit(withMain({ suspend: {} })), 'WF', 'Running');
    const second = await sandbox.waitFor(await sandbox.submit(withMain({ suspend: { duration: '0' } })), isPostponed);
    await sandbox.kubectl(['label', 'namespace', sandbox.name, '--overwrite', `${labels.parallelismLimit}=2`]);
    expect((await sandbox.completed(second)).status.phase).toBe('Succeeded');
  });
});

// These compete for the controller's two places.
describe('a controller with its own configuration', { concurrent: false }, () => {
  const sandbox = useSandbox('configured');
  const config = {
    parallelism: 2,
    failedPodRestart: { enabled: true, maxRestarts: 1 },
    workflowDefaults: {
      metadata: { labels: { team: 'default', tier: 'default' } },
      spec: { podMetadata: { labels: { from: 'defaults' } }, activeDeadlineSeconds: 3000 },
    },
  };
  let controller;
  beforeAll(async () => {
    controller = await startController(sandbox, { config });
  });
  afterAll(() => controller?.stop());

  const submit = (workflow, own = {}) =>
    sandbox.submit({ metadata: { labels: { ...controller.labels, ...own } }, ...workflow });
  const running = (workflow) => sandbox.waitForNode(workflow, 'WF', 'Running');
  const end = async (workflow) => sandbox.completed(await askByLabel(sandbox, workflow, { kind: 'resume' }));
  const holding = (spec) => submit(withMain({ suspend: {} }, spec));

  test('workflowDefaults fill in what a workflow leaves out', async () => {
    const workflow = await sandbox.completed(
      await submit(withMain({ container: sh('true') }, { activeDeadlineSeconds: 2000 }), { team: 'own' }),
    );
    expect(workflow.metadata.labels).toMatchObject({ team: 'own', tier: 'default' });
    expect(workflow.spec.activeDeadlineSeconds).toBe(2000);
    expect((await sandbox.podOf(workflow, 'WF')).metadata.labels).toMatchObject({ from: 'defaults' });
  });

  test('parallelism admits by priority, and a workflow can be stopped while it waits', async () => {
    const [first] = await Promise.all([holding(), holding()].map(async (submitted) => running(await submitted)));
    const waiting = async (spec) => sandbox.waitFor(await holding(spec), isPostponed);
    const [usual, urgent, stopped] = [await waiting(), await waiting({ priority: 5 }), await waiting({ priority: 9 })];

    await askByLabel(sandbox, stopped, { kind: 'stop' });
    expect((await sandbox.completed(stopped)).status.message).toBe("Stopped with strategy 'Stop'");
    await end(first);
    await running(urgent);
    expect(await sandbox.get(usual)).toSatisfy(isPostponed);
    await end(urgent);
    await running(usual);
  });

  test('a lock stays with its holder across a crash', async () => {
    const holder = await running(await holding(mutex('kept')));
    const waiter = await holding({ ...mutex('kept'), priority: 10 });
    await sandbox.waitFor(waiter, ({ status }) => status?.synchronization?.mutex.waiting);
    await controller.crash();

    // The answer shows that the new controller has looked at the waiter.
    expect((await askByLabel(sandbox, waiter, { kind: 'resume' })).status.phase).toBe('Pending');
    await askByLabel(sandbox, holder, { kind: 'retry' });
    expect((await sandbox.get(waiter)).status.synchronization.mutex.holding).toBeUndefined();
    await end(holder);
    await running(waiter);
  });

  test('a pod that was evicted before it started is made again, up to maxRestarts', async () => {
    const submitted = await submit(withMain({ container: sh('true'), nodeSelector: { no: 'such-node' } }));
    const evicted = new Set();
    while (evicted.size < 2) {
      const pod = await sandbox.waitForPods(submitted, (pods) =>
        pods.find(({ metadata }) => !evicted.has(metadata.uid)),
      );
      const body = { status: { phase: 'Failed', reason: 'Evicted', message: 'The node was low on disk.' } };
      await client.patch(resources.pods, pod.metadata, { type: 'merge', body }, { subresource: 'status' });
      evicted.add(pod.metadata.uid);
    }
    const workflow = await sandbox.completed(submitted);
    expect(phasesOf(workflow)).toEqual({ WF: 'Failed' });
    expect(nodeOf(workflow, 'WF')).toMatchObject({
      failedPodRestarts: 1,
      message: expect.stringContaining('low on disk'),
    });
  });
});
