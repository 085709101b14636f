import type { HttpTemplate } from '@tiphys/core';
import { KubeError, systemClock, type KubeClient } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { serve, taskContext } from '../testing/servers.ts';
import { readSecretKey } from '../secrets.ts';
import { httpRunner } from './http-runner.ts';
import { sendHttp, type SendHttp } from './send.ts';

const client = {
  async get(_resource: unknown, { name }: { name: string }) {
    if (name !== 'login') throw new KubeError({ code: 404, message: 'not found' });
    return { data: { token: Buffer.from('marker-secret\n').toString('base64') } };
  },
} as unknown as KubeClient;
const secretHeader = (name: string, key: string, optional?: boolean) => ({
  name: 'x-key',
  valueFrom: { secretKeyRef: { name, key, optional } },
});

function run(
  http: HttpTemplate,
  { send = sendHttp as SendHttp, signal = new AbortController().signal, attemptId = 'a' } = {},
) {
  return httpRunner({
    clock: systemClock,
    send,
    readSecretKey: (...key) => readSecretKey({ client, clock: systemClock, namespace: 'ns' }, ...key),
  })({ http }, { ...taskContext(signal), attemptId });
}

const echo = () =>
  serve(({ method, url, headersDistinct: headers }, response, body) =>
    response.end(JSON.stringify({ method, url, headers, body })),
  );
const echoed = async (http: HttpTemplate) => JSON.parse((await run(http)).outputs?.result ?? '');

test('sends the method, every header and the body, and implies no content type', async () => {
  await using server = await echo();
  const headers = [
    { name: 'x-a', value: '1' },
    { name: 'X-A', value: '2' },
    { name: 'host', value: 'site.test' },
    secretHeader('login', 'token'),
  ];
  const seen = await echoed({ url: `${server.url}/p?q=1`, method: 'DELETE', headers, body: 'héllo' });
  expect(seen).toMatchObject({ method: 'DELETE', url: '/p?q=1', body: 'héllo' });
  expect(seen.headers).toMatchObject({ 'x-a': ['1', '2'], host: ['site.test'], 'x-key': ['marker-secret'] });
  expect(seen.headers).not.toHaveProperty('content-type');
});

test("the idempotency key is a quoted UUID, and the attempt's own", async () => {
  await using server = await serve(({ headers }, response) => response.end(headers['idempotency-key']));
  const keyOf = async (attemptId: string) => (await run({ url: server.url }, { attemptId })).outputs?.result;
  const [first, repeated, other] = await Promise.all(['uid/node/0', 'uid/node/0', 'uid/node/1'].map(keyOf));
  expect(first).toMatch(/^"[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}"$/);
  expect(repeated).toBe(first);
  expect(other).not.toBe(first);
});

test.each([
  { name: 'Idempotency-Key', value: 'mine' },
  { name: 'idempotency-key', value: 'mine' },
  { name: 'IDEMPOTENCY-KEY', value: '' },
  { ...secretHeader('login', 'token'), name: 'idempotency-KEY', value: 'marker-secret' },
])("a step's own $name is the only one", async (header) => {
  await using server = await echo();
  expect((await echoed({ url: server.url, headers: [header] })).headers['idempotency-key']).toEqual([header.value]);
});

test.each([
  { status: 307, method: 'POST', isKept: true },
  { status: 308, method: 'POST', isKept: true },
  { status: 302, method: 'GET', isKept: true },
  // Go's client turns any method but HEAD into a GET.
  { status: 302, method: 'PUT', isKept: false },
  { status: 302, method: 'POST', isKept: false },
  { status: 303, method: 'PUT', isKept: false },
  { status: 303, method: 'POST', headers: [{ name: 'idempotency-key', value: 'mine' }], isKept: true },
])('a $status after a $method keeps the idempotency key: $isKept', async ({ status, isKept, ...http }) => {
  const keys: unknown[] = [];
  await using server = await serve(({ url, headers }, response) => {
    keys.push(headers['idempotency-key']);
    response.writeHead(url === '/' ? status : 200, { location: '/next' }).end();
  });
  await run({ url: server.url, ...http });
  expect(keys).toEqual([expect.any(String), isKept ? keys[0] : undefined]);
});

test('a body that is not UTF-8 is no result, and the message says so', async () => {
  await using server = await serve((_request, response) => response.end(Buffer.from([0x63, 0xe9])));
  expect(await run({ url: server.url })).toEqual({
    phase: 'Succeeded',
    message: expect.stringMatching(/^the result was not kept: .*not UTF-8/),
  });
});

