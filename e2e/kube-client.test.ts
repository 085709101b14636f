import { text } from 'node:stream/consumers';
import { bigNumber } from '@tiphys/core';
import {
  Discovery,
  isAlreadyExists,
  isConflict,
  isForbidden,
  isInvalid,
  isNotFound,
  isUnauthorized,
  listPages,
  metadataOf,
  resources,
  runAsReplica,
  silentLogger,
  systemClock,
  WatchCache,
  whenAborted,
} from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { allow, client, eventually, useSandbox, watchUntil } from './support/index.ts';

const sandbox = useSandbox('kube');
const namespace = sandbox.name;
const { configMaps } = resources;

const configMap = (name, data = {}, labels = {}) => ({ metadata: { namespace, name, labels }, data });
const failureOf = (call) => call.then(undefined, (error) => error);

describe('the client', () => {
  test('tells the failures of writes apart', async () => {
    const first = await client.create(configMaps, configMap('writes', { n: '1' }));
    await client.replace(configMaps, { ...first, data: { n: '2' } });

    expect(await failureOf(client.create(configMaps, configMap('writes')))).toSatisfy(isAlreadyExists);
    expect(await failureOf(client.replace(configMaps, first))).toSatisfy(isConflict);
    expect(await failureOf(client.create(configMaps, configMap('Not A Name')))).toSatisfy(isInvalid);
    expect(await failureOf(client.delete(configMaps, first.metadata, { preconditions: { uid: 'other' } }))).toSatisfy(
      isConflict,
    );

    await client.delete(configMaps, first.metadata, { preconditions: { uid: first.metadata.uid } });
    const missing = await failureOf(client.get(configMaps, first.metadata));
    expect(missing).toSatisfy(isNotFound);
    expect(missing).toMatchObject({ reason: 'NotFound', message: 'configmaps "writes" not found' });
  });

  test.for([
    { type: 'merge', body: { data: { b: '2' } } },
    { type: 'strategic', body: { data: { b: '2' } } },
    { type: 'json', body: [{ op: 'add', path: '/data/b', value: '2' }] },
    { type: 'apply', body: { apiVersion: 'v1', kind: 'ConfigMap', data: { b: '2' } }, force: true },
  ])('sends a $type patch', async (patch) => {
    const { metadata } = await client.create(configMaps, configMap(`patch-${patch.type}`, { a: '1', b: '1' }));
    const patched = await client.patch(configMaps, metadata, patch, { fieldManager: 'somebody' });
    expect(patched.data).toEqual({ a: '1', b: '2' });
    expect(patched.metadata.managedFields.map(({ manager }) => manager)).toContain('somebody');
  });

  test('changes nothing in a dry run, and refuses unknown fields when strict', async () => {
    const { metadata } = await client.create(configMaps, configMap('dry', { a: '1' }));
    await client.patch(configMaps, metadata, { type: 'merge', body: { data: { a: '2' } } }, { dryRun: true });
    await client.delete(configMaps, metadata, { dryRun: true });
    expect((await client.get(configMaps, metadata)).data).toEqual({ a: '1' });

    const misspelt = client.create(configMaps, { ...configMap('strict'), dato: {} }, { fieldValidation: 'Strict' });
    await expect(misspelt).rejects.toThrow('unknown field "dato"');
  });

  test('lists in pages, lists metadata alone, and deletes by selector', async () => {
    for (const n of [1, 2, 3, 4, 5])
      await client.create(configMaps, configMap(`page-${n}`, { n: 'x' }, { set: 'pages' }));
    const bystander = await client.create(configMaps, configMap('bystander'));
    const selection = { namespace, labelSelector: 'set=pages' };

    const pages = await Array.fromAsync(listPages(client, configMaps, { ...selection, limit: 2 }));
    expect(pages.length).toBeGreaterThanOrEqual(3);
    expect(pages.flatMap(({ items }) => items.map(({ kind, metadata }) => `${kind} ${metadata.name}`))).toEqual(
      [1, 2, 3, 4, 5].map((n) => `ConfigMap page-${n}`),
    );
    const slim = await client.list(metadataOf(configMaps), selection);
    expect(slim.items.map((item) => 'data' in item)).toEqual(Array(5).fill(false));

    await client.deleteCollection(configMaps, selection);
    expect((await client.list(metadataOf(configMaps), selection)).items).toEqual([]);
    expect(await client.get(configMaps, bystander.metadata)).toEqual(bystander);
  });

  test('keeps an integer above 2^53, and writes a subresource', async () => {
    const tasks = { a: { plugin: { id: { value: bigNumber('9007199254740993') } } } };
    const { metadata } = await client.create(resources.workflowTaskSets, {
      metadata: { namespace, name: 'big' },
      spec: { tasks },
    });
    const body = { status: { nodes: { a: { phase: 'Succeeded' } } } };
    const patched = await client.patch(
      resources.workflowTaskSets,
      metadata,
      { type: 'merge', body },
      { subresource: 'status' },
    );
    expect(JSON.stringify(patched.spec)).toContain('"value":9007199254740993');
    expect(patched.status).toEqual(body.status);
  });

  test("acts with a caller's token alone, though it shares the sockets of an administrator", async () => {
    const reader = client.withAuthorization(
      `Bearer ${await sandbox.account('reader', [allow('list', '', 'configmaps')])}`,
    );
    await eventually(async () => expect(await reader.list(configMaps, { namespace })).toHaveProperty('items'));
    expect(await failureOf(reader.list(resources.secrets, { namespace }))).toSatisfy(isForbidden);
    expect(await failureOf(client.withAuthorization('Bearer made-up').list(configMaps, { namespace }))).toSatisfy(
      isUnauthorized,
    );
    const anonymous = await failureOf(client.withAuthorization('').list(configMaps, { namespace }));
    expect([401, 403]).toContain(anonymous.code);
  });

  test('follows the log of a pod', async () => {
    const container = { name: 'main', image: 'busybox', command: ['sh', '-c', 'echo one; sleep 1; echo twö'] };
    const spec = { restartPolicy: 'Never', containers: [container] };
    const { metadata } = await client.create(resources.pods, { metadata: { namespace, name: 'talker' }, spec });
    const selection = { namespace, fieldSelector: 'metadata.name=talker' };
    await watchUntil(resources.pods, selection, ([pod]) => pod.status.phase !== 'Pending');
    expect(await text(await client.podLogs(metadata, { follow: true }))).toBe('one\ntwö\n');
  });
});

