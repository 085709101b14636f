import { randomBytes } from 'node:crypto';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  allow,
  apiUserRights,
  client,
  eventually,
  installedApi,
  nodeOf,
  readCase,
  useSandbox,
} from '../support/index.ts';
import { gone, isArchived, pause } from './support.ts';

const ns = useSandbox('archive');
const elsewhere = useSandbox('unarchived');
const records = '/api/v1/archived-workflows';
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

/** Waits until the workflow is in the archive, and then takes it out of the cluster. */
async function retire(workflow) {
  const archived = await ns.waitFor(workflow, isArchived);
  await client.delete(resources.workflows, archived.metadata);
  return archived;
}

const submitPause = (name, own) => ns.submit({ metadata: { name, labels: own }, spec: pause('0') });
const namesOf = ({ items }) => (items ?? []).map(({ metadata }) => metadata.name);

test.for(['gRPC', 'HTTP/1'])('the stock CLI lists, gets, resubmits and deletes over %s', async (transport) => {
  const argo = api.argo(ns.name, transport);
  const suite = transport === 'gRPC' ? 'grpc' : 'rest';
  const [first] = await Promise.all([1, 2].map((number) => submitPause(`${suite}-${number}`, { suite }).then(retire)));
  const { uid, name } = first.metadata;

  const listed = await argo(['archive', 'list', '-l', `suite=${suite}`, '--chunk-size=1', '-o', 'name']);
  expect(listed.trim().split('\n').sort()).toEqual([`${suite}-1`, `${suite}-2`]);
  expect(JSON.parse(await argo(['archive', 'get', uid, '-o', 'json'])).status.nodes).toEqual(first.status.nodes);
  expect(await argo(['get', name])).toMatch(/Status: +Succeeded/);

  const again = JSON.parse(await argo(['archive', 'resubmit', uid, '-o', 'json']));
  expect((await ns.waitFor(again, isArchived)).status.phase).toBe('Succeeded');
  await argo(['archive', 'delete', uid]);
  await expect(argo(['archive', 'get', uid])).rejects.toThrow('not found');
});

test('the stock CLI lists labels, which takes a right across the cluster', async () => {
  await submitPause('labelled', { [ns.name]: 'seen' }).then(retire);
  await expect(api.argo(ns.name)(['archive', 'list-label-keys'])).rejects.toThrow('across the cluster');
  expect((await api.json(`GET ${records}-label-keys?namespace=${ns.name}`)).items).toContain(ns.name);

  const token = await ns.kubectl(['create', 'token', 'developer', '--namespace=argo']);
  const argo = installedApi.as(token.trim()).argo(ns.name);
  expect(await argo(['archive', 'list-label-keys'])).toContain(ns.name);
  expect(await argo(['archive', 'list-label-values', '-l', ns.name])).toBe('seen\n');
});

test('retry-archived-twice-stored', async () => {
  const first = await ns.submit(readCase('retry-archived-twice-stored')).then(retire);
  const { name, uid } = first.metadata;
  expect(first.status.phase).toBe('Failed');
  await ns.waitForPods(first, (pods) => pods.length === 0);
  await api.argo(ns.name)(['archive', 'retry', uid]);
  const second = await retire(name);

  expect(second.metadata.uid).not.toBe(uid);
  expect(nodeOf(second, 'load').startedAt).toBe(nodeOf(first, 'load').startedAt);
  expect(nodeOf(second, 'check').phase).toBe('Failed');
  expect(nodeOf(second, 'check').startedAt).not.toBe(nodeOf(first, 'check').startedAt);
  expect(namesOf(await api.json(`GET ${records}?namespace=${ns.name}&namePrefix=${name}`))).toEqual([name, name]);
  expect(await api.json(`GET /api/v1/workflows/${ns.name}/${name}`)).toMatchObject({
    metadata: { uid: second.metadata.uid },
    status: { phase: 'Failed' },
  });
});