test('the method is GET unless given, and bytes beat the body', async () => {
  await using server = await echo();
  expect(await echoed({ url: server.url, body: 'no', bodyFrom: { bytes: btoa('yes') } })).toMatchObject({
    method: 'GET',
    body: 'yes',
  });
});

test.each([
  { status: 204, condition: undefined, message: undefined },
  { status: 500, condition: undefined, message: 'received non-2xx response code: 500' },
  { status: 404, condition: 'response.statusCode == 404 && response.body contains "ok"', message: undefined },
  { status: 200, condition: 'response.headers["X-Reply-Id"][0] == "7" && request.method == "GET"', message: undefined },
  {
    status: 200,
    condition: 'response.body == "no"',
    message: `successCondition 'response.body == "no"' evaluated false`,
  },
  { status: 200, condition: 'response.body', message: expect.stringContaining('cannot be evaluated') },
])('status $status with condition $condition', async ({ status, condition, message }) => {
  await using server = await serve((_request, response) => response.writeHead(status, { 'x-reply-id': '7' }).end('ok'));
  const result = status === 204 ? '' : 'ok';
  expect(await run({ url: server.url, successCondition: condition })).toEqual({
    phase: message ? 'Failed' : 'Succeeded',
    message,
    outputs: { result },
  });
});

test('a condition cannot read a Secret', async () => {
  await using server = await echo();
  const successCondition = 'request.headers["X-Key"][0] == "[redacted]"';
  expect(await run({ url: server.url, headers: [secretHeader('login', 'token')], successCondition })).toMatchObject({
    phase: 'Succeeded',
  });
});

test('a missing Secret or key fails the step unless it is optional', async () => {
  await using server = await echo();
  await expect(run({ url: server.url, headers: [secretHeader('other', 'token')] })).rejects.toThrow(
    'Secret "other" does not exist',
  );
  await expect(run({ url: server.url, headers: [secretHeader('login', 'pin')] })).rejects.toThrow('has no key "pin"');
  expect((await echoed({ url: server.url, headers: [secretHeader('login', 'pin', true)] })).headers).not.toHaveProperty(
    'x-key',
  );
});

test('a redirect to another host leaves a Secret behind', async () => {
  await using other = await echo();
  await using server = await serve((_request, response) => response.writeHead(307, { location: other.url }).end());
  const seen = await echoed({
    url: server.url,
    method: 'POST',
    body: 'again',
    headers: [secretHeader('login', 'token')],
  });
  expect(seen).toMatchObject({ method: 'POST', body: 'again' });
  expect(seen.headers).not.toHaveProperty('x-key');
});

test('a relative redirect keeps the address and the Host header', async () => {
  await using server = await serve(({ url, headers }, response) =>
    url === '/' ? response.writeHead(302, { location: '/next' }).end() : response.end(`${headers.host}${url}`),
  );
  const { outputs } = await run({ url: server.url, headers: [{ name: 'Host', value: 'localhost:1' }] });
  expect(outputs?.result).toBe('localhost:1/next');
});

test('a body may fill the limit but not pass it', async () => {
  await using server = await serve(({ url }, response) =>
    response.end('x'.repeat(256 * 1024 + (url === '/over' ? 1 : 0))),
  );
  expect((await run({ url: server.url })).outputs?.result).toHaveLength(256 * 1024);
  await expect(run({ url: `${server.url}/over` })).rejects.toThrow('larger than 256 KiB');
});

test('there is no timeout unless one is given, which covers the body', async () => {
  const send: SendHttp = async ({ timeoutMs }) => ({
    statusCode: 200,
    statusMessage: '',
    headers: {},
    body: String(timeoutMs),
  });
  expect((await run({ url: 'http://localhost' }, { send })).outputs?.result).toBe(String(2 ** 31 - 1));
  await using server = await serve((_request, response) => response.write('never ends'));
  await expect(run({ url: server.url, timeoutSeconds: 1 })).rejects.toThrow(`GET ${server.url}: timed out after 1 s`);
});

test('cancelling the task closes the connection', async () => {
  const cancel = new AbortController();
  const closed = Promise.withResolvers();
  await using server = await serve((_request, response) => {
    response.on('close', () => closed.resolve(true));
    cancel.abort(new Error('cancelled'));
  });
  await expect(run({ url: server.url }, { signal: cancel.signal })).rejects.toThrow('cancelled');
  await closed.promise;
});

test.each(['example', 'file:///etc/passwd'])('%s is not a URL to call', async (url) => {
  await expect(run({ url })).rejects.toThrow('is not an http:// or https:// URL');
});
