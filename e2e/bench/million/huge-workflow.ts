import assert from 'node:assert/strict';
import { startServer } from '@tiphys/archive/testing';
import type { WorkflowSpec } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import { apiUserRights, startOwnServer } from '../../support/server.ts';
import { webFolder } from '../../web/fixtures.ts';
import { median, repeat, seconds, type Benchmark, type Measurement } from '../harness/benchmark.ts';
import { waitsMs } from '../race/chain-waits.ts';
import { sharedConfig } from '../race/controller.ts';
import { chain, realStep } from '../race/specs.ts';
import { Track } from '../race/track.ts';
import { readArchived, retryFailed } from './afterwards.ts';
import { Front, simulatedPrefix } from './front.ts';
import { HostController } from './host-controller.ts';
import { hugeBatch, hugeName, until, untilArchived, type Setting, type Shape } from './setting.ts';

const parallelism = 1000;
const smallSize = 10_000;

const specOf = ({ shape }: Setting, size: number): WorkflowSpec => ({
  ...shape.spec(size),
  parallelism,
  podGC: { strategy: 'OnPodSuccess', deleteDelayDuration: '0s' },
});

const nodeAt = ({ shape, size }: Setting, share: number): string => hugeName + shape.nodeAt(Math.floor(size * share));

/** The controller's CPU for each step of a small workflow, in milliseconds. The first run warms it up. */
async function smallCosts(setting: Setting): Promise<number[]> {
  const { track, controller, front } = setting;
  const costs = await repeat(2, async (index) => {
    const batch = `${simulatedPrefix}small${index}`;
    const before = await controller.usage();
    await track.submit(batch, specOf(setting, smallSize));
    await untilArchived(setting, `${batch}-0`);
    await until(setting, () => front.pods.list(false).length === 0);
    await track.check(batch, smallSize);
    return (((await controller.usage()).cpuSeconds - before.cpuSeconds) * 1000) / smallSize;
  });
  return costs.slice(1);
}

/** Retries a failed step while the workflow runs. Gives the time until it has a new pod. */
function repair(setting: Setting, node: string): Promise<number> {
  const { api, track, front } = setting;
  return seconds(async () => {
    await api.json(`PUT /api/v1/workflows/${track.namespace}/${hugeName}/retry`, { nodeFieldSelector: `name=${node}` });
    await until(setting, () => front.pods.repeated.includes(node));
  });
}

/** Runs it to its end. On the way one step fails and is repaired, and the controller is killed. */
async function runHuge(setting: Setting): Promise<Measurement[]> {
  const { track, controller, front, size } = setting;
  const { pods } = front;
  await track.warmUp(chain(1, realStep));
  const idle = median(await waitsMs(track, 'idle', 12));
  const small = await smallCosts(setting);

  const [atStart, first, startedAt] = [await controller.usage(), pods.created, performance.now()];
  const untilShare = (share: number): Promise<void> => until(setting, () => pods.created - first >= size * share);
  const repaired = nodeAt(setting, 0.1);
  pods.failing.add(repaired);
  await track.submit(hugeBatch, specOf(setting, size));
  await untilShare(0.25);
  const beside = await waitsMs(track, 'beside', 24);
  await untilShare(0.5);
  const atKill = await controller.usage();
  const recovery = await seconds(async () => {
    await controller.stop('SIGKILL');
    const made = pods.created;
    await controller.start();
    await until(setting, () => pods.created > made + parallelism);
  });
  await untilShare(0.7);
  const repairing = await repair(setting, repaired);
  await untilArchived(setting, hugeName);
  const atEnd = await controller.usage();
  assert.deepEqual([pods.created - first, pods.repeated], [size + 1, [repaired]], 'Only the repaired step runs twice.');

  const cost = ((atKill.cpuSeconds - atStart.cpuSeconds + atEnd.cpuSeconds) * 1000) / size;
  return [
    { name: 'time', unit: 's', samples: [(performance.now() - startedAt) / 1000] },
    { name: 'peak memory', unit: 'MB', samples: [Math.max(atKill.peakMB, atEnd.peakMB)], target: { atMost: 1000 } },
    { name: `CPU a step, ${smallSize} steps`, unit: 'ms', samples: small },
    { name: 'CPU a step', unit: 'ms', samples: [cost] },
    {
      name: `CPU a step, over ${smallSize} steps`,
      unit: 'x',
      samples: [cost / median(small)],
      target: { atMost: 1.5 },
    },
    {
      name: `from a kill until ${parallelism} more pods are made`,
      unit: 's',
      samples: [recovery],
      target: { atMost: 30 },
    },
    { name: 'from a repair while it runs until the new pod', unit: 's', samples: [repairing] },
    { name: "a small workflow's waits, idle", unit: 'ms', samples: [idle] },
    {
      name: "a small workflow's waits, over idle",
      unit: 'x',
      samples: beside.map((ms) => ms / idle),
      target: { atMost: 2 },
    },
  ];
}

export const hugeWorkflow = (shape: Shape): Benchmark => ({
  description: `${shape.title} of 1,000,000 steps, ${parallelism} at a time, with PostgreSQL and simulated pods`,
  async run({ options }) {
    const size = options.size ?? 1_000_000;
    await using stack = new AsyncDisposableStack();
    const postgresql = stack.adopt(await startServer('postgresql'), (server) => server.stop());
    const track = stack.adopt(new Track(), (own) => own.close());
    await track.open();
    const { namespace } = track;
    await client.create(resources.secrets, { metadata: { namespace, name: 'login' }, stringData: { any: 'argo' } });
    const persistence = { ...(await postgresql.createDatabase()).config, nodeStatusOffLoad: true, archive: true };
    const keys = Object.entries({ ...sharedConfig, persistence }).map(([key, value]) => [key, JSON.stringify(value)]);
    const web = stack.use(await webFolder());
    const config = Object.fromEntries(keys) as Record<string, string>;
    const server = stack.use(await startOwnServer(namespace, [], config, { TIPHYS_WEB_FOLDER: web.path }));
    track.instanceId = server.instanceId;

    const front = stack.use(new Front());
    const settings = { url: await front.listen(), namespace, configMap: server.instanceId, profiles: options.profiles };
    const controller = stack.use(new HostController(settings));
    await controller.start();
    const api = server.api.as(await track.sandbox.account('user', await apiUserRights()));
    const setting = { shape, size, track, front, controller, api };
    const failed = nodeAt(setting, 0.9);
    front.pods.failing.add(failed);
    return [...(await runHuge(setting)), ...(await retryFailed(setting, failed)), ...(await readArchived(setting))];
  },
});