test('a workflow that is deleted as it completes is archived, however it is deleted', async () => {
  const route = (name) => `DELETE /api/v1/workflows/${ns.name}/${name}`;
  const ways = {
    background: ({ metadata }) => client.delete(resources.workflows, metadata),
    foreground: ({ metadata }) => client.delete(resources.workflows, metadata, { propagationPolicy: 'Foreground' }),
    forced: ({ metadata }) => api.json(`${route(metadata.name)}?force=true`),
    // The name is free when the server answers.
    replaced: ({ metadata }) =>
      api.json(route(metadata.name)).then(() => ns.run({ metadata: { name: metadata.name }, spec: pause('0') })),
  };
  const names = Object.keys(ways).flatMap((way) => [1, 2, 3, 4, 5].map((number) => `${way}-${number}`));
  await Promise.all(
    names.map(async (name) => {
      const done = await ns.run({ metadata: { name, labels: { suite: 'hasty' } }, spec: pause('2') });
      await ways[name.split('-')[0]](done);
      if (!name.startsWith('replaced')) await gone(ns, name);
    }),
  );
  const list = `GET ${records}?namespace=${ns.name}&listOptions.labelSelector=suite=hasty`;
  await eventually(async () => expect(namesOf(await api.json(list)).sort()).toEqual(names.sort()));
});

test('a retry leaves the failed run in the archive, with its log', async () => {
  const argo = api.argo(ns.name);
  const script = 'echo code {{workflow.parameters.code}}; exit {{workflow.parameters.code}}';
  const main = { name: 'main', container: { image: 'busybox', command: ['sh', '-c', script] } };
  const spec = {
    entrypoint: 'main',
    archiveLogs: true,
    arguments: { parameters: [{ name: 'code', value: '1' }] },
    templates: [main],
  };
  const failed = await ns.run({ metadata: { name: 'twice', labels: { suite: 'twice' } }, spec });
  await api.json(`PUT /api/v1/workflows/${ns.name}/twice/retry`, { parameters: ['code=0'] });
  const { uid } = (await ns.waitFor('twice', (latest) => latest.status.phase === 'Succeeded' && isArchived(latest)))
    .metadata;
  const listed = async (...command) =>
    JSON.parse(await argo([...command, 'list', '-l', 'suite=twice', '-o', 'json'])) ?? [];
  expect(await listed()).toHaveLength(1);
  await retire('twice');

  const runs = await listed('archive');
  expect(runs.map(({ status }) => status.phase).sort()).toEqual(['Failed', 'Succeeded']);
  const earlier = runs.find(({ status }) => status.phase === 'Failed').metadata;
  expect(earlier.labels[labels.earlierRunOf]).toBe(uid);
  expect((await listed()).map(({ metadata }) => metadata.uid)).toEqual([uid]);
  const get = async (...command) => JSON.parse(await argo([...command, '-o', 'json'])).status;
  for (const command of [
    ['get', 'twice'],
    ['archive', 'get', uid],
  ]) {
    expect((await get(...command)).phase).toBe('Succeeded');
  }
  // From 4.1 on the stock CLI takes a name for a UID, and asks this.
  const { items } = await api.json(`GET ${records}?namespace=${ns.name}&namePrefix=twice&nameFilter=Exact`);
  expect(items.map(({ metadata }) => metadata.uid)).toEqual([uid]);
  expect((await get('archive', 'get', earlier.uid)).nodes).toEqual(failed.status.nodes);
  expect((await api.call(`GET /artifacts-by-uid/${earlier.uid}/twice/main-logs`)).text).toBe('code 1\n');
  expect(await argo(['logs', earlier.uid, '--no-color'])).toBe('twice: code 1\n');
  expect(await argo(['logs', 'twice', '--no-color'])).toBe('twice: code 0\n');

  await expect(argo(['archive', 'retry', earlier.uid])).rejects.toThrow('has been retried already');
  await argo(['archive', 'delete', uid]);
  expect(await listed('archive')).toEqual([]);
});

