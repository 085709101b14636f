import { gzipSync } from 'node:zlib';
import { labels } from '@tiphys/core';
import { linesOf, resources } from '@tiphys/kube';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { apiUserRights, client, eventually, startOwnServer, useSandbox } from '../support/index.ts';
import { unchecked } from '../support/unchecked.ts';

// No controller serves this server's instance, so each test decides what state its workflows are in.
const ns = useSandbox('rest');
const workflows = `/api/v1/workflows/${ns.name}`;
const spec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
let server, api;

beforeAll(async () => {
  server = await startOwnServer(ns.name, ['--answer-timeout=2s']);
  api = server.api.as(await ns.account('user', await apiUserRights()));
});
afterAll(() => server[Symbol.asyncDispose]());

function store(name, group, more = {}) {
  const metadata = { namespace: ns.name, name, labels: { group, [labels.instanceId]: server.instanceId } };
  return client.create(resources.workflows, { spec, ...more, metadata: { ...metadata, ...more.metadata } });
}
const namesIn = ({ items }) => (items ?? []).map((item) => item.metadata.name);
const day = (number) => `2026-01-0${number}T00:00:00Z`;

describe('lists', () => {
  const list = (query) => api.json(`GET ${workflows}?listOptions.labelSelector=group=listed&${query}`);

  beforeAll(async () => {
    for (const number of [1, 2, 3, 4, 5, 6]) {
      await store(`done-${number}`, 'listed', { status: { startedAt: day(number), finishedAt: day(number) } });
    }
    await store('running', 'listed', { status: { startedAt: day(1) } });
    await store('theirs', 'listed', { metadata: { labels: { group: 'listed', [labels.instanceId]: 'other' } } });
  });

  test('put the unfinished first, and leave out other instances', async () => {
    expect(namesIn(await list(''))).toEqual(['running', 'done-6', 'done-5', 'done-4', 'done-3', 'done-2', 'done-1']);
    expect((await api.call(`GET ${workflows}/theirs`)).json.message).toContain(
      'not managed by the current Argo Server',
    );
  });

  test.each([2, 5, 7])('in pages of %i give each workflow once', async (limit) => {
    const names = [];
    for (let next = ''; next !== undefined;) {
      const page = await list(`listOptions.limit=${limit}&listOptions.continue=${next}`);
      names.push(...namesIn(page));
      expect(page.items).toHaveLength(Math.min(limit, 7 - Number(next)));
      expect(page.metadata.remainingItemCount ?? 0).toBe(7 - names.length);
      next = page.metadata.continue;
    }
    expect(names.sort()).toEqual(namesIn(await list('')).sort());
  });

  test.each([
    [`finishedBefore=${day(2)}`, ['done-2', 'done-1']],
    [`listOptions.fieldSelector=spec.startedAt>${day(5)}&listOptions.limit=9`, ['done-6', 'done-5']],
    ['listOptions.fieldSelector=metadata.name=unn&nameFilter=Contains', ['running']],
    ['listOptions.fieldSelector=metadata.name=done-3', ['done-3']],
    ['createdAfter=2999-01-01T00:00:00Z', []],
  ])('filter by %s', async (query, names) => {
    expect(namesIn(await list(query))).toEqual(names);
  });

  test('hold only the fields asked for, in the same order', async () => {
    const { items } = await list('fields=items.metadata.name');
    expect(items.slice(0, 2)).toEqual([
      { metadata: { name: 'running' }, spec: {} },
      { metadata: { name: 'done-6' }, spec: {} },
    ]);
  });
});

test('get and watch expand compressed nodes, and bad ones spoil nothing else', async () => {
  const nodes = { packed: { id: 'packed', name: 'packed', type: 'Pod' } };
  await store('packed', 'packed', { status: { compressedNodes: gzipSync(JSON.stringify(nodes)).toString('base64') } });
  await store('spoilt', 'packed', { status: { compressedNodes: 'AAAA', phase: 'Error' } });
  const spoilt = {
    spec: { templates: 'none', podResources: { limits: { memory: '2GB' } } },
    status: { finishedAt: { toString: 1 } },
  };
  await ns.kubectl(['patch', 'workflow', 'spoilt', '--type=merge', `--patch=${JSON.stringify(spoilt)}`, ...unchecked]);
  const events = await api.stream(`GET /api/v1/workflow-events/${ns.name}?listOptions.labelSelector=group=packed`);

  expect((await api.json(`GET ${workflows}/packed?fields=status`)).status).toEqual({ nodes });
  expect((await events.next()).value.result.object.status).toEqual({ nodes });
  expect((await events.next()).value.result.object.status.phase).toBe('Error');
  await events.return();
  for (const transport of ['gRPC', 'HTTP/1']) {
    expect(await api.argo(ns.name, transport)(['list', '-l', 'group=packed'])).toMatch(
      /packed.*spoilt|spoilt.*packed/s,
    );
  }
});

test("a watch goes on from a list's version, as server-sent events with the fields asked for", async () => {
  await store('before', 'watched');
  const selector = 'listOptions.labelSelector=group=watched';
  const { resourceVersion } = (await api.json(`GET ${workflows}?${selector}`)).metadata;
  const query = `${selector}&listOptions.resourceVersion=${resourceVersion}&fields=result.type,result.object.metadata.name`;
  const headers = { Accept: 'text/event-stream' };
  const response = await api.open(`GET /api/v1/workflow-events/${ns.name}?${query}`, { headers });
  await client.delete(resources.workflows, (await store('after', 'watched')).metadata);

  const seen = [];
  for await (const line of linesOf(response))
    if (line.startsWith('data: ') && seen.push(JSON.parse(line.slice(6))) === 2) break;
  const object = { metadata: { name: 'after' }, spec: {} };
  expect(seen).toEqual([{ result: { type: 'ADDED', object } }, { result: { type: 'DELETED', object } }]);
});

