import { outputOf } from '../support/nodes.ts';
import { openOutput } from '../steps/store.ts';
import { fromFile, receiving, sequence, sh } from '../steps/templates.ts';
import type { Benchmark } from './harness/benchmark.ts';

const outputs = { parameters: [fromFile('sum', '/tmp/sum')] };
const steps = {
  save: {
    container: sh('head -c 1073741824 /dev/urandom >/tmp/large; md5sum </tmp/large >/tmp/sum'),
    outputs: { ...outputs, artifacts: [{ name: 'large', path: '/tmp/large' }] },
  },
  load: {
    ...receiving({ from: 'save.large', path: '/tmp/large' }),
    container: sh('md5sum </tmp/large >/tmp/sum'),
    outputs,
  },
};

export default {
  description: "The executor's peak memory while 1 GiB of incompressible data passes from one step to the next",
  async run(bench) {
    const sandbox = await bench.sandbox({ rights: [] });
    const workflow = await sandbox.run(sequence(steps), { timeoutMs: 1_200_000 });
    const { phase, message } = workflow.status ?? {};
    if (phase !== 'Succeeded') throw new Error(`The workflow ended as ${phase}: ${message}`);
    await (await openOutput(workflow, 'save', 'large')).delete();
    if (outputOf(workflow, 'save', 'sum') !== outputOf(workflow, 'load', 'sum')) throw new Error('The data changed.');

    return Promise.all(
      Object.keys(steps).map(async (name) => {
        const peakKiB = /"peakKiB":(\d+)/.exec(await sandbox.logs(workflow, name, 'wait'))?.[1];
        return { name, unit: 'MB', samples: [(Number(peakKiB) * 1024) / 1e6], target: { atMost: 150 } };
      }),
    );
  },
} satisfies Benchmark;
