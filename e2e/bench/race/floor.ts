import type { Pod } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import pLimit from 'p-limit';
import { client } from '../../support/cluster.ts';
import { container } from './specs.ts';
import { concurrency, standInScheduler } from './stand-in.ts';
import { untilCounted } from './waiting.ts';

// The floor is a bare client that only creates the pods and waits for them.

const spec = { restartPolicy: 'Never', containers: [{ name: 'main', ...container }] };

/** Each pod is created the moment the container before it is seen to end, a second before that pod's phase says so. */
export async function bareChain(namespace: string, length: number): Promise<void> {
  const metadata = { namespace, generateName: 'bare-' };
  const create = (): Promise<Pod> => client.create(resources.pods, { metadata, spec });
  let made = 1;
  let current = await create();
  const { resourceVersion } = current.metadata;
  const watching = { namespace, resourceVersion, signal: AbortSignal.timeout(600_000) };
  for await (const { object } of client.watch(resources.pods, watching)) {
    const ended = object.status?.containerStatuses?.[0]?.state?.terminated;
    if (object.metadata.uid !== current.metadata.uid || !ended) continue;
    if (ended.exitCode !== 0) throw new Error(`The pod ${object.metadata.name} ended with ${ended.exitCode}.`);
    if (made++ === length) return;
    current = await create();
  }
  throw new Error('The watch ended before the last pod did.');
}

/** For the stand-in to finish. */
export async function bareFanOut(namespace: string, count: number): Promise<void> {
  const pod: Pod = {
    metadata: { namespace, generateName: 'bare-' },
    spec: { ...spec, schedulerName: standInScheduler },
  };
  await Promise.all([
    untilCounted(resources.pods, { namespace, fieldSelector: 'status.phase=Succeeded' }, count),
    pLimit(concurrency).map(Array.from({ length: count }), () => client.create(metadataOf(resources.pods), pod)),
  ]);
}
