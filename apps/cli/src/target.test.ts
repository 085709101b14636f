import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { resources } from '@tiphys/kube';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openTarget } from './target.ts';

const development = vi.hoisted(() => ({ running: undefined }));
vi.mock('@tiphys/cluster', () => ({
  findRunningCluster: async () => development.running,
  runningCluster: async () => development.running ?? Promise.reject(new Error('No development cluster is running.')),
}));

const folder = mkdtempSync(join(tmpdir(), 'tiphys-target-'));
afterAll(() => rmSync(folder, { recursive: true }));

function kubeconfig(name, server, current = name) {
  const file = join(folder, `${name}-${current}`);
  const contexts = [{ name, context: { cluster: name, user: name, namespace: `${name}-space` } }];
  const rest = { clusters: [{ name, cluster: { server } }], users: [{ name, user: { token: 'secret' } }] };
  writeFileSync(file, JSON.stringify({ 'current-context': current, contexts, ...rest }));
  return file;
}

const dev = kubeconfig('dev', 'https://127.0.0.1:1');
const prod = kubeconfig('prod', 'https://127.0.0.1:2');
const unchosen = kubeconfig('prod', 'https://127.0.0.1:2', '');
const none = join(folder, 'none');
let said;

beforeEach(() => {
  said = vi.spyOn(console, 'error').mockImplementation(() => {});
  for (const name of ['TIPHYS_DEVELOPMENT', 'KUBERNETES_SERVICE_HOST']) vi.stubEnv(name, undefined);
});
afterEach(() => void (vi.unstubAllEnvs(), said.mockRestore()));

function open({ KUBECONFIG, isUp = false, viaNpm = false, flags = {} }) {
  development.running = isUp ? { name: 'tiphys', kubeconfig: dev } : undefined;
  vi.stubEnv('KUBECONFIG', KUBECONFIG);
  if (viaNpm) vi.stubEnv('TIPHYS_DEVELOPMENT', 'true');
  return openTarget(flags);
}

test.each([
  { name: 'a current context', KUBECONFIG: prod, want: 'prod' },
  { name: 'a current context in the second file', KUBECONFIG: none + delimiter + prod, want: 'prod' },
  { name: 'the development cluster and no kubeconfig', KUBECONFIG: none, isUp: true, want: 'dev' },
  { name: 'the development cluster and no current context', KUBECONFIG: unchosen, isUp: true, want: 'dev' },
  { name: 'the development cluster as the current context', KUBECONFIG: dev, isUp: true, want: 'dev' },
  { name: 'both and --dev', KUBECONFIG: prod, isUp: true, flags: { dev: true }, want: 'dev' },
  { name: 'both and --context', KUBECONFIG: prod, isUp: true, flags: { context: 'prod' }, want: 'prod' },
  { name: 'both and --kubeconfig', KUBECONFIG: dev, isUp: true, flags: { kubeconfig: prod }, want: 'prod' },
  { name: 'both, through npm', KUBECONFIG: prod, isUp: true, viaNpm: true, want: 'dev' },
])('with $name it uses $want, and says so', async ({ want, ...given }) => {
  expect((await open(given)).namespace).toBe(`${want}-space`);
  const names = { dev: 'the development cluster tiphys', prod: 'the context prod at https://127.0.0.1:2' };
  expect(said.mock.calls).toEqual([[`Using ${names[want]}`]]);
});

test.each([
  { name: 'both', KUBECONFIG: prod, isUp: true, want: 'Add --dev for the first, or --context prod for the second.' },
  { name: 'neither', KUBECONFIG: none, want: 'there is no cluster to use' },
  { name: 'only a context, through npm', KUBECONFIG: prod, viaNpm: true, want: 'No development cluster is running' },
  { name: 'only a context, and --dev', KUBECONFIG: prod, flags: { dev: true }, want: 'No development cluster' },
  {
    name: 'a --kubeconfig that is missing',
    KUBECONFIG: prod,
    flags: { kubeconfig: none },
    want: 'There is no kubeconfig',
  },
])('with $name it refuses', async ({ want, ...given }) => {
  await expect(open(given)).rejects.toThrow(want);
});

test("an address without TLS gets no credential, and a proxy's answer is passed on", async () => {
  const seen = [];
  await using server = createServer(({ headers }, response) => {
    seen.push(headers.authorization);
    response.writeHead(502, { 'content-type': 'text/plain', connection: 'close' }).end('no upstream');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { client } = await open({ KUBECONFIG: kubeconfig('plain', `http://127.0.0.1:${server.address().port}/`) });
  const getting = (name) => client.get(resources.workflows, { namespace: 'n', name });

  await expect(getting('a')).rejects.toMatchObject({ code: 502, message: '502 Bad Gateway no upstream' });
  await expect(getting('a/status')).rejects.toThrow('invalid resource name');
  expect(seen).toEqual([undefined]);
});
