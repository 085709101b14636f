import { setTimeout as sleep } from 'node:timers/promises';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { median } from './harness/benchmark.ts';
import type { Figures } from './harness/results.ts';
import { race } from './race/race.ts';
import { chain, fanOut, realStep, standInStep } from './race/specs.ts';
import { stepsOf, type Track } from './race/track.ts';
import { untilCounted } from './race/waiting.ts';

const smallLength = 6;

/** For each step of a small chain but the first, the time from the end of the container before it to its own pod. */
async function waitsMs(track: Track, batch: string): Promise<number[]> {
  const selection = { namespace: track.namespace, labelSelector: `${labels.workflow}=${batch}-0` };
  const created: number[] = [];
  const ended = new Map<string | undefined, number>();
  async function follow(): Promise<void> {
    for await (const { type, object } of client.watch(resources.pods, selection)) {
      const main = object.status?.containerStatuses?.find(({ name }) => name === 'main');
      if (main?.state?.terminated && !ended.has(object.metadata.uid)) ended.set(object.metadata.uid, performance.now());
      if (type === 'ADDED' && created.push(performance.now()) === smallLength) return;
    }
    throw new Error('The watch ended before the last pod was made.');
  }
  await Promise.all([follow(), track.run(batch, chain(smallLength, realStep))]);
  await track.check(batch, smallLength);
  const ends = [...ended.values()];
  return created.slice(1).map((time, index) => time - (ends[index] ?? NaN));
}

/** Returns once the stored status shows every step running. */
async function fill(track: Track, size: number): Promise<void> {
  const { namespace } = track;
  await Promise.all([
    untilCounted(
      resources.pods,
      { namespace, labelSelector: `${labels.workflow}=large-0`, fieldSelector: 'status.phase=Running' },
      size,
    ),
    track.submit('large', fanOut(size, standInStep)),
  ]);
}

async function untilRecorded(track: Track, size: number): Promise<void> {
  for (;;) {
    const workflow = await track.sandbox.get('large-0');
    if (workflow.status?.phase !== 'Running') throw new Error(`The large workflow ended: ${workflow.status?.message}`);
    if (stepsOf(workflow).filter(({ phase }) => phase === 'Running').length === size) return;
    await sleep(2000);
  }
}

async function memoryWhenFull(track: Track, size: number): Promise<Figures> {
  await untilRecorded(track, size);
  const { residentMB, peakMB } = await track.controller.usage();
  return { 'peak memory': peakMB, memory: residentMB };
}

export default race({
  title: (size) => `The controller's peak memory with ${size} steps running`,
  size: 10_000,
  async engine(track, size, name) {
    track.startStandIn('Running');
    await track.warmUp(chain(1, realStep));
    if (name !== 'tiphys') return fill(track, size).then(() => memoryWhenFull(track, size));

    const idle = await waitsMs(track, 'idle');
    const [starting] = await Promise.all([waitsMs(track, 'starting'), fill(track, size)]);
    const memory = await memoryWhenFull(track, size);
    const running = await waitsMs(track, 'running');
    // This fails if the controller has lost its lease at any time.
    await track.controller.usage();
    const waits = { 'wait, idle': median(idle), 'wait, starting': median(starting), 'wait, running': median(running) };
    return { ...memory, ...waits };
  },
  units: { 'peak memory': 'MB', memory: 'MB', 'wait, idle': 'ms', 'wait, starting': 'ms', 'wait, running': 'ms' },
  ratios(table) {
    const idle = median(table.samples('tiphys', 'wait, idle'));
    const waits = ['wait, starting', 'wait, running'].map((key) => ({
      name: `${key}, over idle`,
      unit: 'x',
      samples: table.samples('tiphys', key).map((ms) => ms / idle),
      target: { atMost: 2 },
    }));
    return [table.share('peak memory', "Argo's best", 1.5), ...waits];
  },
});
