import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { seriesOf } from './observe/support.ts';
import { startController } from './support/controller.ts';
import {
  agentRights,
  allow,
  allVerbs,
  apiUserRights,
  client,
  controllerPods,
  eventually,
  installedApi,
  systemNamespace,
  useSandbox,
  watchUntil,
} from './support/index.ts';

// A backfill creates its workflows through a resource step.
const ns = useSandbox('cron', { rights: [...agentRights, allow(allVerbs, 'argoproj.io', 'workflows')] });

const lasting = (duration) => ({ entrypoint: 'main', templates: [{ name: 'main', suspend: { duration } }] });
const cronOf = (name, spec, metadata = {}) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'CronWorkflow',
  metadata: { name, namespace: ns.name, ...metadata },
  spec: { schedules: ['@every 2s'], workflowSpec: lasting('0'), ...spec },
});
const untilCron = (name, check) =>
  watchUntil(
    resources.cronWorkflows,
    { namespace: ns.name, fieldSelector: `metadata.name=${name}` },
    ([cron]) => cron?.status && check(cron.status) && cron,
  );
const untilChildren = (name, check) =>
  watchUntil(
    resources.workflows,
    { namespace: ns.name, labelSelector: `${labels.cronWorkflow}=${name}` },
    (children) => check(children) && children,
  );
const remove = (name) => client.delete(resources.cronWorkflows, { namespace: ns.name, name });

test('a CronWorkflow runs until its stop strategy holds, and keeps a history', async () => {
  const stopStrategy = { expression: 'cronworkflow.succeeded >= 3' };
  await ns.apply(
    cronOf('thrice', {
      stopStrategy,
      concurrencyPolicy: 'Forbid',
      successfulJobsHistoryLimit: 1,
      workflowMetadata: { labels: { team: 'data' } },
    }),
  );
  const { status } = await untilCron('thrice', ({ phase }) => phase === 'Stopped');
  expect(status).toMatchObject({ succeeded: 3, failed: 0, active: [] });

  const [{ metadata }] = await untilChildren('thrice', (children) => children.length === 1);
  expect(metadata).toMatchObject({
    name: `thrice-${Date.parse(status.lastScheduledTime) / 1000}`,
    labels: { team: 'data' },
    annotations: { 'workflows.argoproj.io/scheduled-time': status.lastScheduledTime },
  });
});

test('Replace terminates the workflow of the slot before', async () => {
  await ns.apply(cronOf('replacing', { concurrencyPolicy: 'Replace', workflowSpec: lasting('1h') }));
  const children = await untilChildren('replacing', (all) => all.some(({ status }) => status?.phase === 'Failed'));
  await remove('replacing');
  expect(children.find(({ status }) => status?.phase === 'Failed').status.message).toBe(
    "Stopped with strategy 'Terminate'",
  );
});

test('an invalid schedule is reported on its own object, and runs once it is mended', async () => {
  await ns.apply(cronOf('typo', { schedules: ['* * * *'] }));
  const { status } = await untilCron('typo', ({ conditions }) => conditions?.length);
  expect(status.conditions).toEqual([
    { type: 'SpecError', status: 'True', message: expect.stringContaining('expected exactly 5 fields') },
  ]);

  await ns.kubectl(['patch', 'cwf', 'typo', '--type=merge', '-p', '{"spec": {"schedules": ["@every 2s"]}}']);
  const { conditions } = (await untilCron('typo', ({ succeeded }) => succeeded > 0)).status;
  // A busy machine can miss slots that come this often.
  expect(conditions.filter(({ type }) => type !== 'MissedSchedule')).toEqual([]);
  await remove('typo');
});

