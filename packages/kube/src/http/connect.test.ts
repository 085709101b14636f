import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { resources } from '../resources.ts';
import { manualClock, mockApi } from '../testing/index.ts';
import { connect } from './connect.ts';
import { inClusterConnection } from './connection.ts';
import { kubeconfigConnection } from './kubeconfig.ts';

let directory;
beforeEach(async () => (directory = await mkdtemp(join(tmpdir(), 'kube-'))));
afterEach(() => rm(directory, { recursive: true }));

async function save(name, content) {
  await writeFile(join(directory, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(directory, name);
}

describe('in a pod', () => {
  const env = { KUBERNETES_SERVICE_HOST: '::1', KUBERNETES_SERVICE_PORT: '6443' };

  test('follows the rotation of the token, after a minute or after a refusal', async () => {
    await Promise.all([save('token', 'one\n'), save('ca.crt', 'pem'), save('namespace', 'team')]);
    const clock = manualClock();
    const connection = await inClusterConnection({ directory, env, clock });
    const header = async (refresh = false) => (await connection.credentials(refresh)).headers.Authorization;
    expect([connection.server.href, connection.namespace, await header()]).toEqual([
      'https://[::1]:6443/',
      'team',
      'Bearer one',
    ]);

    await save('token', 'two');
    expect(await header()).toBe('Bearer one');
    await clock.advance(60_000);
    expect(await header()).toBe('Bearer two');
    await save('token', 'three');
    expect(await header(true)).toBe('Bearer three');
  });

  test('names the remedy when no token is mounted', async () => {
    await expect(inClusterConnection({ directory, env })).rejects.toThrow('automountServiceAccountToken');
  });
});

describe('a kubeconfig', () => {
  const config = (name, cluster, user = { token: name }) => ({
    'current-context': name,
    clusters: [{ name: 'cluster', cluster }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: 'cluster', user: name, namespace: `${name}-space` } }],
  });

  const server = 'https://127.0.0.1:1';
  const authorizationOf = async (options) =>
    (await (await kubeconfigConnection(options)).credentials(false)).headers.Authorization;

  test('of several files takes the first definition of a name, and the context that is asked for', async () => {
    const first = await save('first', config('one', { server }));
    const second = await save('second', config('two', { server: `${server}/shadowed` }));
    const kubeconfig = [join(directory, 'missing'), first, second].join(delimiter);

    expect((await connect({ kubeconfig })).namespace).toBe('one-space');
    expect((await kubeconfigConnection({ kubeconfig, context: 'two' })).server.pathname).toBe('/');
    expect(await authorizationOf({ kubeconfig, context: 'two' })).toBe('Bearer two');
  });

  test('may get its token from a program', async () => {
    const credential = JSON.stringify({ kind: 'ExecCredential', status: { token: 'from-exec' } });
    const exec = { apiVersion: 'client.authentication.k8s.io/v1', command: 'echo', args: [credential] };
    const kubeconfig = await save('exec', config('one', { server }, { exec }));
    expect(await authorizationOf({ kubeconfig })).toBe('Bearer from-exec');
  });

  test('may get its token from a file beside it', async () => {
    await save('token', 'from-file\n');
    const kubeconfig = await save('file', config('one', { server }, { tokenFile: 'token' }));
    expect(await authorizationOf({ kubeconfig })).toBe('Bearer from-file');
  });

  test('may name a proxy, and sends no token without TLS', async () => {
    await using api = await mockApi();
    await using proxy = await mockApi();
    const kubeconfig = await save('proxy', config('one', { server: api.url, 'proxy-url': proxy.url }));
    const reply = (await connect({ kubeconfig })).list(resources.pods);
    const call = await proxy.next();
    call.reply({ items: [] });
    await reply;
    expect(call.headers.host).toBe(new URL(api.url).host);
    expect(call.headers).not.toHaveProperty('authorization');
  });

  test('that cannot be used is refused with the cause, and without its secrets', async () => {
    const kubeconfig = await save('good', config('one', { server: 'http://127.0.0.1:1' }));
    await expect(connect({ kubeconfig, context: 'on' })).rejects.toThrow('has no context "on". Its contexts are: one.');
    await expect(connect({ kubeconfig: join(directory, 'missing') })).rejects.toThrow('There is no kubeconfig at');

    const broken = await connect({ kubeconfig: await save('broken', 'token: marker\n  users: [') }).catch(
      (error) => error,
    );
    expect(broken.message).toContain('Cannot read the kubeconfig');
    expect(inspect(broken)).not.toContain('marker');
  });
});
