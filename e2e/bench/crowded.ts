import { setTimeout as sleep } from 'node:timers/promises';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { median, seconds } from './harness/benchmark.ts';
import type { Figures } from './harness/results.ts';
import { waitsMs } from './race/chain-waits.ts';
import { race } from './race/race.ts';
import { chain, fanOut, realStep, standInStep } from './race/specs.ts';
import { stepsOf, type Track } from './race/track.ts';
import { untilCounted } from './race/waiting.ts';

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

/** Returns once the stored status shows every step running. */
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

    const idle = await waitsMs(track, 'idle', 12);
    const [starting, filling] = await Promise.all([waitsMs(track, 'starting', 16), seconds(() => fill(track, size))]);
    const memory = await memoryWhenFull(track, size);
    const running = await waitsMs(track, 'running', 12);
    // This fails if the controller has lost its lease at any time.
    await track.controller.usage();
    return {
      ...memory,
      'time to start': filling,
      'wait, idle': median(idle),
      'wait, starting': median(starting),
      'wait, running': median(running),
      'longest wait': Math.max(...starting, ...running),
    };
  },
  units: {
    'peak memory': 'MB',
    memory: 'MB',
    'time to start': 's',
    'wait, idle': 'ms',
    'wait, starting': 'ms',
    'wait, running': 'ms',
    'longest wait': 'ms',
  },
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