describe('discovery', () => {
  const discovery = new Discovery(client);

  test.for([
    ['po', 'v1', 'pods', true],
    ['Pod', 'v1', 'pods', true],
    ['ns', 'v1', 'namespaces', false],
    ['deployments.apps', 'apps/v1', 'deployments', true],
    ['deployment.v1.apps', 'apps/v1', 'deployments', true],
    ['cwft', 'argoproj.io/v1alpha1', 'clusterworkflowtemplates', false],
  ])('takes %s as kubectl does', async ([name, apiVersion, plural, namespaced]) => {
    expect(await discovery.byName(name)).toMatchObject({ apiVersion, plural, namespaced });
  });

  test('finds nothing for what is not served', async () => {
    expect(await discovery.byName('pods.apps')).toBeUndefined();
    expect(await discovery.byKind('v1', 'Nothing')).toBeUndefined();
    expect(await discovery.byKind('nowhere.example/v1', 'Pod')).toBeUndefined();
  });

  test('agrees with the table of resources', async () => {
    for (const known of Object.values(resources)) {
      expect(await discovery.byKind(known.apiVersion, known.kind)).toMatchObject(known);
    }
  });
});

test('a cache follows objects into and out of its selection', async ({ onTestFinished }) => {
  const { metadata } = await client.create(configMaps, configMap('cached', { n: '1' }, { set: 'cache' }));
  const selection = { namespace, labelSelector: 'set=cache' };
  const cache = new WatchCache({
    client,
    resource: configMaps,
    ...selection,
    clock: systemClock,
    logger: silentLogger,
  });
  const seen = [];
  cache.onChange(({ type, object, old }) => seen.push([type, old?.data.n, object.data.n]));
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  void cache.run(stop.signal);
  await cache.synced;

  await client.patch(configMaps, metadata, { type: 'merge', body: { data: { n: '2' } } });
  await client.patch(configMaps, metadata, { type: 'merge', body: { metadata: { labels: null } } });
  await eventually(() => expect(seen).toHaveLength(3));
  expect(seen).toEqual([
    ['added', undefined, '1'],
    ['modified', '1', '2'],
    ['deleted', '2', '2'],
  ]);
});

test('an exclusive replica that stops hands over without waiting for its lease to expire', async () => {
  const lease = { namespace, name: 'election' };
  const timing = { leaseDurationMs: 3_600_000, renewDeadlineMs: 120_000, retryPeriodMs: 200 };
  const history = [];
  const candidates = ['a', 'b', 'c'].map((identity) => {
    const stop = new AbortController();
    const options = { client, clock: systemClock, logger: silentLogger, lease, identity, isExclusive: true, ...timing };
    return runAsReplica(options, stop.signal, async (_, leading) => {
      history.push('leads');
      setTimeout(() => stop.abort(), 500);
      await whenAborted(leading);
      history.push('ends');
    });
  });

  expect(await Promise.all(candidates)).toEqual(['stopped', 'stopped', 'stopped']);
  expect(history).toEqual(['leads', 'ends', 'leads', 'ends', 'leads', 'ends']);
  expect((await client.get(resources.leases, lease)).spec).toMatchObject({ holderIdentity: '', leaseTransitions: 2 });
});
