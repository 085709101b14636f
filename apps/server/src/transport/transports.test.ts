import { once } from 'node:events';
import { get } from 'node:http';
import { connect as connectTcp } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { credentials, Metadata } from '@grpc/grpc-js';
import { decodeProtobuf, encodeProtobuf, grpcPath, WorkflowServiceClient } from '@tiphys/api/grpc';
import { limits } from '@tiphys/core';
import { silentLogger } from '@tiphys/kube';
import { describe, expect, test } from 'vitest';
import { ApiError } from '../errors.ts';
import { Gateway } from '../gateway.ts';
import { rateLimit } from '../rate-limit.ts';
import { outcomeOf, RawGrpc } from '../testing/grpc-client.ts';
import { grpcRelay } from './grpc-relay.ts';
import { grpcServer } from './grpc.ts';
import { listen } from './listener.ts';
import { restApp } from './rest.ts';

const nothing = new Uint8Array();
const logsRoute = '/api/v1/workflows/ns/wf/log';
const headers = { authorization: 'Bearer good' };

/** Both transports on a real port, around operations that the test supplies. */
async function serve(runs, { perSecond = 1e6, basePath = '/' } = {}) {
  const logged = [];
  const logger = { ...silentLogger, error: (fields) => logged.push(fields.err) };
  const stopping = new AbortController();
  const gateway = new Gateway({
    operations: Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, { access: 'anyCaller', run }])),
    modes: [(given) => (given?.reveal() === 'Bearer good' ? Promise.resolve({ identity: {} }) : undefined)],
    limit: rateLimit(perSecond, 'X-Forwarded-For'),
    installation: {},
    stopping: stopping.signal,
    measure: () => () => {},
    logger,
  });
  const rest = await restApp({ gateway, routes: [], basePath });
  const listener = await listen({ port: 0, host: '127.0.0.1', rest, grpc: grpcRelay(grpcServer(gateway)), logger });
  const url = `http://127.0.0.1:${listener.port}`;
  const grpc = new RawGrpc(url);
  let stopped;
  const stop = (graceMs) => {
    stopping.abort(new ApiError('Unavailable', 'stopping'));
    return (stopped ??= listener.close(graceMs));
  };
  return { url, port: listener.port, grpc, logged, stop, [Symbol.asyncDispose]: () => stop(0) };
}

/** An endless log that counts what is taken from it. */
function endlessLog() {
  const state = { taken: 0, closed: false };
  async function* lines() {
    try {
      for (; ; state.taken++) yield { content: 'x'.repeat(100_000) };
    } finally {
      state.closed = true;
    }
  }
  return { state, run: async () => lines() };
}

test("ts-proto's own client is answered", async ({ onTestFinished }) => {
  await using server = await serve({
    GetWorkflow: async ({ name }) => ({ metadata: { name }, spec: { parallelism: 0 } }),
  });
  const client = new WorkflowServiceClient(`127.0.0.1:${server.port}`, credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
  });
  onTestFinished(() => client.close());
  const metadata = Metadata.fromHttp2Headers(headers);
  const workflow = await promisify(client.getWorkflow.bind(client))({ name: 'a' }, metadata);
  expect(workflow).toMatchObject({ metadata: { name: 'a' }, spec: { parallelism: 0 } });
});

test('one operation answers gRPC, HTTP/1.1 and HTTP/2 on one port and one connection', async () => {
  await using server = await serve({ GetWorkflow: async ({ name }) => ({ metadata: { name } }) });
  const request = encodeProtobuf('workflow.WorkflowGetRequest', { name: 'a' });
  const { body } = await server.grpc.call(grpcPath('GetWorkflow'), request, 'good');
  const overHttp2 = server.grpc.session.request({ ':path': '/api/v1/workflows/ns/b', ...headers });
  const overHttp1 = await fetch(`${server.url}/api/v1/workflows/ns/c`, { headers });

  expect(decodeProtobuf('workflow.v1alpha1.Workflow', body.subarray(5)).metadata).toEqual({ name: 'a' });
  expect((await json(overHttp2)).metadata).toEqual({ name: 'b' });
  expect((await overHttp1.json()).metadata).toEqual({ name: 'c' });
});

test('the path outranks the body, which may be absent or begin with a byte-order mark', async () => {
  await using server = await serve(
    { RetryWorkflow: async (request) => ({ metadata: request }) },
    { basePath: '/argo/' },
  );
  const put = async (prefix, body) =>
    (await fetch(`${server.url}${prefix}/api/v1/workflows/ns/a/retry`, { method: 'PUT', headers, body })).json();

  expect((await put('/argo', '\uFEFF{"name": "b", "namespace": "other"}')).metadata).toEqual({
    name: 'a',
    namespace: 'ns',
  });
  expect((await put('', undefined)).metadata).toEqual({ name: 'a', namespace: 'ns' });
});

test('a method with no operation is Unimplemented by name', async () => {
  await using server = await serve({});
  const message = 'Tiphys does not implement sync.SyncService/GetSyncLimit.';
  const response = await fetch(`${server.url}/api/v1/sync/ns/key`, { headers });

  expect([response.status, await response.json()]).toEqual([501, { code: 12, message }]);
  expect(await server.grpc.call(grpcPath('GetSyncLimit'), nothing, 'good')).toMatchObject({ code: 12, message });
});

