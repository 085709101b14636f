import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { globSync, readFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { openStore } from '@tiphys/artifacts';
import { labels, Secret } from '@tiphys/core';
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
    mkdir site/hollow; ln -s deep site/link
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
      'hollow/',
      'link',
    ]);
    expect((await api.call(`GET ${site}/link/index.html`)).text).toBe('index\n');
    expect((await api.call(`GET ${site}/hollow/`)).status).toBe(200);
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

describe('a server with an identity of its own', () => {
  const secret = (key) => ({ name: 'my-minio-cred', key });
  const secrets = { accessKeySecret: secret('accesskey'), secretKeySecret: secret('secretkey') };
  const undeclared = createServer((_, response) => response.end(String(++visits)));
  let visits = 0;
  let server, own, metadata, bucket;

  beforeAll(async () => {
    await once(undeclared.listen(0, '127.0.0.1'), 'listening');
    bucket = { endpoint: await cluster.address('s3'), insecure: true, bucket: 'my-bucket' };
    const data = { shared: JSON.stringify({ s3: { ...bucket, useSDKCreds: true } }) };
    await ns.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'artifact-repositories' }, data });
    const identity = {
      AWS_ACCESS_KEY_ID: 'admin',
      AWS_SECRET_ACCESS_KEY: 'password',
      AWS_EC2_METADATA_DISABLED: 'true',
    };
    server = await startOwnServer(ns.name, ['--max-upload-bytes=100000'], {}, identity);
    own = server.api.as(api.token);
    metadata = { labels: { [labels.instanceId]: server.instanceId } };
    return async () => {
      await server[Symbol.asyncDispose]();
      undeclared.close();
    };
  });

  test('refuses an upload past the limit, or to an undeclared endpoint', async () => {
    const endpoint = `127.0.0.1:${undeclared.address().port}`;
    const artifacts = [
      { name: 'data', s3: bucket },
      { name: 'elsewhere', s3: { ...bucket, ...secrets, endpoint } },
    ];
    await ns.apply(template('limited', { arguments: { artifacts } }, metadata));
    const upload = async (name, size) =>
      (await own.call(`POST /upload-artifacts/${ns.name}/limited/${name}`, await form('f', Buffer.alloc(size)))).status;
    expect([await upload('data', 100_000), await upload('data', 100_001)]).toEqual([200, 413]);
    expect([await upload('elsewhere', 1), visits]).toEqual([403, 0]);
  });

  test("serves a forged status nothing but its namespace's keys in the declared bucket", async () => {
    const store = async (key) => {
      const readSecret = async ({ key: name }) => new Secret(name === 'accesskey' ? 'admin' : 'password');
      const s3 = { ...bucket, ...secrets, key };
      await (await openStore({ s3 }, { readSecret })).saveStream(Readable.from([Buffer.from('stored')]));
      return key;
    };
    const [ours, theirs] = await Promise.all(
      [ns.name, `${ns.name}-rival`].map((name) => store(`${name}/wf/${randomUUID()}/pod/file`)),
    );
    const endpoint = `127.0.0.1:${undeclared.address().port}`;
    const cases = {
      ours: [200, { s3: { ...bucket, key: ours } }],
      'theirs-with-secrets': [200, { s3: { ...bucket, ...secrets, key: theirs } }],
      theirs: [403, { s3: { ...bucket, key: theirs } }],
      bucket: [403, { s3: { ...bucket, bucket: 'other', key: ours } }],
      endpoint: [403, { s3: { ...bucket, ...secrets, endpoint, key: ours } }],
      artifactory: [403, { artifactory: { url: `http://${endpoint}/a` } }],
      url: [501, { http: { url: `http://${endpoint}/a` } }],
      'main-logs': [403, { s3: { ...bucket, key: theirs } }],
    };
    const artifacts = Object.entries(cases).map(([name, [, location]]) => ({ name, ...location }));
    const nodes = { n: { id: 'n', name: 'n', type: 'Pod', outputs: { artifacts } } };
    await ns.submit({ metadata: { ...metadata, name: 'parked' }, spec: {}, status: { nodes } });
    for (const [name, [status]] of Object.entries(cases)) {
      expect((await own.call(`GET /artifacts/${ns.name}/parked/n/${name}`)).status, name).toBe(status);
    }
    const { text } = await own.call(`GET /api/v1/workflows/${ns.name}/parked/log?logOptions.container=main`);
    expect([text, visits]).toEqual([expect.stringContaining('its own identity only'), 0]);
  });
});
