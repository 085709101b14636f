import { afterAll, beforeAll, expect, test } from 'vitest';
import { startController } from '../support/controller.ts';
import { allow, apiUserRights, eventually, findNode, installedApi, useSandbox } from '../support/index.ts';
import { installed, pause, psql } from './support.ts';

const ns = useSandbox('sync');
let api;
let second;

beforeAll(async () => {
  const onConfigMaps = ['get', 'create', 'update'].map((verb) => allow(verb, '', 'configmaps'));
  api = installedApi.as(await ns.account('user', [...(await apiUserRights()), ...onConfigMaps]));
  second = await startController(ns, {
    config: { synchronization: { ...installed.synchronization, controllerName: ns.name } },
  });
});
afterAll(() => second?.stop());

const submit = (name, synchronization, own) =>
  ns.submit({ metadata: { name, labels: own }, spec: pause(undefined, { synchronization }) });
const holds = (name) => ns.waitForNode(name, 'WF', 'Running');
const resume = (name) => ns.kubectl(['label', 'workflow', name, 'workflows.argoproj.io/resume=true']);
const rowsOf = (lock) => psql('postgres', `select workflowkey, held from sync_state where name = '${lock}' order by 1`);
const everySecond = { intervalMs: 1000 };

test.for([
  ['gRPC', '--type=database'],
  ['HTTP/1', '--type=database'],
  ['gRPC', '--type=configmap --cm-name=grpc'],
  ['HTTP/1', '--type=configmap --cm-name=rest'],
])('the stock CLI manages a limit over %s with %s', async ([transport, flags]) => {
  const key = transport === 'gRPC' ? 'one' : 'two';
  const sync = (verb, ...args) => api.argo(ns.name, transport)(['sync', verb, key, ...flags.split(' '), ...args]);
  await sync('create', '--limit=2');
  await expect(sync('create', '--limit=3')).rejects.toThrow('already exists');
  await sync('update', '--limit=5');
  expect(await sync('get')).toMatch(/Limit: +5/);
  await sync('delete');
  await expect(sync('get')).rejects.toThrow('not found');
});

test("limits in the database are closed outside the caller's namespace", async () => {
  expect((await api.call('POST /api/v1/sync/argo', { body: { type: 1, key: 'k', limit: 1 } })).status).toBe(403);
  for (const verb of ['GET', 'DELETE']) expect((await api.call(`${verb} /api/v1/sync/argo/k?type=1`)).status).toBe(403);
});

test('two controllers share a mutex, and a crash does not release it', async () => {
  const mutex = { mutexes: [{ name: 'shared', database: true }] };
  const rows = () => rowsOf(`mtx/${ns.name}/shared`);
  const holder = await holds(await submit('holder', mutex, second.labels));
  expect(holder.status.synchronization.mutex.holding).toEqual([
    { mutex: `${ns.name}/Database/shared`, holder: `${ns.name}/holder` },
  ]);

  await submit('waiter', mutex);
  await second.crash();
  // Once this has passed, the restarted controller has settled its claims.
  await holds(await submit('probe', { mutexes: [{ name: 'other', database: true }] }, second.labels));
  await eventually(
    async () => expect(await rows()).toEqual([`${ns.name}/holder|t`, `${ns.name}/waiter|f`]),
    everySecond,
  );

  await resume('holder');
  await holds('waiter');
  await ns.kubectl(['delete', 'workflow', 'waiter']);
  await eventually(async () => expect(await rows()).toEqual([]), everySecond);
});

test('steps take turns at a semaphore together with a local mutex, and a raised limit counts', async () => {
  await api.json(`POST /api/v1/sync/${ns.name}`, { type: 1, key: 'steps', limit: 1 });
  const synchronization = {
    semaphores: [{ database: { key: 'steps' } }],
    mutexes: [{ name: 'own-{{inputs.parameters.n}}' }],
  };
  const each = {
    name: 'each',
    template: 'hold',
    arguments: { parameters: [{ name: 'n', value: '{{item}}' }] },
    withItems: [0, 1],
  };
  const hold = { name: 'hold', inputs: { parameters: [{ name: 'n' }] }, suspend: {}, synchronization };
  const workflow = await ns.submit({
    spec: { entrypoint: 'main', templates: [{ name: 'main', steps: [[each]] }, hold] },
  });
  const phases = (latest) => ['each(0:0)', 'each(1:1)'].map((step) => findNode(latest, step)?.phase);
  expect(phases(await ns.waitFor(workflow, (latest) => phases(latest).includes('Running')))).toContain('Pending');

  await api.json(`PUT /api/v1/sync/${ns.name}/steps`, { type: 1, limit: 2 });
  await ns.waitFor(workflow, (latest) => phases(latest).every((phase) => phase === 'Running'));
  await resume(workflow.metadata.name);
  expect((await ns.completed(workflow)).status.phase).toBe('Succeeded');
});

test.for([
  ['unlimited', { semaphores: [{ database: { key: 'absent' } }] }, 'the semaphore has no limit'],
  ['long', { mutexes: [{ name: 'x'.repeat(300), database: true }] }, 'must be short'],
])('the lock of workflow "%s" fails it with the cause', async ([name, synchronization, cause]) => {
  const { status } = await ns.completed(await submit(name, synchronization));
  expect([status.phase, status.message]).toEqual(['Error', expect.stringContaining(cause)]);
});