test.for([
  ['deleted', []],
  ['replaced', []],
  ['lasting', ['lasting']],
])('a copy of an archived run whose schedule is %s has the owners %j', async ([name, want]) => {
  const schedule = { schedules: ['0 0 1 1 *'], suspend: true, workflowSpec: pause('0') };
  const create = () =>
    client.create(resources.cronWorkflows, { metadata: { namespace: ns.name, name }, spec: schedule });
  const cron = await create();
  const run = await api.json(`POST /api/v1/workflows/${ns.name}/submit`, {
    resourceKind: 'cronwf',
    resourceName: name,
  });
  const { metadata } = await retire(run);
  expect(metadata.ownerReferences).toMatchObject([{ uid: cron.metadata.uid }]);
  if (name !== 'lasting') await client.delete(resources.cronWorkflows, cron.metadata);
  if (name === 'replaced') await create();

  for (const route of [`${records}/${metadata.uid}`, `/api/v1/workflows/${ns.name}/${metadata.name}`]) {
    const copy = await ns.waitFor(await api.json(`PUT ${route}/resubmit`), isArchived);
    expect((copy.metadata.ownerReferences ?? []).map((owner) => owner.name)).toEqual(want);
  }
});

test('a retry that cannot be made creates nothing', async () => {
  const { metadata } = await submitPause('succeeded').then(retire);
  const reply = await api.call(`PUT ${records}/${metadata.uid}/retry`);
  expect([reply.status, reply.json.message]).toEqual([400, expect.stringContaining('To retry a succeeded workflow')]);
  await expect(ns.get('succeeded')).rejects.toThrow('not found');
});

test('a list has the live workflows, then the archived ones, and none twice', async () => {
  const own = { suite: 'paged' };
  await Promise.all([
    ...['gone-1', 'gone-2'].map((name) => submitPause(name, own).then(retire)),
    ...['here-1', 'here-2'].map(async (name) => ns.waitFor(await submitPause(name, own), isArchived)),
  ]);
  const list = `GET /api/v1/workflows/${ns.name}?listOptions.labelSelector=suite=paged`;
  for (const limit of [1, 2, 3, 4]) {
    const names = [];
    for (let next = '0'; next;) {
      const page = await api.json(`${list}&listOptions.limit=${limit}&listOptions.continue=${next}`);
      names.push(...namesOf(page));
      next = page.metadata.continue;
    }
    expect(names.map((name) => name.slice(0, 4))).toEqual(['here', 'here', 'gone', 'gone']);
    expect(new Set(names).size).toBe(4);
  }
  const counted = await api.json(
    `${list}&listOptions.limit=1&listOptions.fieldSelector=ext.showRemainingItemCount=true`,
  );
  expect(counted.metadata.remainingItemCount).toBe(3);
});

