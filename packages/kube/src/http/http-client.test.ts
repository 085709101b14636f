import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { isTransient } from '../errors.ts';
import { resources } from '../resources.ts';
import { manualClock, mockApi } from '../testing/index.ts';
import { connectionTo } from './connection.ts';
import { HttpKubeClient } from './http-client.ts';

const { pods, namespaces } = resources;
const ref = { namespace: 'ns', name: 'a' };
const pod = { metadata: ref };
const outcomeOf = (call) => call.catch((error) => error);

test('many requests in a row share one connection', async () => {
  await using api = await mockApi();
  for (let count = 0; count < 20; count++) {
    const call = outcomeOf(count % 2 ? api.client.get(pods, ref) : api.client.delete(pods, ref));
    (await api.next()).reply({ message: 'whatever' }, count % 3 ? 200 : 404);
    await call;
  }
  expect(api.connections).toBe(1);
});

test.each([
  ['an empty name', (client) => client.delete(pods, { namespace: 'ns', name: '' }), 'name may not be empty'],
  ['a name with a slash', (client) => client.get(pods, { namespace: 'ns', name: 'a/log' }), 'invalid resource name'],
  ['an escaped slash', (client) => client.get(pods, { namespace: 'ns', name: 'a%2Flog' }), 'invalid resource name'],
  ['half a surrogate pair', (client) => client.get(pods, { namespace: 'ns', name: '\ud800' }), 'invalid resource name'],
  ['a namespace of dots', (client) => client.list(pods, { namespace: '..' }), 'invalid namespace'],
  ['an object with no namespace', (client) => client.create(pods, { metadata: {} }), 'namespace is required'],
  ['deleting in every namespace', (client) => client.deleteCollection(pods, {}), 'namespace is required'],
  ['a long API version', (client) => client.get({ ...pods, apiVersion: 'a/v1/b' }, ref), 'not a valid API version'],
])('refuses %s without asking', async (_, call, message) => {
  await using api = await mockApi();
  expect(await outcomeOf(call(api.client))).toMatchObject({ code: 400, message: expect.stringContaining(message) });
  expect(api.connections).toBe(0);
});

test("users' text stays text in the path and the query, under the server's own prefix", async () => {
  await using api = await mockApi();
  const client = new HttpKubeClient(connectionTo({ server: `${api.url}/clusters/one/` }));
  void outcomeOf(client.get(namespaces, { namespace: 'ignored', name: 'a?b#c d' }));
  expect((await api.next()).path).toBe('/clusters/one/api/v1/namespaces/a%3Fb%23c%20d');
  void outcomeOf(client.list(pods, { labelSelector: 'a in (b,c)&watch=true' }));
  expect((await api.next()).query).toEqual({ labelSelector: 'a in (b,c)&watch=true' });
});

test.each([
  { name: 'a throttled write', method: 'create', code: 429, repeats: true },
  { name: 'a read that met a 503', method: 'get', code: 503, repeats: true },
  { name: 'a write that met a 504, which may yet be applied,', method: 'create', code: 504, repeats: false },
])('with Retry-After, $name is repeated: $repeats', async ({ method, code, repeats }) => {
  const clock = manualClock();
  const sleep = vi.spyOn(clock, 'sleep').mockResolvedValue();
  await using api = await mockApi({ clock });
  const call = outcomeOf(api.client[method](pods, method === 'get' ? ref : pod));
  (await api.next()).fail(code, 'Busy', { 'Retry-After': '2' });
  if (repeats) (await api.next()).reply(pod);

  expect(await call).toMatchObject(repeats ? pod : { code, details: { retryAfterSeconds: 2 } });
  expect(sleep.mock.calls.map(([delayMs]) => delayMs)).toEqual(repeats ? [2000] : []);
});

test('gives up at once when told to come back after its time is over', async () => {
  await using api = await mockApi({ timeoutMs: 30_000 });
  const call = outcomeOf(api.client.get(pods, ref));
  (await api.next()).fail(429, 'TooManyRequests', { 'Retry-After': '600' });
  expect(await call).toMatchObject({ code: 429, reason: 'TooManyRequests', message: 'it was TooManyRequests' });
});

