import { labels } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { race } from './race/race.ts';
import { childStep, fanOut } from './race/specs.ts';
import { timed, timingUnits } from './race/timing.ts';

/** Counts by a watch, since an agent's pod is deleted when its workflow ends. */
function countPods(namespace: string, workflow: string): { count: number; [Symbol.dispose](): void } {
  const stop = new AbortController();
  const counter = { count: 0, [Symbol.dispose]: () => stop.abort() };
  const selection = { namespace, labelSelector: `${labels.workflow}=${workflow}`, signal: stop.signal };
  async function follow(): Promise<void> {
    for await (const { type } of client.watch(metadataOf(resources.pods), selection)) {
      if (type === 'ADDED') counter.count++;
    }
  }
  follow().catch(() => (counter.count = NaN));
  return counter;
}

export default race({
  title: (size) => `${size} child workflows of one real pod each, through resource steps`,
  size: 100,
  async engine(track, size) {
    const step = childStep(track.namespace);
    await track.warmUp(fanOut(1, step));
    using pods = countPods(track.namespace, 'parent-0');
    const figures = await timed(() => track.run('parent', fanOut(size, step)), track.controller);
    await track.check('parent', size);
    await track.check('child', 1);
    return { ...figures, "parent's pods": pods.count };
  },
  units: { ...timingUnits, "parent's pods": '' },
  ratios: (table) => [table.speedUp(2)],
});
