import { createClock, resources, silentLogger } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { describe, expect, test } from 'vitest';
import { SimulatedClient } from './api/client.ts';
import { ApiServer } from './api/server.ts';
import { Timeline } from './timeline.ts';

const mutex = { synchronization: { mutexes: [{ name: 'm' }] } };
const ref = (name: string) => ({ namespace: 'ns', name });

/** The workflow `first` runs a pod and is deleted after 5 s, as is its pod. Gives the second at which `second` starts. */
async function handOver({ spec = {}, template = {}, config = {} }, { endsAt = Infinity, restartsAt = Infinity }) {
  const timeline = new Timeline();
  const start = timeline.now;
  const now = () => timeline.now;
  const server = new ApiServer(now);
  const at = (second, action) => second < Infinity && timeline.after(second * 1000, action);

  function startController() {
    const client = new SimulatedClient(server, {
      name: 'controller',
      carry: async () => {},
      call: async (_, perform) => perform(),
    });
    const clock = createClock({ now, monotonic: now, random: () => 0, after: (ms, fire) => timeline.after(ms, fire) });
    const runtime = { executorImage: '', architecture: '', launchers: {} };
    const settings = { config: () => config, controllerNamespace: 'ns', agentImage: '', pluginsEnabled: false };
    const life = new AbortController();
    void runController({ client, clock, logger: silentLogger, runtime, ...settings }, life.signal);
    return life;
  }
  const submit = (name) =>
    server.create('test', resources.workflows, {
      metadata: ref(name),
      spec: { ...spec, entrypoint: 'main', templates: [{ name: 'main', container: { image: 'i' }, ...template }] },
    });
  const report = (phase, state) =>
    server.reportPod(server.get(resources.pods, ref('first')), { phase, containerStatuses: [{ name: 'main', state }] });

  let startedAt;
  server.onWrite(resources.pods, ({ object }) => {
    if (object.metadata.name === 'second') startedAt ??= Math.floor((now() - start) / 1000);
  });
  const life = startController();
  submit('first');
  at(1, () => report('Running', { running: {} }));
  at(2, () => submit('second'));
  at(5, () => [resources.workflows, resources.pods].forEach((kind) => server.delete('test', kind, ref('first'))));
  at(restartsAt, () => life.abort());
  at(restartsAt + 1, startController);
  at(endsAt, () => report('Failed', { terminated: { exitCode: 143 } }));
  at(90, () => timeline.stop());
  await timeline.run();
  expect(server.find(resources.pods, ref('first'))?.metadata.finalizers ?? []).toEqual([]);
  return startedAt;
}

describe.each([
  { what: 'lock', spec: mutex },
  { what: "step's lock", template: mutex },
  { what: 'place', config: { parallelism: 1 } },
  { what: 'place in its namespace', config: { namespaceParallelism: 1 } },
])('a deleted workflow keeps its $what', (limit) => {
  test('until its pod has ended', async () => {
    expect(await handOver(limit, { endsAt: 20 })).toBe(20);
  });

  test('across a restart of the controller', async () => {
    expect(await handOver(limit, { restartsAt: 10, endsAt: 20 })).toBe(20);
  });

  test('for the grace period and 15 s, if the node is gone', async () => {
    expect(await handOver(limit, {})).toSatisfy((second) => second >= 50 && second <= 53);
  });
});
