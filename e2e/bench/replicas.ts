import { join } from 'node:path';
import { labels } from '@tiphys/core';
import { resources, rosterOf } from '@tiphys/kube';
import { watchUntil } from '../support/wait.ts';
import { seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';
import type { Options } from './harness/options.ts';
import { countWrites } from './race/api-server.ts';
import { Controller, profiled, reportingHeap } from './race/controller.ts';
import { provideEngine } from './race/engines.ts';
import { single, standInStep } from './race/specs.ts';
import { Track } from './race/track.ts';
import { untilCounted } from './race/waiting.ts';

const several = 4;
/** Each process compiles its hot code once, which no number of replicas can share. */
const warmUpsEach = 300;
const waitingStep = { ...standInStep, schedulerName: 'nobody' };

/** From a replica's death: until the others have its share, and until a new workflow of each share has completed. */
type Takeover = Record<'shared' | 'working', number>;
type Reading = Record<'cpuSeconds' | 'heapMB' | 'residentMB', number>;
type Sample = Record<'CPU' | 'live heap' | 'resident memory' | 'writes', number> & { takeover?: Takeover };

/** Of the replica that has most, above what it had when idle. */
async function sample(options: Options, count: number, size: number): Promise<Sample> {
  const track = new Track();
  const { namespace } = track;
  const others = Array.from({ length: count - 1 }, (_, index) => new Controller(track.sandbox, `replica-${index}`));
  const all = [track.controller, ...others];
  const read = () =>
    Promise.all(all.map(async (each) => ({ heapMB: await each.liveHeapMB(), ...(await each.usage()) })));
  try {
    await track.open();
    const engine = reportingHeap(await provideEngine('tiphys', options));
    await track.controller.start(options.profiles ? profiled(engine) : engine);
    await Promise.all(others.map((each) => each.join(engine)));
    await untilShared(track, count);
    track.startStandIn('Succeeded');
    await track.run('warm-up', single(standInStep), warmUpsEach * count);
    await track.tidied();

    const writes = await countWrites(namespace);
    const idle = await read();
    await track.run('many', single(standInStep), size);
    await track.tidied();
    await track.check('many', 1);
    await track.submit('waiting', single(waitingStep), size);
    await untilCounted(resources.pods, { namespace, labelSelector: `${labels.completed}=false` }, size);
    // Before the collections that measuring the heap takes.
    const spent = await Promise.all(all.map((each) => each.usage()));
    const busy = await read();
    const most = (readings: Partial<Reading>[], key: keyof Reading): number =>
      Math.max(...readings.map((each, index) => (each[key] ?? NaN) - (idle[index]?.[key] ?? NaN)));
    const taken = {
      CPU: most(spent, 'cpuSeconds'),
      'live heap': most(busy, 'heapMB'),
      'resident memory': most(busy, 'residentMB'),
      writes: await writes(),
      takeover: others[0] && (await takeoverFrom(others[0], track)),
    };
    if (options.profiles) await track.controller.saveProfile(join(options.profiles, `replicas-${count}.cpuprofile`));
    return taken;
  } finally {
    await Promise.all(others.map((each) => each.stop()));
    await track.close();
  }
}

async function takeoverFrom(replica: Controller, track: Track): Promise<Takeover> {
  await replica.kill();
  const [shared, working] = await Promise.all([
    seconds(() => untilShared(track, several - 1)),
    seconds(() => track.run('after', single(standInStep), 40)),
  ]);
  return { shared, working };
}

function untilShared({ namespace }: Track, count: number): Promise<unknown> {
  return watchUntil(resources.leases, { namespace }, ([lease]) => {
    const { members } = rosterOf(lease);
    return members.length === count && members.every(({ isReady }) => isReady);
  });
}

export default {
  description: `One replica and ${several}: one-step workflows that complete, and as many that stay running`,
  async run({ options }) {
    const size = options.size ?? 2000;
    const pairs: [Sample, Sample][] = [];
    while (pairs.length < options.runs)
      pairs.push([await sample(options, 1, size), await sample(options, several, size)]);
    const compare = (key: Exclude<keyof Sample, 'takeover'>, unit: string, atMost: number): Measurement[] => [
      { name: `${key}, one replica`, unit, samples: pairs.map(([one]) => one[key]) },
      { name: `${key}, ${several} replicas`, unit, samples: pairs.map(([, many]) => many[key]) },
      {
        name: `${key}, ${several} over one`,
        unit: 'x',
        samples: pairs.map(([one, many]) => many[key] / one[key]),
        target: { atMost },
      },
    ];
    const takeovers = (key: keyof Takeover): number[] => pairs.flatMap(([, many]) => many.takeover?.[key] ?? []);
    return [
      ...compare('CPU', 's', 0.35),
      ...compare('live heap', 'MB', 0.35),
      ...compare('resident memory', 'MB', 0.35),
      ...compare('writes', '', 1.15),
      { name: 'from a kill until its share is taken', unit: 's', samples: takeovers('shared'), target: { atMost: 15 } },
      { name: 'from a kill until new workflows have run', unit: 's', samples: takeovers('working') },
    ];
  },
} satisfies Benchmark;