test('a watch that cannot open gets an HTTP status', async () => {
  const reply = await api.call(`GET /api/v1/workflow-events/${ns.name}?listOptions.labelSelector=(`);
  expect([reply.status, reply.json.code]).toEqual([400, 3]);
});

test('events are streamed', async () => {
  const events = await api.stream(
    `GET /api/v1/stream/events/${ns.name}?listOptions.fieldSelector=involvedObject.name=noted`,
  );
  const involvedObject = { namespace: ns.name, name: 'noted' };
  await client.create(resources.events, { metadata: involvedObject, involvedObject, message: 'hello' });
  expect((await events.next()).value.result).toMatchObject({ involvedObject, message: 'hello' });
  await events.return();
});

test('what is created names its creator and its instance, and a dry run stores nothing', async () => {
  const workflow = { metadata: { name: 'made', labels: { [labels.creator]: 'root' } }, spec };
  const uidAfter = async (options) => (await api.json(`POST ${workflows}`, { workflow, ...options })).metadata.uid;
  expect(await uidAfter({ createOptions: { dryRun: ['All'] } })).toBeUndefined();
  expect(await uidAfter({ serverDryRun: true })).toEqual(expect.any(String));
  expect((await api.json(`POST ${workflows}`, { workflow })).metadata.labels).toEqual({
    [labels.creator]: `system-serviceaccount-${ns.name}-user`,
    [labels.instanceId]: server.instanceId,
  });
  expect((await api.call(`POST ${workflows}`, { body: { workflow } })).json.code).toBe(6);
  expect((await api.call(`GET ${workflows}/made?uid=another`)).status).toBe(404);
});

test('with no controller, a request is stored and the caller is told so', async () => {
  const { status } = await store('unattended', 'asked', { status: { phase: 'Failed' } });
  const body = { parameters: ['a=b'] };
  const first = await api.call(`PUT ${workflows}/unattended/retry`, { body });
  const second = await api.call(`PUT ${workflows}/unattended/retry`, { body });
  const stored = await ns.get('unattended');

  expect([first.status, first.json.message]).toEqual([504, expect.stringContaining('stored and pending')]);
  expect([second.status, second.json.message]).toEqual([409, expect.stringContaining('retry request pending')]);
  expect(stored.metadata.labels).toMatchObject({
    'workflows.argoproj.io/retry': 'true',
    [labels.actor]: `system-serviceaccount-${ns.name}-user`,
    [labels.action]: 'Retry',
  });
  expect(JSON.parse(stored.metadata.annotations['workflows.argoproj.io/retry-options'])).toMatchObject(body);
  expect([stored.spec, stored.status]).toEqual([spec, status]);
});

test('only a forced deletion clears finalizers', async () => {
  await store('held', 'deleted', { metadata: { finalizers: ['example.com/hold'] } });
  await api.json(`DELETE ${workflows}/held?force=true&deleteOptions.dryRun=All`);
  await api.json(`DELETE ${workflows}/held`);
  expect((await api.call(`GET ${workflows}/held`)).status).toBe(200);
  await api.argo(ns.name)(['delete', 'held', '--force']);
  expect((await api.call(`GET ${workflows}/held`)).status).toBe(404);
});

test('a CronWorkflow is submitted with every option', async () => {
  const cron = { schedules: ['0 0 1 1 *'], workflowSpec: spec, workflowMetadata: { labels: { from: 'cron' } } };
  const metadata = { name: 'yearly', labels: { [labels.instanceId]: server.instanceId } };
  await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'CronWorkflow', metadata, spec: cron });
  const submitOptions = {
    name: 'by-hand',
    parameters: ['a=1'],
    labels: 'x=1,y=2',
    annotations: 'z=a=b',
    serviceAccount: 'other',
    podPriorityClassName: 'high',
    priority: 0,
    serverDryRun: true,
  };
  expect(
    await api.json(`POST ${workflows}/submit`, { resourceKind: 'cronwf', resourceName: 'yearly', submitOptions }),
  ).toMatchObject({
    metadata: {
      name: 'by-hand',
      labels: { from: 'cron', x: '1', y: '2', [labels.cronWorkflow]: 'yearly' },
      annotations: { z: 'a=b' },
      ownerReferences: [{ kind: 'CronWorkflow', name: 'yearly' }],
    },
    spec: {
      arguments: { parameters: [{ name: 'a', value: '1' }] },
      serviceAccountName: 'other',
      podPriorityClassName: 'high',
      priority: 0,
    },
  });
  expect((await api.call(`GET ${workflows}/by-hand`)).status).toBe(404);
});

test('info follows the ConfigMap', async () => {
  const body = { data: { navColor: 'teal', links: '[{name: Logs, scope: pod, url: "https://logs.example"}]' } };
  await client.patch(resources.configMaps, { namespace: ns.name, name: server.instanceId }, { type: 'merge', body });
  await eventually(async () =>
    expect(await api.json('GET /api/v1/info')).toMatchObject({ navColor: 'teal', links: [{ name: 'Logs' }] }),
  );
});

test('the OpenAPI document lists what is served', async () => {
  const { paths } = await api.json('GET /openapi.json');
  expect(paths['/api/v1/workflows/{namespace}/{name}/retry'].put.operationId).toBe('RetryWorkflow');
});