describe('while no controller sees it', () => {
  const patch = (name, body, fieldManager) =>
    client.patch(resources.cronWorkflows, { namespace: ns.name, name }, { type: 'merge', body }, { fieldManager });
  const giveTo = (name, instance) => patch(name, { metadata: { labels: { [labels.instanceId]: instance } } }, 'outage');
  const slotOf = ({ metadata }) => Date.parse(metadata.annotations['workflows.argoproj.io/scheduled-time']);
  const kept = { startingDeadlineSeconds: 600, successfulJobsHistoryLimit: 1000 };

  test('catchup starts every missed slot, one after another', async () => {
    await ns.apply(cronOf('catching', { ...kept, catchup: true, concurrencyPolicy: 'Forbid' }));
    await untilCron('catching', ({ lastScheduledTime }) => lastScheduledTime);
    await giveTo('catching', 'nobody');
    await sleep(7000);
    const backAt = Date.now();
    await giveTo('catching', null);
    const children = await untilChildren('catching', (all) => all.some((child) => slotOf(child) > backAt));
    await remove('catching');
    const slots = children.map(slotOf).toSorted((a, b) => a - b);
    expect(slots).toEqual(slots.map((_, index) => slots[0] + 2000 * index));
  });

  test('missed slots get a condition, an Event and a metric', async () => {
    await ns.apply(cronOf('missing', { ...kept, schedules: ['@every 1s'] }));
    await untilCron('missing', ({ lastScheduledTime }) => lastScheduledTime);
    await giveTo('missing', 'nobody');
    await sleep(3000);
    await giveTo('missing', null);
    const isMissed = ({ type }) => type === 'MissedSchedule';
    const { metadata, status } = await untilCron('missing', ({ conditions }) => conditions.some(isMissed));
    await remove('missing');
    expect(status.conditions.find(isMissed).message).toMatch(/^\d+ slots?, .* started no workflow/);

    const fieldSelector = `involvedObject.uid=${metadata.uid},involvedObject.kind=CronWorkflow,reason=MissedSchedule`;
    await watchUntil(resources.events, { namespace: ns.name, fieldSelector }, ([event]) => event?.type === 'Warning');
    const installed = (await controllerPods()).filter((pod) => pod.metadata.labels?.app === 'workflow-controller');
    const scrapes = installed.map(async ({ metadata: { name } }) =>
      text(
        await client.stream({ path: `/api/v1/namespaces/${systemNamespace}/pods/https:${name}:9090/proxy/metrics` }),
      ),
    );
    const series = seriesOf((await Promise.all(scrapes)).join(''));
    expect(series[`cronworkflows_missed_total{name="missing",namespace="${ns.name}"}`]).toBeGreaterThan(0);
  });

  test.for([
    { name: 'edited', before: { schedules: ['@yearly'] }, edit: { schedules: ['@every 4s'] } },
    { name: 'resumed', before: { schedules: ['@every 4s'], suspend: true }, edit: { suspend: false } },
  ])('a schedule that is $name goes on from the first slot after the edit', async ({ name, before, edit }) => {
    await ns.apply(cronOf(name, { ...kept, ...before }));
    const { metadata: created } = await untilCron(name, ({ phase }) => phase === 'Active');
    await giveTo(name, 'nobody');
    await sleep(Date.parse(created.creationTimestamp) + 5000 - Date.now());
    const { managedFields } = (await patch(name, { spec: edit }, 'editor')).metadata;
    const editedAt = Date.parse(managedFields.find(({ manager }) => manager === 'editor').time);
    const first = editedAt + 4000 - ((editedAt - Date.parse(created.creationTimestamp)) % 4000);
    await sleep(first - Date.now());
    await giveTo(name, null);
    const { status } = await untilCron(name, ({ lastScheduledTime }) => lastScheduledTime);
    const children = await untilChildren(name, (all) => all.length > 0);
    await remove(name);
    // On a busy machine a later slot overtakes it, and it is reported as missed.
    const missed = status.conditions.map(({ message }) => Date.parse(/\S+Z/.exec(message)[0]));
    expect(Math.min(...children.map(slotOf), ...missed)).toBe(first);
  });
});

