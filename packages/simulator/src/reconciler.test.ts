import { annotations, labels, ownedByWorkflow, identityOf, requestPatch } from '@tiphys/core';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { unreachable } from './api/failures.ts';
import { ApiServer } from './api/server.ts';
import { Timeline } from './timeline.ts';

// Faults of the controller's loop that seeds have found, staged by hand so that they outlast a change of the seeds.

/** A controller, and a workflow that has completed and whose one pod is to be collected after five seconds. */
function stage() {
  const timeline = new Timeline();
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const faults = { losesNextReplace: false };
  const client = new SimulatedClient(server, {
    name: 'controller',
    carry: async () => {},
    async call({ verb }, perform) {
      const result = perform();
      if (verb !== 'replace' || !faults.losesNextReplace) return result;
      faults.losesNextReplace = false;
      throw unreachable();
    },
  });
  const workflow = server.create('test', resources.workflows, {
    metadata: { namespace: 'ns', name: 'wf' },
    spec: { podGC: { strategy: 'OnPodCompletion' } },
    status: { phase: 'Succeeded', nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', phase: 'Succeeded' } } },
  });
  const metadata = {
    namespace: 'ns',
    name: 'wf',
    labels: { [labels.workflow]: 'wf', [labels.completed]: 'false' },
    annotations: { [annotations.nodeId]: 'wf' },
    ownerReferences: [ownedByWorkflow(identityOf(workflow))],
  };
  const spec = { containers: [{ name: 'main', image: 'step' }] };
  server.reportPod(server.create('test', resources.pods, { metadata, spec }), { phase: 'Succeeded' });

  async function runForAMinute() {
    const clock = createClock({ now, monotonic: now, random: () => 0, after: (ms, fire) => timeline.after(ms, fire) });
    const runtime = { executorImage: '', architecture: '', launchers: {} };
    const settings = { config: () => ({}), controllerNamespace: 'ns', agentImage: '', pluginsEnabled: false };
    void runController({ client, clock, logger: silentLogger, runtime, ...settings }, new AbortController().signal);
    timeline.after(60_000, () => timeline.stop());
    await timeline.run();
  }
  return { timeline, server, faults, metadata, runForAMinute };
}

test('clean-up goes on after the reply to a refused request is lost', async () => {
  const { timeline, server, faults, metadata, runForAMinute } = stage();
  timeline.after(1000, () => {
    faults.losesNextReplace = true;
    server.patch('test', resources.workflows, metadata, {
      type: 'merge',
      body: requestPatch({ kind: 'stop', options: {} }),
    });
  });
  await runForAMinute();
  expect(faults.losesNextReplace).toBe(false);
  expect(server.all(resources.pods)).toEqual([]);
});

test("an agent's pod that is created after the clean-up has begun is deleted", async () => {
  const { timeline, server, metadata, runForAMinute } = stage();
  const agent = { ...metadata, name: 'wf-1340600742-agent', labels: { [labels.component]: 'agent' } };
  timeline.after(1000, () => server.create('test', resources.pods, { metadata: agent }));
  await runForAMinute();
  expect(server.all(resources.pods)).toEqual([]);
});

test('a controller that has not seen a retry prunes only the tasks of its own run', async () => {
  const { server, metadata, runForAMinute } = stage();
  const tasks = { old: { attempt: '0' }, retried: { attempt: '1' } };
  server.create('test', resources.workflowTaskSets, { metadata, spec: { tasks } });
  await runForAMinute();
  expect(server.get(resources.workflowTaskSets, metadata).spec).toEqual({ tasks: { retried: tasks.retried } });
});

test('a task that a refreshed template would place elsewhere stays with its agent, until that has gone', async () => {
  const { timeline, server, runForAMinute } = stage();
  const node = { id: 'live', name: 'live', type: 'HTTP', phase: 'Running', templateName: 'main' };
  const workflow = server.create('test', resources.workflows, {
    metadata: { namespace: 'ns', name: 'live' },
    spec: { entrypoint: 'main', templates: [{ name: 'main', http: { url: 'http://service' } }] },
    status: { phase: 'Running', nodes: { live: node } },
  });
  const owned = { namespace: 'ns', ownerReferences: [ownedByWorkflow(identityOf(workflow))] };
  const tasks = { live: { attempt: '0', nodeName: 'live' } };
  server.create('test', resources.workflowTaskSets, { metadata: { ...owned, name: 'live-1' }, spec: { tasks } });
  const agent = { ...owned, name: 'live-1-agent', labels: { [labels.component]: 'agent' } };
  server.create('test', resources.pods, { metadata: agent });

  const log = [];
  server.onWrite(resources.workflowTaskSets, ({ before, after, object }) => {
    const [had, has] = [before, after].map((each) => each?.spec.tasks?.live !== undefined);
    if (had !== has) log.push(`${has ? 'joins' : 'leaves'} ${object.metadata.name}`);
  });
  timeline.after(30_000, () => {
    log.push('the agent goes');
    server.delete('test', resources.pods, agent, { gracePeriodSeconds: 0 });
  });
  await runForAMinute();
  expect(log[0]).toBe('the agent goes');
  expect(log).toEqual(expect.arrayContaining(['leaves live-1', 'joins live']));
});