test('an unexpected error goes to the log and not to the caller', async () => {
  const fault = new Error('marker-secret');
  await using server = await serve({ GetInfo: () => Promise.reject(fault) });
  const response = await fetch(`${server.url}/api/v1/info`, { headers });
  const { code, message } = await server.grpc.call(grpcPath('GetInfo'), nothing, 'good');

  expect([response.status, code]).toEqual([500, 13]);
  expect(message + (await response.text())).not.toContain('marker-secret');
  expect(server.logged).toEqual([fault, fault]);
});

test('a stranger is refused before the body has come', async () => {
  await using server = await serve({});
  const socket = connectTcp(server.port, '127.0.0.1');
  socket.write(`POST /api/v1/workflows/ns HTTP/1.1\r\nHost: x\r\nContent-Length: ${limits.fileBytes}\r\n\r\n`);
  const grpcHeaders = { ':method': 'POST', ':path': grpcPath('CreateWorkflow'), 'content-type': 'application/grpc' };

  expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 401/);
  expect(await outcomeOf(server.grpc.session.request(grpcHeaders))).toMatchObject({ code: 16 });
  socket.destroy();
});

test('the rate limit counts both transports, and each client apart', async () => {
  await using server = await serve({ GetInfo: async () => ({}) }, { perSecond: 2 });
  const viaProxy = (address) =>
    fetch(`${server.url}/api/v1/info`, { headers: { ...headers, 'x-forwarded-for': address } });
  const burst = (call) => Promise.all(Array.from({ length: 40 }, call));

  const refused = (await burst((_, index) => viaProxy(`claimed-${index}, 10.0.0.1`))).find(({ ok }) => !ok);
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '1']);
  const { status, headers: told } = await viaProxy('10.0.0.2');
  expect([status, told.get('x-ratelimit-limit'), told.get('x-ratelimit-remaining')]).toEqual([200, '2', '1']);
  const outcomes = await burst(() => server.grpc.call(grpcPath('GetInfo'), nothing, 'good'));
  expect(new Set(outcomes.map(({ code }) => code))).toEqual(new Set([0, 8]));
});

describe.each([
  ['gRPC', ({ grpc }) => grpc.open(grpcPath('WorkflowLogs'), nothing, 'good')],
  ['REST over HTTP/2', ({ grpc }) => grpc.session.request({ ':path': logsRoute, ...headers })],
  ['REST over HTTP/1.1', ({ url }) => get(url + logsRoute, { headers })],
])('a stream in %s', (_, open) => {
  test('takes little from its source while nobody reads, and closes the source when the reader leaves', async () => {
    const { state, run } = endlessLog();
    await using server = await serve({ WorkflowLogs: run, GetInfo: async () => ({}) });
    const stream = open(server).on('error', () => {});
    await once(stream, 'response');
    for (let before = -1; state.taken !== before && state.taken < 1000; await sleep(200)) before = state.taken;

    // The sockets' own buffers hold some.
    expect(state.taken).toBeLessThan(200);
    expect((await server.grpc.call(grpcPath('GetInfo'), nothing, 'good')).code).toBe(0);
    stream.destroy();
    await expect.poll(() => state.closed, { timeout: 30_000 }).toBe(true);
  });

  test('sends its headers before any message, and aborts the call when the reader leaves', async () => {
    let signal;
    async function* silence() {
      yield await once(signal, 'abort');
    }
    await using server = await serve({ WorkflowLogs: async (_request, call) => ((signal = call.signal), silence()) });
    const stream = open(server).on('error', () => {});
    await once(stream, 'response');

    expect(signal.aborted).toBe(false);
    stream.destroy();
    await expect.poll(() => signal.aborted, { timeout: 30_000 }).toBe(true);
  });
});

test.each([
  ['text/event-stream', (line) => `data: ${line}\n\n`],
  ['*/*', (line) => `${line}\n`],
])('a stream for Accept %s carries a later failure in band', async (accept, frame) => {
  async function* failing() {
    yield { content: 'a\nb' };
    throw new ApiError('NotFound', 'gone');
  }
  await using server = await serve({ WorkflowLogs: async () => failing() });
  const response = await fetch(server.url + logsRoute, { headers: { ...headers, accept } });

  expect(await response.text()).toBe(
    frame(String.raw`{"result":{"content":"a\nb"}}`) +
      frame('{"error":{"grpc_code":5,"http_code":404,"message":"gone","http_status":"Not Found"}}'),
  );
});

test('stopping ends the streams, and lets the other calls finish', async () => {
  const finish = Promise.withResolvers();
  let begun = 0;
  async function* waiting({ signal }) {
    begun++;
    await once(signal, 'abort');
    yield signal.throwIfAborted();
  }
  await using server = await serve({
    GetInfo: () => (begun++, finish.promise),
    WorkflowLogs: async (_request, call) => waiting(call),
  });
  const overRest = fetch(`${server.url}/api/v1/info`, { headers });
  const overGrpc = server.grpc.call(grpcPath('GetInfo'), nothing, 'good');
  const stream = server.grpc.call(grpcPath('WorkflowLogs'), nothing, 'good');
  await expect.poll(() => begun, { timeout: 30_000 }).toBe(3);

  const stopped = server.stop(600_000);
  expect(await stream).toMatchObject({ code: 14 });
  await expect(fetch(server.url)).rejects.toThrow('fetch failed');
  finish.resolve({ navColor: 'red' });
  expect(await (await overRest).json()).toEqual({ navColor: 'red' });
  expect((await overGrpc).code).toBe(0);
  await stopped;
});
