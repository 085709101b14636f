import { setTimeout as sleep } from 'node:timers/promises';
import { metadataOf, resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { repeat, type Benchmark, type Measurement } from './harness/benchmark.ts';
import { reportingHeap } from './race/controller.ts';
import { provideEngine } from './race/engines.ts';
import { single, standInStep } from './race/specs.ts';
import { Track } from './race/track.ts';

const parts = 5;
const batchSize = 50;
/** Each workflow carries this much that the controller has no reason to keep. */
const ballastBytes = 4000;
const spec = { ...single(standInStep), arguments: { parameters: [{ name: 'text', value: 'x'.repeat(ballastBytes) }] } };
/** The same process must see the soak through, even if the API server is away for a while. */
const patientLease = { LEADER_ELECTION_LEASE_DURATION: '10m', LEADER_ELECTION_RENEW_DEADLINE: '9m' };

interface Memory {
  heapMB: number;
  residentMB: number;
}

async function runPart(track: Track, part: number, count: number): Promise<void> {
  for (let done = 0; done < count; done += batchSize) {
    const batch = `part-${part}-from-${done}`;
    await track.run(batch, spec, Math.min(batchSize, count - done));
    await track.check(batch, 1);
  }
}

/** Events queue up in memory while the API server is busy. The pause also outlasts a finished workflow's engine. */
async function untilEventsAreWritten({ namespace }: Track): Promise<void> {
  const count = async (): Promise<number | undefined> =>
    (await client.list(metadataOf(resources.events), { namespace, limit: 1 })).metadata.remainingItemCount;
  for (;;) {
    const before = await count();
    await sleep(6000);
    if ((await count()) === before) return;
  }
}

async function memoryAtRest(track: Track): Promise<Memory> {
  await track.tidied();
  await untilEventsAreWritten(track);
  const { residentMB } = await track.controller.usage();
  const heapMB = await track.controller.liveHeapMB();
  console.log(`  live heap ${heapMB.toFixed(1)} MB, resident ${residentMB.toFixed(0)} MB`);
  return { residentMB, heapMB };
}

async function deleteWorkflows(track: Track): Promise<void> {
  const { namespace } = track;
  const { items } = await client.list(metadataOf(resources.workflows), { namespace });
  for (const { metadata } of items) await client.delete(resources.workflows, metadata);
}

export default {
  description: 'the memory of a controller while 5,000 workflows complete and stay, and once they are deleted',
  async run({ options }) {
    const perPart = Math.ceil((options.size ?? 5000) / parts);
    const track = new Track();
    try {
      await track.open();
      const engine = reportingHeap(await provideEngine('tiphys', options));
      await track.controller.start({ ...engine, env: patientLease, config: { workflowEvents: { enabled: true } } });
      track.startStandIn('Succeeded');
      // The first workflows pay for compiled code and open sockets.
      await runPart(track, 0, Math.ceil(perPart / 2));
      await deleteWorkflows(track);
      const before = await memoryAtRest(track);
      const filled = await repeat(parts, async (index) => {
        await runPart(track, index + 1, perPart);
        return memoryAtRest(track);
      });
      await deleteWorkflows(track);
      return measurementsOf(perPart, [before, ...filled], await memoryAtRest(track));
    } finally {
      await track.close();
    }
  },
} satisfies Benchmark;

function measurementsOf(perPart: number, series: Memory[], after: Memory): Measurement[] {
  const bytesEach = (later: Memory | undefined): number[] => [
    (((later?.heapMB ?? NaN) - (series[0]?.heapMB ?? NaN)) * 1e6) / (perPart * parts),
  ];
  const stages = [
    ...series.map((memory, index) => ({ when: `with ${index * perPart} completed`, ...memory })),
    { when: 'after their deletion', ...after },
  ];
  return [
    ...stages.map(({ when, heapMB }) => ({ name: `live heap ${when}`, unit: 'MB', samples: [heapMB] })),
    ...stages.map(({ when, residentMB }) => ({ name: `resident ${when}`, unit: 'MB', samples: [residentMB] })),
    {
      name: 'heap for each completed workflow',
      unit: 'B',
      samples: bytesEach(series.at(-1)),
      target: { atMost: 1500 },
    },
    { name: 'heap left by each deleted workflow', unit: 'B', samples: bytesEach(after), target: { atMost: 200 } },
  ];
}
