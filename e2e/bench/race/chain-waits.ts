import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import { chain, realStep } from './specs.ts';
import type { Track } from './track.ts';

/** Runs a chain of real pods. Gives the times from the end of each container to the next pod, as a watch sees both. */
export async function waitsMs(track: Track, batch: string, length: number): Promise<number[]> {
  const selection = { namespace: track.namespace, labelSelector: `${labels.workflow}=${batch}-0` };
  const created: number[] = [];
  const ended = new Map<string | undefined, number>();
  async function follow(): Promise<void> {
    for await (const { type, object } of client.watch(resources.pods, selection)) {
      const hasEnded = object.status?.containerStatuses?.[0]?.state?.terminated !== undefined;
      if (hasEnded && !ended.has(object.metadata.uid)) ended.set(object.metadata.uid, performance.now());
      if (type === 'ADDED' && created.push(performance.now()) === length) return;
    }
    throw new Error('The watch ended before the last pod was made.');
  }
  await Promise.all([follow(), track.run(batch, chain(length, realStep))]);
  await track.check(batch, length);
  const ends = [...ended.values()];
  return created.slice(1).map((time, index) => time - (ends[index] ?? NaN));
}
