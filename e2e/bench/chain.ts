import { isFinished, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { repeat, seconds, type Benchmark } from './harness/benchmark.ts';

const length = 15;
const container = { image: 'busybox', imagePullPolicy: 'IfNotPresent', command: ['true'] };

/** Each pod is created the moment the container before it is seen to end, a second before that pod's phase says so. */
async function barePods({ name: namespace }: Sandbox, round: number): Promise<void> {
  const labels = { round: String(round) };
  const spec = { restartPolicy: 'Never', containers: [{ name: 'main', ...container }] };
  const create = (): Promise<Pod> =>
    client.create(resources.pods, { metadata: { namespace, generateName: 'bare-', labels }, spec });

  let made = 1;
  let current = await create();
  const { resourceVersion } = current.metadata;
  const watching = {
    namespace,
    labelSelector: `round=${round}`,
    resourceVersion,
    signal: AbortSignal.timeout(280_000),
  };
  for await (const { object } of client.watch(resources.pods, watching)) {
    if (object.metadata.uid !== current.metadata.uid || !object.status?.containerStatuses?.[0]?.state?.terminated)
      continue;
    if (made++ === length) return;
    current = await create();
  }
  throw new Error('The watch ended before the last pod did.');
}

async function chain(sandbox: Sandbox): Promise<void> {
  const steps = Array.from({ length }, (_, index) => [{ name: `step-${index}`, template: 'step' }]);
  const templates = [
    { name: 'main', steps },
    { name: 'step', container },
  ];
  const submitted = await sandbox.submit({ spec: { entrypoint: 'main', templates } });
  const { status } = await sandbox.waitFor(submitted, (workflow) => isFinished(workflow.status?.phase));
  if (status?.phase !== 'Succeeded') throw new Error(`The chain ended as ${status?.phase}: ${status?.message}`);
}

export default {
  description: `${length} plain steps one after another, against as many bare pods`,
  async run(bench) {
    const sandbox = await bench.sandbox();
    // In turns, so that both meet the same noise.
    const rounds = await repeat(5, async (round) => ({
      bare: await seconds(() => barePods(sandbox, round)),
      steps: await seconds(() => chain(sandbox)),
    }));
    return [
      { name: 'bare pods', unit: 's', samples: rounds.map(({ bare }) => bare) },
      { name: 'steps', unit: 's', samples: rounds.map(({ steps }) => steps) },
      {
        name: 'steps over bare pods',
        unit: 'x',
        samples: rounds.map(({ bare, steps }) => steps / bare),
        target: { atMost: 1.15 },
      },
    ];
  },
} satisfies Benchmark;
