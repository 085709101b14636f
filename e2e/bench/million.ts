import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '@tiphys/archive/testing';
import { labels, type WorkflowSpec } from '@tiphys/core';
import { metadataOf, resources } from '@tiphys/kube';
import { client } from '../support/cluster.ts';
import { tiphys } from '../support/programs.ts';
import { apiUserRights, startOwnServer, type Api } from '../support/server.ts';
import { launchBrowser, visit } from '../web/browser.ts';
import { webFolder } from '../web/fixtures.ts';
import { median, repeat, seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';
import { Front, simulatedPrefix } from './million/front.ts';
import { HostController } from './million/host-controller.ts';
import { waitsMs } from './race/chain-waits.ts';
import { sharedConfig } from './race/controller.ts';
import { chain, fanOut, realStep, standInStep } from './race/specs.ts';
import { Track } from './race/track.ts';

const parallelism = 1000;
const smallSize = 10_000;
const huge = `${simulatedPrefix}huge`;

const loopOf = (count: number): WorkflowSpec => ({
  ...fanOut(count, standInStep),
  parallelism,
  podGC: { strategy: 'OnPodSuccess', deleteDelayDuration: '0s' },
});

interface Setting {
  track: Track;
  front: Front;
  controller: HostController;
  api: Api;
}

/** Polls, which also finds out that the controller has ended. */
async function until({ controller }: Setting, holds: () => boolean | Promise<boolean>, everyMs = 100): Promise<void> {
  while (!(await holds())) await controller.usage().then(() => sleep(everyMs));
}

function untilEnded(setting: Setting, name: string): Promise<void> {
  const ref = { namespace: setting.track.namespace, name };
  const hasEnded = async (): Promise<boolean> =>
    (await client.get(metadataOf(resources.workflows), ref)).metadata.labels?.[labels.completed] === 'true';
  return until(setting, hasEnded, 500);
}

/** The controller's CPU for each step of a small loop, in milliseconds. The first run warms it up. */
async function smallCosts(setting: Setting): Promise<number[]> {
  const { track, controller, front } = setting;
  const costs = await repeat(2, async (index) => {
    const batch = `${simulatedPrefix}small${index}`;
    const before = await controller.usage();
    await track.submit(batch, loopOf(smallSize));
    await untilEnded(setting, `${batch}-0`);
    await until(setting, () => front.pods.list(false).length === 0);
    await track.check(batch, smallSize);
    return (((await controller.usage()).cpuSeconds - before.cpuSeconds) * 1000) / smallSize;
  });
  return costs.slice(1);
}

/** Runs the huge loop to its end, with one step that fails and a kill of the controller in the middle. */
async function runHuge(setting: Setting, size: number): Promise<Measurement[]> {
  const { track, controller, front } = setting;
  const { pods } = front;
  await track.warmUp(chain(1, realStep));
  const idle = median(await waitsMs(track, 'idle', 12));
  const small = await smallCosts(setting);

  const [atStart, first, startedAt] = [await controller.usage(), pods.created, performance.now()];
  const untilShare = (share: number): Promise<void> => until(setting, () => pods.created - first >= size * share);
  await track.submit(huge, loopOf(size));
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
  await untilEnded(setting, `${huge}-0`);
  const atEnd = await controller.usage();
  if (pods.created - first !== size || pods.repeated > 0)
    throw new Error(`${pods.created - first} pods were made for ${size} steps, ${pods.repeated} of them twice.`);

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
    { name: "a small workflow's waits, idle", unit: 'ms', samples: [idle] },
    {
      name: "a small workflow's waits, over idle",
      unit: 'x',
      samples: beside.map((ms) => ms / idle),
      target: { atMost: 2 },
    },
  ];
}

/** What somebody does whose huge workflow has failed: finds the step, asks why, and retries it. */
async function repairHuge(setting: Setting, size: number, step: string): Promise<Measurement[]> {
  const { track, api, controller } = setting;
  const [namespace, name] = [track.namespace, `${huge}-0`];
  await using browser = await launchBrowser();
  await using opened = await visit(browser, api, '/userinfo');
  const { page } = opened;
  const finding = await repeat(5, () =>
    seconds(async () => {
      await page.goto(`/workflows/${namespace}/${name}`);
      await page.getByRole('link', { name: step }).click();
      await page.getByRole('heading', { name: step }).waitFor();
    }),
  );
  const why = await seconds(async () => {
    const told = await tiphys(['why', name, `--namespace=${namespace}`]);
    if (!told.includes(`${step} failed`)) throw new Error(`tiphys why does not name ${step}:\n${told}`);
  });
  const retry = await seconds(async () => {
    await api.json(`PUT /api/v1/workflows/${namespace}/${name}/retry`, {});
    await untilEnded(setting, name);
  });
  await track.check(huge, size);
  return [
    { name: 'opening it in the UI and finding the failed step', unit: 's', samples: finding, target: { atMost: 3 } },
    { name: 'tiphys why', unit: 's', samples: [why] },
    { name: 'a retry, until it has succeeded', unit: 's', samples: [retry] },
    { name: 'peak memory since the kill, with the retry', unit: 'MB', samples: [(await controller.usage()).peakMB] },
  ];
}

export default {
  description: `a loop of 1,000,000 steps, ${parallelism} at a time, with PostgreSQL and simulated pods`,
  async run({ options }) {
    const size = options.size ?? 1_000_000;
    await using stack = new AsyncDisposableStack();
    const postgresql = stack.adopt(await startServer('postgresql'), (server) => server.stop());
    const track = stack.adopt(new Track(), (own) => own.close());
    await track.open();
    const { namespace } = track;
    await client.create(resources.secrets, { metadata: { namespace, name: 'login' }, stringData: { any: 'argo' } });
    const persistence = { ...(await postgresql.createDatabase()).config, nodeStatusOffLoad: true, archive: false };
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
    const failing = Math.floor(size * 0.4);
    const step = `step(${failing}:${failing})`;
    front.pods.failing = `${huge}-0[0].${step}`;
    const setting = { track, front, controller, api };
    return [...(await runHuge(setting, size)), ...(await repairHuge(setting, size, step))];
  },
} satisfies Benchmark;