describe('across crashes of the controller', () => {
  let controller;
  beforeAll(async () => {
    controller = await startController(ns);
  });
  afterAll(() => controller?.stop());

  test('each slot starts one workflow, which is counted once', async () => {
    const spec = { startingDeadlineSeconds: 600, successfulJobsHistoryLimit: 1000 };
    await ns.apply(cronOf('steady', spec, { labels: controller.labels }));
    const before = await untilCron('steady', ({ succeeded }) => succeeded >= 1);
    await controller.crash();
    await untilCron('steady', ({ succeeded }) => succeeded >= before.status.succeeded + 3);
    await ns.kubectl(['patch', 'cwf', 'steady', '--type=merge', '-p', '{"spec": {"suspend": true}}']);

    const count = async () => {
      const { status } = await client.get(resources.cronWorkflows, { namespace: ns.name, name: 'steady' });
      const children = await untilChildren('steady', () => true);
      return { uncounted: children.length - status.succeeded, active: status.active };
    };
    await eventually(async () => expect(await count()).toEqual({ uncounted: 0, active: [] }), { timeoutMs: 60_000 });
  });
});

test.each(['gRPC', 'HTTP/1'])("the stock CLI's cron commands work over %s", async (transport) => {
  const name = `cli-${transport.slice(0, 4).toLowerCase()}`;
  const argo = installedApi.as(await ns.account(name, await apiUserRights())).argo(ns.name, transport);
  const file = (schedule) => ({
    input: JSON.stringify(cronOf(name, { schedules: [schedule], timezone: 'Europe/Athens' })),
  });
  const stored = async () => JSON.parse(await argo(['cron', 'get', name, '-o', 'json']));

  expect(await argo(['cron', 'lint', '-'], file('0 0 1 1 *'))).toContain('no linting errors');
  expect((await argo.attempt(['cron', 'create', '-'], file('0 0 32 1 *'))).stderr).toContain(
    'not a valid day of the month',
  );
  await argo(['cron', 'create', '-'], file('0 0 1 1 *'));
  await untilCron(name, ({ phase }) => phase === 'Active');
  await argo(['cron', 'update', '-'], file('0 0 2 1 *'));
  expect(await stored()).toMatchObject({ spec: { schedules: ['0 0 2 1 *'] }, status: { phase: 'Active' } });

  await argo(['cron', 'suspend', name]);
  expect(await argo(['cron', 'list'])).toMatch(new RegExp(String.raw`${name}.*0 0 2 1 \*.*Europe/Athens\s+true`));
  await argo(['cron', 'resume', name]);
  expect((await stored()).spec.suspend).toBeFalsy();
  await argo(['cron', 'delete', name]);
  expect((await argo.attempt(['cron', 'get', name])).stderr).toContain('not found');
});

test("the stock CLI's backfill runs a workflow for each past slot", async () => {
  const argo = installedApi.as(await ns.account('backfiller', await apiUserRights())).argo(ns.name);
  await ns.apply(cronOf('daily', { schedules: ['0 12 * * *'], suspend: true }));
  const period = ['--start', 'Mon, 01 Jan 2024 00:00:00 UTC', '--end', 'Wed, 03 Jan 2024 00:00:00 UTC'];
  await argo(['cron', 'backfill', 'daily', '--name', 'refill', ...period]);

  const selection = { namespace: ns.name, labelSelector: 'workflows.argoproj.io/backfill=daily' };
  const { status } = await watchUntil(
    resources.workflows,
    selection,
    ([parent]) => parent?.status?.finishedAt && parent,
  );
  expect(status.phase).toBe('Succeeded');
  const children = await untilChildren('daily', () => true);
  expect(children.map(({ spec }) => spec.arguments.parameters[0].value.slice(0, 10)).toSorted()).toEqual([
    '2024-01-01',
    '2024-01-02',
  ]);
});