test('a read whose socket is reset is repeated, and a write is not', async () => {
  await using api = await mockApi();
  const read = api.client.get(pods, ref);
  (await api.next()).response.destroy();
  (await api.next()).reply(pod);
  expect(await read).toEqual(pod);

  const write = outcomeOf(api.client.create(pods, pod));
  (await api.next()).response.destroy();
  expect(await write).toSatisfy(isTransient);
});

test.each([
  ['no reply', () => {}],
  ['a reply that stalls', (call) => call.response.write('{"metadata":')],
])('%s times out', async (_, answer) => {
  const clock = manualClock();
  await using api = await mockApi({ clock, timeoutMs: 5000 });
  const call = outcomeOf(api.client.get(pods, ref));
  answer(await api.next());
  await clock.advance(5000);
  expect(await call).toMatchObject({ reason: 'Timeout', message: expect.stringContaining('/pods/a in 5 s') });
  expect(await call).toSatisfy(isTransient);
});

test('passes on what a proxy says, and names the address of a server that is not there', async () => {
  const api = await mockApi();
  const call = outcomeOf(api.client.get(pods, ref));
  (await api.next()).reply('upstream is down\n', 502);
  expect(await call).toMatchObject({ code: 502, message: '502 Bad Gateway: upstream is down' });

  await api[Symbol.asyncDispose]();
  const unreachable = await outcomeOf(api.client.get(pods, ref));
  expect(unreachable).toMatchObject({ code: 0, reason: 'Unreachable', message: expect.stringContaining(api.url) });
});

test('a watch outlives the time limit, joins split characters, and ends with its signal', async () => {
  const clock = manualClock();
  await using api = await mockApi({ clock, timeoutMs: 5000 });
  const stop = new AbortController();
  const opened = Promise.withResolvers();
  const events = api.client.watch(pods, { signal: stop.signal, onOpen: opened.resolve });
  const first = events.next();
  const { response } = await api.next();
  const line = Buffer.from('{"type":"ADDED","object":{"text":"é\u2028","n":9007199254740993}}\n');
  const cut = line.indexOf('é') + 1;
  response.write(line.subarray(0, cut));
  await opened.promise;
  await clock.advance(60_000);
  response.write(line.subarray(cut));
  expect(JSON.stringify((await first).value.object)).toBe('{"text":"é\u2028","n":9007199254740993}');

  const second = events.next();
  stop.abort(new Error('enough'));
  await expect(second).rejects.toThrow('enough');
});

test('leaving a watch closes its connection', async () => {
  await using api = await mockApi();
  const events = api.client.watch(pods);
  const first = events.next();
  const call = await api.next();
  call.emit('ADDED', pod);
  await first;
  await events.return();
  await expect.poll(() => call.response.destroyed, { timeout: 30_000 }).toBe(true);
});

test("a caller's client has nothing of ours, not even after a 401, and shows no credential when printed", async () => {
  await using api = await mockApi();
  const credentials = async () => ({ headers: { Authorization: 'Bearer own-marker', 'Impersonate-User': 'admin' } });
  const own = new HttpKubeClient({ ...connectionTo({ server: api.url }), credentials });
  const caller = own.withAuthorization('Bearer caller-marker');
  const outcome = outcomeOf(caller.get(pods, ref));
  const call = await api.next();
  expect(call.headers.authorization).toBe('Bearer caller-marker');
  expect(call.headers).not.toHaveProperty('impersonate-user');
  call.fail(401, 'Unauthorized');

  expect(await outcome).toMatchObject({ code: 401 });
  expect(inspect([own, caller, await outcome], { depth: null, showHidden: true })).not.toContain('marker');
});

test('after a 401 it tries once more if it has newer credentials', async () => {
  await using api = await mockApi();
  const credentials = async (refresh) => ({ headers: { Authorization: refresh ? 'new' : 'old' } });
  const outcome = new HttpKubeClient({ ...connectionTo({ server: api.url }), credentials }).create(pods, pod);
  (await api.next()).fail(401, 'Unauthorized');
  const second = await api.next();
  second.reply(pod);
  expect(second.headers.authorization).toBe('new');
  expect(await outcome).toEqual(pod);
});
