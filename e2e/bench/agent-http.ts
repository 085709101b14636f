import { isFinished } from '@tiphys/core';
import { startEchoServer } from '../support/agent/fixtures.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { repeat, seconds, type Benchmark } from './harness/benchmark.ts';

const httpSteps = 50;
const podSteps = 10;

/** From submission to the end, so the agent's start is shared among its steps. */
async function millisecondsPerStep(sandbox: Sandbox, length: number, template: object): Promise<number> {
  const steps = Array.from({ length }, (_, index) => [{ name: `step-${index}`, template: 'step' }]);
  const templates = [
    { name: 'main', steps },
    { name: 'step', ...template },
  ];
  const total = await seconds(async () => {
    const submitted = await sandbox.submit({ spec: { entrypoint: 'main', templates } });
    const { status } = await sandbox.waitFor(submitted, (workflow) => isFinished(workflow.status?.phase));
    if (status?.phase !== 'Succeeded') throw new Error(`The chain ended as ${status?.phase}: ${status?.message}`);
  });
  return (total * 1000) / length;
}

export default {
  description: `a chain of ${httpSteps} HTTP steps to a server in the cluster, against a chain of plain pod steps`,
  async run(bench) {
    const sandbox = await bench.sandbox();
    const url = await startEchoServer(sandbox);
    const container = { image: 'busybox', imagePullPolicy: 'IfNotPresent', command: ['true'] };
    // In turns, so that both meet the same noise.
    const rounds = await repeat(5, async () => ({
      pod: await millisecondsPerStep(sandbox, podSteps, { container }),
      http: await millisecondsPerStep(sandbox, httpSteps, { http: { url } }),
    }));
    return [
      { name: 'pod step', unit: 'ms', samples: rounds.map(({ pod }) => pod) },
      { name: 'HTTP step', unit: 'ms', samples: rounds.map(({ http }) => http) },
      {
        name: 'HTTP step over pod step',
        unit: 'x',
        samples: rounds.map(({ pod, http }) => http / pod),
        target: { atMost: 0.1 },
      },
    ];
  },
} satisfies Benchmark;