describe('a workflow that is only in the archive', () => {
  let uid;
  beforeAll(async () => {
    const main = {
      name: 'main',
      container: { image: 'busybox', command: ['sh', '-c', 'echo said; echo kept > /tmp/out'] },
      outputs: { artifacts: [{ name: 'out', path: '/tmp/out', archive: { none: {} } }] },
    };
    const spec = { entrypoint: 'main', archiveLogs: true, templates: [main] };
    ({ uid } = (await ns.submit({ metadata: { name: 'kept' }, spec }).then(retire)).metadata);
    await ns.waitForPods('kept', (pods) => pods.length === 0);
  });
  const downloads = () => [
    `GET /artifacts/${ns.name}/kept/kept/out`,
    `GET /artifacts-by-uid/${uid}/kept/out`,
    `GET /artifact-files/${ns.name}/archived-workflows/${uid}/kept/outputs/out`,
  ];

  test('still has its artifacts and logs', async () => {
    for (const route of downloads()) expect((await api.call(route)).text).toBe('kept\n');
    expect(await api.argo(ns.name)(['logs', 'kept', '--no-color'])).toContain('said');
  });

  test("is closed to another namespace's user, however it is asked for", async () => {
    const outsider = installedApi.as(await elsewhere.account('outsider', await apiUserRights()));
    const others = `listOptions.fieldSelector=metadata.namespace!=${elsewhere.name}`;
    const forbidden = [
      ...downloads(),
      ...['GET', 'DELETE'].map((verb) => `${verb} ${records}/${uid}`),
      ...['retry', 'resubmit'].map((action) => `PUT ${records}/${uid}/${action}`),
      `GET /api/v1/workflows/${ns.name}/kept`,
      `GET ${records}`,
      `GET ${records}?${others}`,
      `GET ${records}-label-values?listOptions.labelSelector=${labels.phase}`,
    ];
    for (const route of forbidden) expect([route, (await outsider.call(route)).status]).toEqual([route, 403]);
    const missing = [
      `GET ${records}/${uid}?namespace=${elsewhere.name}`,
      `GET /api/v1/workflows/${elsewhere.name}/kept?uid=${uid}`,
      `GET /artifact-files/${elsewhere.name}/archived-workflows/${uid}/kept/outputs/out`,
    ];
    for (const route of missing) expect([route, (await outsider.call(route)).status]).toEqual([route, 404]);
    expect((await outsider.json(`GET ${records}?namespace=${elsewhere.name}&${others}`)).items).toBeNull();
  });

  test('can be read but not deleted or run by a reader', async () => {
    const reader = installedApi.as(await ns.account('reader', [allow('get', 'argoproj.io', 'workflows')]));
    const routes = [
      `GET ${records}/${uid}`,
      `DELETE ${records}/${uid}`,
      `PUT ${records}/${uid}/retry`,
      `PUT ${records}/${uid}/resubmit`,
    ];
    expect(await Promise.all(routes.map(async (route) => (await reader.call(route)).status))).toEqual([
      200, 403, 403, 403,
    ]);
  });
});

test('nodes too large for etcd are offloaded, read back and archived whole', async () => {
  const noise = randomBytes(75_000).toString('base64');
  const fill = {
    name: 'fill',
    template: 'hold',
    arguments: { parameters: [{ name: 'noise', value: noise }] },
    withSequence: { count: '20' },
  };
  const templates = [
    { name: 'main', steps: [[fill], [{ name: 'gate', template: 'gate' }]] },
    { name: 'hold', inputs: { parameters: [{ name: 'noise' }] }, suspend: { duration: '0' } },
    { name: 'gate', suspend: {} },
  ];
  await ns.submit({ metadata: { name: 'large' }, spec: { entrypoint: 'main', templates } });
  const stored = await ns.waitFor(
    'large',
    ({ status }) => status?.offloadNodeStatusVersion && status.progress === '20/21',
  );
  expect([stored.status.nodes, stored.status.compressedNodes]).toEqual([undefined, undefined]);
  expect(nodeOf(await api.json(`GET /api/v1/workflows/${ns.name}/large`), 'gate').phase).toBe('Running');

  // A request makes the controller read the nodes back.
  await api.json(`PUT /api/v1/workflows/${ns.name}/large/retry`, {
    restartSuccessful: true,
    nodeFieldSelector: 'step=gate',
  });
  await eventually(async () =>
    expect(nodeOf(await api.json(`GET /api/v1/workflows/${ns.name}/large`), 'gate').phase).toBe('Running'),
  );
  expect((await api.json(`GET /api/v1/workflows/${ns.name}/large/history`)).attempts).toMatchObject([
    { node: { displayName: 'gate' } },
  ]);
  await api.json(`PUT /api/v1/workflows/${ns.name}/large/resume`);
  const record = await api.json(`GET ${records}/${(await retire('large')).metadata.uid}`);
  expect(record.status).toMatchObject({ phase: 'Succeeded', progress: '21/21' });
  expect(record.status.offloadNodeStatusVersion).toBeUndefined();
  expect(nodeOf(record, 'fill(19:19)').inputs.parameters[0].value).toBe(noise);
});
