import { repeat, seconds, type Benchmark } from './harness/benchmark.ts';
import { apiFor, serverCounter, storeFinished } from './server/setting.ts';

const workflows = 5000;
const writers = 10;
const nodes = 30;

export default {
  description: `a page of 50 out of ${workflows} workflows of ${nodes} nodes`,
  async run(bench) {
    const sandbox = await bench.sandbox();
    const api = await apiFor(sandbox);
    const write = (writer: number): Promise<number[]> =>
      repeat(workflows / writers, async (index) => {
        return JSON.stringify(await storeFinished(sandbox, `w-${writer}-${index}`, nodes)).length;
      });
    const sizes = await Promise.all(Array.from({ length: writers }, (_, writer) => write(writer)));
    const storedBytes = sizes.flat().reduce((sum, size) => sum + size);

    const pages = await repeat(5, async () => {
      const before = await serverCounter('io', 'rchar');
      const time = await seconds(async () => {
        const { items } = await api.json(`GET /api/v1/workflows/${sandbox.name}?listOptions.limit=50`);
        if (items.length !== 50) throw new Error(`The page has ${items.length} workflows.`);
      });
      return { time, readBytes: (await serverCounter('io', 'rchar')) - before };
    });
    return [
      { name: 'time', unit: 's', samples: pages.map(({ time }) => time) },
      { name: 'all the workflows', unit: 'MB', samples: [storedBytes / 1e6] },
      {
        name: 'share of that which the server reads',
        unit: '%',
        samples: pages.map(({ readBytes }) => (100 * readBytes) / storedBytes),
        target: { atMost: 15 },
      },
    ];
  },
} satisfies Benchmark;
