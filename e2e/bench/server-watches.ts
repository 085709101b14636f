import { resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { repeat, type Benchmark } from './harness/benchmark.ts';
import { apiFor, serverCounter, storeFinished } from './server/setting.ts';

const watches = 500;
const changes = 10;

export default {
  description: `the server's memory with ${watches} open watches, each on a connection of its own, of a changing 50-node workflow`,
  async run(bench) {
    const sandbox = await bench.sandbox();
    const api = await apiFor(sandbox);
    const { metadata } = await storeFinished(sandbox, 'watched', 50);
    const streams = await repeat(watches, () => api.stream(`GET /api/v1/workflow-events/${sandbox.name}`));

    async function allReceive(): Promise<void> {
      const events = await Promise.all(streams.map((stream) => stream.next()));
      if (!events.every(({ value }) => value?.result)) throw new Error('A watch ended or failed.');
    }

    await allReceive();
    const samples = await repeat(5, async (round) => {
      await repeat(changes, async (change) => {
        const body = { metadata: { annotations: { change: `${round}.${change}` } } };
        await client.patch(resources.workflows, metadata, { type: 'merge', body });
        await allReceive();
      });
      return ((await serverCounter('status', 'VmRSS')) * 1024) / 1e6;
    });
    await Promise.all(streams.map((stream) => stream.return(undefined)));
    return [{ name: 'resident', unit: 'MB', samples, target: { atMost: 300 } }];
  },
} satisfies Benchmark;
