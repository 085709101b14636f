import type { WorkflowSpec } from '@tiphys/core';
import type { Benchmark } from '../harness/benchmark.ts';
import { race } from './race.ts';
import type { Track } from './track.ts';

/** Compares the controller's CPU time, clean-up included, for a workflow and for one a tenth of its size. */
export function growth(shape: string, specOf: (size: number) => WorkflowSpec): Benchmark {
  async function cpuSeconds(track: Track, batch: string, size: number): Promise<number> {
    const before = await track.controller.usage();
    await track.run(batch, specOf(size));
    await track.tidied();
    const after = await track.controller.usage();
    await track.check(batch, size);
    return after.cpuSeconds - before.cpuSeconds;
  }

  return race({
    title: (size) => `The controller's CPU time for ${shape} of ${size} steps, against a tenth of that`,
    size: 10_000,
    isTiphysOnly: true,
    async engine(track, size) {
      const tenth = Math.ceil(size / 10);
      track.startStandIn('Succeeded');
      // Compiling would otherwise be charged to the small workflow, and flatter the ratio.
      await cpuSeconds(track, 'warm-up', tenth);
      const small = await cpuSeconds(track, 'small', tenth);
      const large = await cpuSeconds(track, 'large', size);
      return { 'CPU at full size': large, 'CPU at a tenth': small, growth: large / small };
    },
    units: { 'CPU at full size': 's', 'CPU at a tenth': 's' },
    ratios: (table) => [
      { name: 'growth', unit: 'x', samples: table.samples('tiphys', 'growth'), target: { atMost: 12 } },
    ],
  });
}
