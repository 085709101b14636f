import { resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { median, repeat, seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';
import { apiFor, storeFinished } from './server/setting.ts';

export default {
  description: 'the time of a REST get through the server, against the same get from the Kubernetes API',
  async run(bench) {
    const sandbox = await bench.sandbox();
    const api = await apiFor(sandbox);
    const kube = client.withAuthorization(`Bearer ${api.token}`);
    const measurements: Measurement[] = [];

    for (const nodes of [10, 1000]) {
      const { metadata } = await storeFinished(sandbox, `of-${nodes}`, nodes);
      // In turns, so that both meet the same load.
      const pair = async (): Promise<[number, number]> => [
        await seconds(() => kube.get(resources.workflows, metadata)),
        await seconds(() => api.json(`GET /api/v1/workflows/${sandbox.name}/${metadata.name}`)),
      ];
      const calls = nodes > 100 ? 20 : 200;
      await repeat(calls, pair);
      const rounds = await repeat(5, async () => {
        const pairs = await repeat(calls, pair);
        return { direct: median(pairs.map(([direct]) => direct)), served: median(pairs.map(([, served]) => served)) };
      });
      const ratios = rounds.map(({ direct, served }) => served / direct);
      measurements.push(
        { name: `${nodes} nodes, from Kubernetes`, unit: 'ms', samples: rounds.map(({ direct }) => direct * 1000) },
        { name: `${nodes} nodes, through the server`, unit: 'x', samples: ratios, target: { atMost: 1.5 } },
      );
    }
    return measurements;
  },
} satisfies Benchmark;
