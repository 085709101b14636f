import { globSync, readFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { labels } from '@tiphys/core';
import { beforeAll, describe, expect, test } from 'vitest';
import { allow, apiUserRights, cluster, installedApi, nodeOf, startOwnServer, useSandbox } from '../support/index.ts';

const ns = useSandbox('served');
const template = (name, spec, more) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'WorkflowTemplate',
  metadata: { name, ...more },
  spec,
});
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

async function form(fileName, content) {
  const data = new FormData();
  data.set('file', new Blob([content]), fileName);
  const encoded = new Response(data);
  return { headers: { 'Content-Type': encoded.headers.get('content-type') }, body: await encoded.bytes() };
}

describe('a step whose pod has been collected', () => {
  const script = `
    mkdir -p /tmp/site/deep; cd /tmp
    echo '<script>alert(1)</script>' > page.html
    echo odd > 'site/<b>&.txt'; echo index > site/deep/index.html
    echo first; echo second`;
  const plain = (name, path) => ({ name, path, archive: { none: {} } });
  let files;

  beforeAll(async () => {
    const main = {
      name: 'main',
      inputs: { artifacts: [{ name: 'given', path: '/tmp/given', raw: { data: 'raw text' } }] },
      container: { image: 'busybox', command: ['sh', '-c', script] },
      outputs: {
        artifacts: [
          { ...plain('page', '/tmp/page.html'), s3: { key: `${ns.name}/page.html` } },
          plain('site', '/tmp/site'),
        ],
      },
    };
    const spec = {
      entrypoint: 'main',
      archiveLogs: true,
      podGC: { strategy: 'OnPodCompletion', deleteDelayDuration: '0s' },
      templates: [main],
    };
    const workflow = await ns.run({ metadata: { name: 'made' }, spec });
    if (workflow.status.phase !== 'Succeeded') throw new Error(workflow.status.message);
    await ns.waitForPods(workflow, (pods) => pods.length === 0);
    files = `/artifact-files/${ns.name}/workflows/made/made`;
  });

  test('has its files served in a sandbox', async () => {
    const { text, headers } = await api.call(`GET ${files}/outputs/page`);
    expect(text).toBe('<script>alert(1)</script>\n');
    expect(headers).toMatchObject({
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': expect.stringMatching(/^sandbox;.*default-src 'none'/),
      'x-content-type-options': 'nosniff',
    });
    const download = await api.call(`GET /artifacts/${ns.name}/made/made/page`);
    expect([download.text, download.headers['content-disposition']]).toEqual([text, 'attachment; filename=page.html']);
    expect((await api.call(`GET /input-artifacts/${ns.name}/made/made/given`)).text).toBe('raw text');
  });

  test('has its folders listed', async () => {
    const site = `${files}/outputs/site`;
    expect((await api.call(`GET ${site}`)).headers.location).toBe('./site/');
    expect((await api.call(`GET ${site}/`)).text).toContain('<a href="./%3Cb%3E%26.txt">&lt;b&gt;&amp;.txt</a>');
    expect((await api.call(`GET ${site}/`, { headers: { Accept: 'application/json' } })).json.entries).toEqual([
      '<b>&.txt',
      'deep/',
    ]);
    expect((await api.call(`GET ${site}/%3Cb%3E%26.txt`)).text).toBe('odd\n');
    expect((await api.call(`GET ${site}/deep/`)).headers.location).toBe('./index.html');
  });

  test.each([
    ['outputs/site/absent', 404],
    ['outputs/absent', 404],
    ['outputs/site/../main.log', 400],
    ['outputs/site/%2E%2E%2Fmain.log', 400],
  ])('answers %s with %i', async (path, status) => {
    expect((await api.call(`GET ${files}/${path}`)).status).toBe(status);
  });

  test("shows nothing to one who may not read the store's Secret", async () => {
    const viewer = installedApi.as(await ns.account('viewer', [allow('get', 'argoproj.io', 'workflows')]));
    const { status, json } = await viewer.call(`GET ${files}/outputs/page`);
    expect([status, json.message]).toEqual([403, expect.stringContaining('my-minio-cred')]);
  });

  test('has its log read from the archive', async () => {
    const argo = api.argo(ns.name);
    expect((await argo(['logs', 'made'])).match(/made: \w+/g)).toEqual(['made: first', 'made: second']);
    expect((await argo(['logs', 'made', 'made', '--follow', '--tail=1'])).match(/made: \w+/g)).toEqual([
      'made: second',
    ]);
    const entries = await api.stream(`GET /api/v1/workflows/${ns.name}/made/made/log?grep=fir`);
    expect(await Array.fromAsync(entries)).toEqual([{ result: { content: 'first', podName: 'made' } }]);
  });

  test.each(['gRPC', 'HTTP/1'])('is copied by the stock CLI over %s', async (transport) => {
    await using folder = await mkdtempDisposable(join(tmpdir(), 'tiphys-e2e-'));
    await api.argo(ns.name, transport)(['cp', 'made', folder.path, '--artifact-name=page']);
    const [copy] = globSync(join(folder.path, '**/page.html'));
    expect(readFileSync(copy, 'utf8')).toBe('<script>alert(1)</script>\n');
  });
});

