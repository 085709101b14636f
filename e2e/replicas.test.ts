// What spans workflows holds across three replicas. `survive/control-plane.serial.test.ts` kills replicas.
import { labels } from '@tiphys/core';
import { sealKeys } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { owns } from '@tiphys/reconcile';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { installed, pause, psql } from './database/support.ts';
import { leftByArgo } from './install/left-by-argo.ts';
import { seriesOf } from './observe/support.ts';
import { startController } from './support/controller.ts';
import { client, eventually, useSandbox, watchUntil } from './support/index.ts';
import { askByLabel } from './support/requests.ts';

const ns = useSandbox('replicas');
const count = 3;
/** For offloaded nodes, which the installed controller would otherwise sweep. */
const database = ns.name.replaceAll('-', '_');
let controller, shutDownLast;

beforeAll(async () => {
  await ns.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'limits' }, data: { one: '1' } });
  for (const name of ['lock-holder', 'lock-waiter', 'suspended', 'failed']) await leftByArgo(ns, name, ns.name);
  const synchronization = { ...installed.synchronization, controllerName: ns.name, pollSeconds: 1 };
  await psql('postgres', `create database ${database}`);
  const persistence = { ...installed.persistence, postgresql: { ...installed.persistence.postgresql, database } };
  controller = await startController(ns, { config: { synchronization, persistence } });
  [, shutDownLast] = [await controller.addReplica(), await controller.addReplica()];
  await controller.untilShared(count);
});
afterAll(async () => {
  await controller?.stop();
  await psql('postgres', `drop database ${database} with (force)`);
});

/** One name in each replica's share. */
const namesFor = (prefix) =>
  Array.from({ length: count }, (_, index) =>
    Array.from({ length: 200 }, (_each, n) => `${prefix}-${n}`).find((name) =>
      owns({ index, count }, `${ns.name}/${name}`),
    ),
  );
const submit = (name, spec, own = {}) =>
  ns.submit({ metadata: { name, labels: { ...controller.labels, ...own } }, spec });
const runs = (name) => ns.waitForNode(name, 'WF', 'Running');
const waits = (name) => ns.waitFor(name, ({ status }) => status?.phase === 'Pending');
const resume = (name) => ns.kubectl(['label', 'workflow', name, 'workflows.argoproj.io/resume=true']);
const phasesOf = (names) => Promise.all(names.map(async (name) => (await ns.get(name)).status.phase));
const busybox = {
  entrypoint: 'main',
  templates: [{ name: 'main', container: { image: 'busybox', command: ['true'] } }],
};

/** The first runs, and of the two that wait, the later one has the higher priority. */
async function expectTurns(prefix, spec, meanwhile = async () => {}) {
  const [first, second, urgent] = namesFor(prefix);
  await runs(await submit(first, pause(undefined, spec)));
  await waits(await submit(second, pause(undefined, spec)));
  await waits(await submit(urgent, pause(undefined, { ...spec, priority: 5 })));
  await meanwhile();
  expect(await phasesOf([first, second, urgent])).toEqual(['Running', 'Pending', 'Pending']);
  await resume(first);
  await runs(urgent);
  expect(await phasesOf([first, second])).toEqual(['Succeeded', 'Pending']);
  await resume(urgent);
  await runs(second);
  await resume(second);
  await ns.completed(second);
}

