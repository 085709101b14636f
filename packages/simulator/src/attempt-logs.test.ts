import { requestPatch } from '@tiphys/core';
import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { ApiServer } from './api/server.ts';
import { Timeline } from './timeline.ts';

test("a superseded attempt leaves the end of its log in the controller's namespace, until its workflow has gone", async () => {
  const timeline = new Timeline();
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const link = { name: 'controller', carry: async () => {}, call: async (_, perform) => perform() };
  const clock = createClock({ now, monotonic: now, random: () => 0, after: (ms, fire) => timeline.after(ms, fire) });
  const life = new AbortController();
  const options = {
    client: new SimulatedClient(server, link),
    clock,
    logger: silentLogger,
    runtime: { executorImage: '', architecture: '', launchers: {} },
    config: () => ({}),
    controllerNamespace: 'system',
    agentImage: '',
    pluginsEnabled: false,
    readLog: async () => `${'x'.repeat(100_000)}the end\n`,
  };
  void runController(options, life.signal);

  const metadata = { namespace: 'ns', name: 'wf' };
  const spec = { entrypoint: 'main', templates: [{ name: 'main', container: { image: 'i' } }] };
  const failed = { phase: 'Failed', containerStatuses: [{ name: 'main', state: { terminated: { exitCode: 1 } } }] };
  const retry = { type: 'merge', body: requestPatch({ kind: 'retry', options: {} }) } as const;
  const seen: string[][] = [];
  const look = () =>
    seen.push(
      server
        .all(resources.configMaps)
        .map((each) => `${each.metadata.namespace} ${each.data.main.length} ${each.data.main.slice(-8)}`),
    );
  server.create('test', resources.workflows, { metadata, spec });
  timeline.after(1000, () => server.reportPod(server.get(resources.pods, metadata), failed));
  timeline.after(2000, () => server.patch('test', resources.workflows, metadata, retry));
  timeline.after(400_000, look);
  timeline.after(410_000, () => server.delete('test', resources.workflows, metadata));
  timeline.after(700_000, look);
  timeline.after(700_001, () => timeline.stop());
  await timeline.run();
  life.abort();
  expect(seen).toEqual([['system 32768 the end\n'], []]);
});
