import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { ApiServer } from './api/server.ts';
import { Timeline } from './timeline.ts';

const container = { image: 'busybox', command: ['true'] };
const ended = { name: 'main', state: { terminated: { exitCode: 0 } } };

/** The calls with which an undisturbed controller runs some workflows, if each takes 100 ms and pods end at once. */
async function callsFor(count: number, templates: object[]) {
  const timeline = new Timeline();
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const calls: string[] = [];
  const client = new SimulatedClient(server, {
    name: 'controller',
    carry: async () => {},
    async call({ verb, resource, ref }, perform) {
      if (ref) calls.push(`${verb} ${resource.plural}`);
      await new Promise<void>((resolve) => timeline.after(100, resolve));
      const result = perform();
      if (verb === 'create' && resource.plural === 'pods')
        timeline.after(1, () => server.reportPod(result, { phase: 'Succeeded', containerStatuses: [ended] }));
      return result;
    },
  });
  timeline.after(1000, () => {
    for (let index = 0; index < count; index++) {
      const metadata = { namespace: 'ns', name: `wf-${index}` };
      server.create('test', resources.workflows, { metadata, spec: { entrypoint: 'main', templates } });
    }
  });
  const clock = createClock({ now, monotonic: now, random: () => 0, after: (ms, fire) => timeline.after(ms, fire) });
  const config = () => ({ nodeEvents: { enabled: false }, workflowEvents: { enabled: false } });
  const runtime = { executorImage: '', architecture: '', launchers: {} };
  const settings = { config, runtime, controllerNamespace: 'ns', agentImage: '', pluginsEnabled: false };
  void runController({ client, clock, logger: silentLogger, ...settings }, new AbortController().signal);
  timeline.after(60_000, () => timeline.stop());
  await timeline.run();
  expect(server.all(resources.workflows).map(({ status }) => status?.phase)).toEqual(Array(count).fill('Succeeded'));
  return calls;
}

test('one-step workflows that start together cost four writes each, and share their reads', async () => {
  const calls = await callsFor(20, [{ name: 'main', container }]);
  const counts = Object.entries(Object.groupBy(calls, (call) => call)).map(([call, all]) => [call, all?.length]);
  expect(Object.fromEntries(counts)).toEqual({
    'read configmaps': 2,
    'read secrets': 1,
    'replace workflows': 40,
    'create pods': 20,
    'patch pods': 20,
  });
});

test("a fan-out's pods are all made before the first is labelled complete", async () => {
  const steps = [[{ name: 'step', template: 'step', withSequence: { count: 480 } }]];
  const calls = await callsFor(1, [
    { name: 'main', steps },
    { name: 'step', container },
  ]);
  expect(calls.filter((call) => call === 'patch pods')).toHaveLength(480);
  expect(calls.indexOf('patch pods')).toBeGreaterThan(calls.lastIndexOf('create pods'));
});

test('a burst of workflows has made its pods before the first is labelled complete', async () => {
  const calls = await callsFor(200, [{ name: 'main', container }]);
  expect(calls.filter((call) => call === 'patch pods')).toHaveLength(200);
  expect(calls.indexOf('patch pods')).toBeGreaterThan(calls.lastIndexOf('create pods'));
});