describe('three replicas', { concurrent: false }, () => {
  test('take over what Argo has left, with its locks', async () => {
    expect(await phasesOf(['lock-holder', 'lock-waiter'])).toEqual(['Running', 'Pending']);
    await askByLabel(ns, await ns.get('failed'), { kind: 'retry', options: { parameters: ['want=hi'] } });
    await Promise.all(['lock-holder', 'suspended'].map(resume));
    await ns.waitForNode('lock-waiter', 'hold', 'Running');
    await resume('lock-waiter');
    const names = ['lock-holder', 'lock-waiter', 'suspended', 'failed'];
    await Promise.all(names.map((name) => ns.completed(name)));
    expect(await phasesOf(names)).toEqual(Array(4).fill('Succeeded'));
  });

  test("run each share's pods, also for a workflow that has copied another's bucket", async () => {
    const done = await Promise.all(namesFor('plain').map(async (name) => ns.completed(await submit(name, busybox))));
    const buckets = done.map(({ metadata }) => metadata.labels[labels.bucket]);
    expect(
      await Promise.all(done.map(async (each) => (await ns.pods(each))[0].metadata.labels[labels.bucket])),
    ).toEqual(buckets);

    const copy = await ns.completed(await submit(namesFor('copy')[0], busybox, { [labels.bucket]: buckets[2] }));
    expect([...done, copy].map(({ status }) => status.phase)).toEqual(Array(4).fill('Succeeded'));
  });

  test('serve a mutex by priority', () => expectTurns('mutex', { synchronization: { mutexes: [{ name: 'one' }] } }));

  test("serve a mutex in the database, and leave one another's claims there", async () => {
    const rows = () => psql('postgres', `select held from sync_state where name = 'mtx/${ns.name}/db' order by 1`);
    await expectTurns('database', { synchronization: { mutexes: [{ name: 'db', database: true }] } }, () =>
      eventually(async () => expect(await rows()).toEqual(['f', 'f', 't']), { intervalMs: 1000 }),
    );
  });

  test('have metrics that add up to those of one controller', async () => {
    const scrape = async () => (await controller.scrape()).map(seriesOf);
    const total = (all, series) => all.reduce((sum, each) => sum + (each[series] ?? 0), 0);
    const lock = `{lock_name="counted",namespace="${ns.name}",storage="configmap",type="mutex"}`;
    const succeeded = `total_count{namespace="${ns.name}",phase="Succeeded"}`;
    const before = total(await scrape(), succeeded);
    const expectTotals = (wanted) =>
      eventually(async () => {
        const all = await scrape();
        expect(Object.fromEntries(Object.keys(wanted).map((series) => [series, total(all, series)]))).toEqual(wanted);
      });

    const metrics = { prometheus: [{ name: 'ends', help: 'Help.', counter: { value: '1' } }] };
    await expectTurns('counted', { metrics, synchronization: { mutexes: [{ name: 'counted' }] } }, () =>
      expectTotals({
        is_leader: 1,
        workflow_share: expect.closeTo(1),
        'gauge{phase="Running"}': 1,
        'gauge{phase="Pending"}': 2,
        [`locks_held${lock}`]: 1,
        [`locks_pending${lock}`]: 2,
      }),
    );
    await expectTotals({ ends: count, [succeeded]: before + count, [`locks_taken_total${lock}`]: count });
  });

  test("estimate a duration from another's workflow", async () => {
    const metadata = { name: 'timed', labels: controller.labels };
    await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata, spec: pause('2') });
    const run = async (name) =>
      (await ns.completed(await submit(name, { workflowTemplateRef: { name: 'timed' } }))).status;
    const [first, second] = namesFor('timed');
    const { startedAt, finishedAt } = await run(first);
    expect((await run(second)).estimatedDuration).toBe((Date.parse(finishedAt) - Date.parse(startedAt)) / 1000);
  });

  test('start each slot of a schedule once, and count every result', async () => {
    const spec = {
      schedules: ['@every 2s'],
      successfulJobsHistoryLimit: 10,
      stopStrategy: { expression: 'cronworkflow.succeeded >= 5' },
      concurrencyPolicy: 'Forbid',
      workflowSpec: pause('0'),
    };
    await ns.apply({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'CronWorkflow',
      metadata: { name: 'five', labels: controller.labels },
      spec,
    });
    const { status } = await watchUntil(
      resources.cronWorkflows,
      { namespace: ns.name },
      ([cron]) => cron?.status?.phase === 'Stopped' && cron,
    );
    const { items } = await client.list(resources.workflows, {
      namespace: ns.name,
      labelSelector: labels.cronWorkflow,
    });
    expect([status.succeeded, items.length]).toEqual([5, 5]);
  });

  test('keep the latest workflows of all shares, and no more', async () => {
    await controller.configure({ retentionPolicy: { completed: 2 } });
    await watchUntil(resources.workflows, { namespace: ns.name }, (left) => left.length === 2);
    await controller.configure({ retentionPolicy: {} });
    const { items } = await client.list(resources.workflows, { namespace: ns.name });
    expect(items.map(({ metadata }) => metadata.labels[labels.cronWorkflow])).toEqual(['five', 'five']);
  });

  test("keep to the controller's parallelism while one of them leaves", async () => {
    await controller.configure({ parallelism: 1 });
    await expectTurns('limited', {}, async () => {
      await shutDownLast();
      await controller.untilShared(count - 1);
      // Both have taken up their workflows once this one, which comes last in every line, has been answered.
      for (const name of namesFor('last')) await waits(await submit(name, pause('0', { priority: -1 })));
    });
    await controller.configure({ parallelism: 0 });
  });

  test("sweep offloaded nodes that no workflow names, whichever's share it is in", async () => {
    const done = await Promise.all(namesFor('swept').map(async (name) => ns.completed(await submit(name, pause('0')))));
    const naming = { type: 'merge', body: { status: { offloadNodeStatusVersion: 'used' } } };
    for (const { metadata } of done) await client.patch(resources.workflows, metadata, naming);
    const rows = done.flatMap(({ metadata: { uid } }) =>
      ['used', 'earlier'].map((version) => `('default', '${ns.name}', '{}', '${uid}', '${version}', '2020-01-01')`),
    );
    const columns = 'clustername, namespace, nodes, uid, version, updatedat';
    await psql(database, `insert into argo_workflows (${columns}) values ${rows.join(', ')}`);
    const versions = () => psql(database, 'select version from argo_workflows');
    // It takes two sweeps, which are a minute apart.
    const waiting = { timeoutMs: 180_000, intervalMs: 2000 };
    await eventually(async () => expect(await versions()).toEqual(Array(count).fill('used')), waiting);
  });

  test('go on with their workflows when restrictions are turned on', async () => {
    const metadata = { name: 'approved', labels: controller.labels };
    await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'WorkflowTemplate', metadata, spec: pause() });
    const names = namesFor('sealed');
    await Promise.all(
      names.map(async (name) => runs(await submit(name, { workflowTemplateRef: { name: 'approved' } }))),
    );
    await controller.configure({ workflowRestrictions: { templateReferencing: 'Strict' } });
    await Promise.all(names.map((name) => ns.waitFor(name, (latest) => latest.metadata.annotations?.[sealKeys.seal])));
    await Promise.all(names.map(resume));
    await Promise.all(names.map((name) => ns.completed(name)));
    expect(await phasesOf(names)).toEqual(Array(count).fill('Succeeded'));
  });
});
