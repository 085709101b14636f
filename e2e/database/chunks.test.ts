import { isChunk, nodesOf } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, describe, expect, test } from 'vitest';
import { allow, apiUserRights, client, installedApi, nodeOf, tiphys, useSandbox } from '../support/index.ts';
import { gone, huge, isArchived } from './support.ts';

const ns = useSandbox('chunks');
const count = 30_000;
const steps = count + 1102;
const route = `/api/v1/workflows/${ns.name}/huge`;
let api;
let failed;

const ofType = (nodes, type) => Object.values(nodes).filter((node) => node.type === type);
const page = (query) => api.json(`GET ${route}/nodes?${new URLSearchParams(query)}`);
const named = async (name) => (await page({ nodeFieldSelector: `step=${name}` })).items[0];

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
  failed = await ns.waitFor(await ns.submit({ metadata: { name: 'huge' }, spec: huge(count) }), isArchived);
});

describe('a workflow with chunks, through its life', { concurrent: false }, () => {
  test('its object holds the failure, and chunk nodes for most of what has succeeded', () => {
    const nodes = Object.values(nodesOf(failed.status));
    expect(failed.status).toMatchObject({ phase: 'Failed', progress: `${steps - 1}/${steps}` });
    expect(nodes.length).toBeLessThan(3000);
    expect(nodes.some(isChunk)).toBe(true);
    expect(ofType(nodes, 'Pod').map(({ displayName }) => displayName)).toEqual(['last']);
  });

  test.for(['gRPC', 'HTTP/1'])('the stock CLI gets it whole over %s', async (transport) => {
    const { status } = JSON.parse(await api.argo(ns.name, transport)(['get', 'huge', '-o', 'json']));
    expect([ofType(status.nodes, 'Suspend').length, ofType(status.nodes, 'Skipped')]).toEqual([steps - 2, []]);
    expect(status.conditions.map(({ type }) => type)).not.toContain('NodesInDatabase');
  });

  test('its pages give each node once, and can be filtered', async () => {
    const ids = [];
    for (let next = ''; next !== undefined;) {
      const { items, continue: token } = await page({ limit: '10000', continue: next });
      ids.push(...items.map(({ id }) => id));
      next = token;
    }
    expect(ids.sort()).toEqual(Object.keys((await api.json(`GET ${route}`)).status.nodes).sort());
    const namesOf = async (query) => (await page(query)).items.map(({ displayName }) => displayName);
    expect(await namesOf({ nodeFieldSelector: 'phase=Failed,templateName=gate' })).toEqual(['last']);
    expect(await namesOf({ search: 'EACH(777:' })).toEqual(['each(777:777)']);
    for (const query of ['limit=0', 'continue=x', 'nodeFieldSelector=colour=red', 'chunk=1-0'])
      expect([query, (await api.call(`GET ${route}/nodes?${query}`)).status]).toEqual([query, 400]);

    const outsider = installedApi.as(await ns.account('outsider', [allow('list', 'argoproj.io', 'workflows')]));
    expect((await outsider.call(`GET ${route}/nodes`)).status).toBe(403);
  });

  test('a step in a chunk has its artifact and its log', async () => {
    const { id } = await named('write');
    expect((await api.call(`GET /artifacts/${ns.name}/huge/${id}/out`)).text).toBe('kept\n');
    expect((await api.call(`GET /artifacts-by-uid/${failed.metadata.uid}/${id}/main-logs`)).text).toBe('said\n');
  });

  test('tiphys names the failure, and retries one step of a chunk with what follows it', async () => {
    const inNamespace = `--namespace=${ns.name}`;
    expect(await tiphys(['why', 'huge', inNamespace])).toContain('last failed');
    const [before, beside] = await Promise.all(['each(5:5)', 'each(6:6)'].map(named));
    await tiphys(['retry', 'huge', 'each(5:5)', '--restart-successful', inNamespace]);
    const { status } = await ns.waitFor(
      'huge',
      (latest) => latest.status.finishedAt > failed.status.finishedAt && isArchived(latest),
    );

    expect(status).toMatchObject({ phase: 'Failed', progress: failed.status.progress });
    expect((await named('each(5:5)')).startedAt).not.toBe(before.startedAt);
    expect(await named('each(6:6)')).toEqual(beside);
  });

  test('once it has gone, the archive has it whole, and a retry from there runs the failed step alone', async () => {
    const { uid } = failed.metadata;
    const written = await named('write');
    await client.delete(resources.workflows, { namespace: ns.name, name: 'huge' });
    await gone(ns, 'huge');
    await ns.waitForPods('huge', (pods) => pods.length === 0);
    const record = await api.json(`GET /api/v1/archived-workflows/${uid}`);
    expect(ofType(record.status.nodes, 'Suspend')).toHaveLength(steps - 2);
    expect(await api.argo(ns.name)(['logs', 'huge', '--no-color'])).toContain('said');

    await api.json(`PUT /api/v1/archived-workflows/${uid}/retry`, { parameters: ['code=0'] });
    const { status } = await ns.waitFor('huge', isArchived);
    expect(status).toMatchObject({ phase: 'Succeeded', progress: `${steps}/${steps}` });
    expect(nodeOf(await api.json(`GET ${route}`), 'write')).toEqual(written);
  });
});

test('a workflow whose nodes fit in no message comes with its chunk nodes, and says where the others are', async () => {
  const members = 700;
  const templates = [
    {
      name: 'main',
      parallelism: 50,
      steps: [[{ name: 'each', template: 'wide', withSequence: { count: members } }]],
    },
    {
      name: 'wide',
      inputs: { parameters: [{ name: 'text', value: 'x'.repeat(100_000) }] },
      suspend: { duration: '0' },
    },
  ];
  await ns.waitFor(
    await ns.submit({ metadata: { name: 'wide' }, spec: { entrypoint: 'main', templates } }),
    isArchived,
  );

  for (const transport of ['gRPC', 'HTTP/1']) {
    const { status } = JSON.parse(await api.argo(ns.name, transport)(['get', 'wide', '-o', 'json']));
    expect(status).toMatchObject({ phase: 'Succeeded', progress: `${members}/${members}` });
    expect(Object.values(status.nodes).some(isChunk)).toBe(true);
  }
  expect(await api.argo(ns.name)(['get', 'wide'])).toMatch(
    new RegExp(`NodesInDatabase +\\d+ nodes .* in the database.*/workflows/${ns.name}/wide/nodes`),
  );
  const { items } = await api.json(`GET /api/v1/workflows/${ns.name}/wide/nodes?search=each(3:`);
  expect(items.map(({ inputs }) => inputs.parameters[0].value.length)).toEqual([100_000]);
});
