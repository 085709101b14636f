import { setTimeout as sleep } from 'node:timers/promises';
import { annotations, labels, requestPatch, type WorkflowSpec } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { median, repeat } from './harness/benchmark.ts';
import { race } from './race/race.ts';
import { container, standInStep } from './race/specs.ts';
import { stepsOf, type Track } from './race/track.ts';

const retries = 7;

/** A real pod that always fails, after so many steps that run for ever. */
function specOf(others: number): WorkflowSpec {
  const tasks = [
    { name: 'other', template: 'other', withSequence: { count: others } },
    { name: 'broken', template: 'broken' },
  ];
  const templates = [
    { name: 'main', dag: { tasks } },
    { name: 'other', ...standInStep },
    { name: 'broken', container: { ...container, command: ['false'] }, metadata: { labels: { step: 'broken' } } },
  ];
  return { entrypoint: 'main', templates };
}

/** From just before the label is sent until a watch shows the new pod. */
async function repairMs({ namespace, sandbox }: Track, name: string, others: number, run: number): Promise<number> {
  for (;;) {
    await sleep(2000);
    const phases = stepsOf(await sandbox.get(name)).map(({ phase }) => phase);
    if (phases.includes('Failed') && phases.filter((phase) => phase === 'Running').length === others) break;
  }
  const { promise: opened, resolve: onOpen } = Promise.withResolvers<void>();
  const selection = { namespace, labelSelector: `${labels.workflow}=${name},step=broken`, onOpen };
  async function created(): Promise<number> {
    for await (const { object } of client.watch(metadataOf(resources.pods), selection))
      if (object.metadata.annotations?.[annotations.attempt] === String(run)) return performance.now();
    throw new Error('The watch ended before the pod was made.');
  }
  const creation = created();
  await opened;
  const start = performance.now();
  const patch = { type: 'merge', body: requestPatch({ kind: 'retry', options: {} }) } as const;
  await client.patch(metadataOf(resources.workflows), { namespace, name }, patch);
  return (await creation) - start;
}

async function medianMs(track: Track, batch: string, others: number): Promise<number> {
  await track.submit(batch, specOf(others));
  return median(await repeat(retries, (index) => repairMs(track, `${batch}-0`, others, index + 1)));
}

export default race({
  title: (size) => `From a retry's label to its new pod, beside 2 and ${size} running steps`,
  size: 5000,
  isTiphysOnly: true,
  async engine(track, size) {
    track.startStandIn('Running');
    return { small: await medianMs(track, 'small', 2), large: await medianMs(track, 'large', size) };
  },
  units: { small: 'ms', large: 'ms' },
  ratios: (table) => [
    { name: 'small workflow', unit: 'ms', samples: table.samples('tiphys', 'small'), target: { atMost: 100 } },
    { name: 'large workflow', unit: 'ms', samples: table.samples('tiphys', 'large'), target: { atMost: 1000 } },
  ],
});
