import { setTimeout as sleep } from 'node:timers/promises';
import { resources } from '@tiphys/kube';
import { client, systemNamespace } from '../support/cluster.ts';
import { kubectlIn } from '../support/programs.ts';
import { watchUntil } from '../support/wait.ts';
import { repeat, type Benchmark } from './harness/benchmark.ts';

const kubectl = kubectlIn(systemNamespace);
const deployment = 'deployment/workflow-controller';
const controllers = { namespace: systemNamespace, labelSelector: 'app=workflow-controller' };

async function megabytes(): Promise<{ resident: number; own: number }> {
  // Node is the only program in the image.
  const status = await kubectl(['exec', deployment, '--', 'node', '-p', 'fs.readFileSync("/proc/1/status", "utf8")']);
  const read = (field: string): number => (Number(new RegExp(`${field}:\\s+(\\d+) kB`).exec(status)?.[1]) * 1024) / 1e6;
  return { resident: read('VmRSS'), own: read('RssAnon') };
}

export default {
  description: 'the memory of a restarted controller that has run one workflow and then rests',
  async run(bench) {
    const sandbox = await bench.sandbox();
    await client.deleteCollection(resources.pods, controllers);
    await watchUntil(resources.pods, controllers, ([pod, other]) => pod && !other && !pod.metadata.deletionTimestamp);
    const templates = [{ name: 'main', container: { image: 'busybox', command: ['true'] } }];
    await sandbox.run({ spec: { entrypoint: 'main', templates } });

    const samples = await repeat(5, () => sleep(5000).then(megabytes));
    return [
      { name: 'resident', unit: 'MB', samples: samples.map(({ resident }) => resident), target: { atMost: 120 } },
      { name: "of that, not the program's files", unit: 'MB', samples: samples.map(({ own }) => own) },
    ];
  },
} satisfies Benchmark;