test('an uploaded file reaches a workflow from a template', async () => {
  const main = {
    name: 'main',
    inputs: { artifacts: [{ name: 'data', path: '/tmp/data' }] },
    container: { image: 'busybox', command: ['cat', '/tmp/data'] },
  };
  const spec = {
    entrypoint: 'main',
    arguments: { artifacts: [{ name: 'data', s3: { key: 'unset' } }] },
    templates: [main],
  };
  await ns.apply(template('reads', spec));
  const route = `POST /upload-artifacts/${ns.name}/reads`;
  const { json } = await api.call(`${route}/data`, await form('../my {{data}}.txt', 'uploaded\n'));
  expect(json).toEqual({
    name: 'data',
    key: expect.stringMatching(/^uploads\/[\w-]+\/[\da-f-]{36}\/my __data__\.txt$/),
  });
  expect((await api.call(`${route}/date`, await form('a', 'b'))).json.message).toContain('Did you mean "data"?');
  expect((await api.call(`${route}/data`, { body: 'no form' })).status).toBe(400);

  const request = {
    resourceKind: 'WorkflowTemplate',
    resourceName: 'reads',
    submitOptions: { artifacts: [`data=${json.key}`] },
  };
  const workflow = await ns.completed(await api.json(`POST /api/v1/workflows/${ns.name}/submit`, request));
  expect([nodeOf(workflow, 'WF').phase, await ns.logs(workflow, 'WF')]).toEqual(['Succeeded', 'uploaded\n']);
});

test('an upload past the limit is refused, and a URL is never fetched for a caller', async () => {
  await using server = await startOwnServer(ns.name, ['--max-upload-bytes=100000']);
  const own = server.api.as(api.token);
  const metadata = { labels: { [labels.instanceId]: server.instanceId } };
  const secret = (key) => ({ name: 'my-minio-cred', key });
  const s3 = {
    endpoint: await cluster.address('s3'),
    insecure: true,
    bucket: 'my-bucket',
    accessKeySecret: secret('accesskey'),
    secretKeySecret: secret('secretkey'),
  };
  const artifacts = [
    { name: 'data', s3 },
    { name: 'remote', http: { url: `${server.api.url}healthz` } },
  ];
  await ns.apply(template('limited', { arguments: { artifacts } }, metadata));
  const upload = async (size) =>
    own.call(`POST /upload-artifacts/${ns.name}/limited/data`, await form('f', Buffer.alloc(size)));

  expect((await upload(100_000)).status).toBe(200);
  expect((await upload(100_001)).status).toBe(413);
  const nodes = { n: { id: 'n', name: 'n', type: 'Pod', inputs: { artifacts } } };
  await ns.submit({ metadata: { ...metadata, name: 'parked' }, spec: {}, status: { nodes } });
  expect((await own.call(`GET /input-artifacts/${ns.name}/parked/n/remote`)).json.message).toContain(
    'does not serve http artifacts',
  );
});
