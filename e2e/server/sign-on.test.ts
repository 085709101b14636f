import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import Provider from 'oidc-provider';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { allow, apiUserRights, client, eventually, useSandbox } from '../support/index.ts';
import { startOwnServer } from '../support/server.ts';

const ns = useSandbox('sign-on');
const team = useSandbox('sign-on-team');
const guids = (count) => Array.from({ length: count }, (_, index) => `argo-${hash('md5', `${index}`)}`);
const groupsOf = {
  many: ['argo-users', ...guids(400)],
  countless: guids(2000),
  ada: ['argo-admins', 'argo-users', 'chess'],
  bob: ['argo-users'],
  eve: ['chess'],
};
const providerServer = createServer();
let server;

async function ruleAccount(sandbox, name, rule, precedence, rights) {
  await sandbox.account(name, rights);
  const annotations = [`rbac-rule=${rule}`, `rbac-rule-precedence=${precedence}`].map(
    (text) => `workflows.argoproj.io/${text}`,
  );
  await sandbox.kubectl(['annotate', 'serviceaccount', name, ...annotations]);
}

beforeAll(async () => {
  await once(providerServer.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${providerServer.address().port}`;
  const everything = await apiUserRights();
  const reading = [allow('list', 'argoproj.io', 'workflows')];
  await Promise.all([
    ns.apply({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'client' },
      stringData: { id: 'tiphys', secret: 'shared' },
    }),
    ruleAccount(ns, 'admin', "'argo-admins' in groups", 2, everything),
    ruleAccount(ns, 'reader', "'argo-users' in groups", 0, reading),
    ruleAccount(ns, 'broken', 'groups >', 9, reading),
    ruleAccount(team, 'member', "email == 'bob@example.com'", 1, reading),
  ]);
  // It has no `rbac`: the rules apply all the same.
  const sso = {
    issuer,
    clientId: { name: 'client', key: 'id' },
    clientSecret: { name: 'client', key: 'secret' },
    scopes: ['email', 'groups'],
    filterGroupsRegex: ['^argo-'],
    userInfoPath: '/me',
  };
  const flags = ['--auth-mode=sso', '--secure=false', '--sso-delegate-rbac-to-namespace=true'];
  server = await startOwnServer(ns.name, flags, { sso: JSON.stringify(sso) });

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'tiphys',
        client_secret: 'shared',
        redirect_uris: [new URL('/oauth2/callback', server.api.url).href],
      },
    ],
    claims: { email: ['email'], groups: ['groups'] },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub}@example.com`, groups: groupsOf[sub] }),
    }),
  });
  providerServer.on('request', provider.callback());
});

afterAll(async () => {
  await server?.[Symbol.asyncDispose]();
  providerServer.close();
});

/** Goes through the provider's forms as a browser would, and stops where the server sends it last. */
async function signIn(user, { redirect = '/workflows', beforeCallback = () => {} } = {}) {
  const cookies = new Map();
  let url = new URL(`/oauth2/redirect?redirect=${encodeURIComponent(redirect)}`, server.api.url);
  let form;
  for (;;) {
    const isCallback = url.pathname === '/oauth2/callback';
    if (isCallback) beforeCallback(url, cookies);
    const headers = { Cookie: Array.from(cookies, (pair) => pair.join('=')).join('; ') };
    const response = await fetch(url, { method: form ? 'POST' : 'GET', body: form, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) cookies.set(.../^([^=]+)=([^;]*)/.exec(cookie).slice(1));
    const location = response.headers.get('location');
    const page = await response.text();
    if (isCallback) {
      const token = decodeURIComponent(cookies.get('authorization') ?? '').replace('Bearer ', '');
      return {
        response,
        location,
        api: server.api.as(token),
        cookie: Array.from(cookies, (pair) => pair.join('=')).join('; '),
      };
    }
    form = location
      ? undefined
      : new URLSearchParams({ prompt: /name="prompt" value="(\w+)"/.exec(page)[1], login: user, password: 'any' });
    url = new URL(location ?? url, url);
  }
}

const spec = { entrypoint: 'main', templates: [{ name: 'main', suspend: {} }] };
const create = (api) =>
  api.call(`POST /api/v1/workflows/${ns.name}`, { body: { workflow: { metadata: { generateName: 'by-' }, spec } } });
const listStatus = async (api, sandbox) => (await api.call(`GET /api/v1/workflows/${sandbox.name}`)).status;

test('a user signs in, and acts as the account of the highest rule that holds', async () => {
  const { api, cookie, location, response } = await signIn('ada');
  expect(location).toBe('/workflows');
  expect(response.headers.getSetCookie()[0]).toMatch(/Max-Age=36000; Path=\/; HttpOnly; SameSite=Lax/);
  expect((await server.api.call('GET /api/v1/userinfo', { headers: { Cookie: cookie } })).json).toMatchObject({
    subject: 'ada',
    email: 'ada@example.com',
    groups: ['argo-admins', 'argo-users'],
    serviceAccountName: 'admin',
  });
  expect((await create(api)).json.metadata.labels).toMatchObject({
    [labels.creator]: 'ada',
    [`${labels.creator}-email`]: 'ada.at.example.com',
  });
  expect(await listStatus(api, team)).toBe(403);
});

test("another gets only that account's rights, and a namespace's own where its rule ranks higher", async () => {
  const { api } = await signIn('bob');
  expect([await listStatus(api, ns), (await create(api)).status, await listStatus(api, team)]).toEqual([200, 403, 200]);
});

test('a user with hundreds of groups gets a session in several cookies, which signing out clears', async () => {
  const { response, cookie } = await signIn('many');
  expect(Math.max(...response.headers.getSetCookie().map(({ length }) => length))).toBeLessThan(4096);
  const headers = { Cookie: cookie };
  expect((await server.api.call('GET /api/v1/userinfo', { headers })).json.groups).toEqual(groupsOf.many);
  const cleared = (await server.api.call('POST /logout', { headers })).headers['set-cookie'];
  expect(cleared.map((each) => each.split('=;')[0])).toEqual(cookie.match(/\bauthorization(-\d)?/g));
  expect((await signIn('countless')).response.status).toBe(400);
});

test('one whom no rule matches is refused', async () => {
  const { status, json } = await (await signIn('eve')).api.call('GET /api/v1/userinfo');
  expect([status, json.message]).toEqual([403, expect.stringContaining('rbac-rule')]);
});

test.each([
  ['another state', (url) => url.searchParams.set('state', 'other')],
  ['no record of the sign-in', (_url, cookies) => cookies.delete('sign-in')],
])('a callback with %s gives no session', async (_name, beforeCallback) => {
  const { response } = await signIn('ada', { beforeCallback });
  expect([response.status, response.headers.getSetCookie()]).toEqual([401, []]);
});

test.each(['https://example.com/', '//example.com/'])('a sign-in does not lead on to %s', async (redirect) => {
  expect((await signIn('bob', { redirect })).location).toBe('/');
});

test('no token and a made-up session are refused', async () => {
  expect([await listStatus(server.api, ns), await listStatus(server.api.as('v2:made-up'), ns)]).toEqual([401, 401]);
});

test("with rbac turned off, nobody gets the server's account", { concurrent: false }, async () => {
  const { api } = await signIn('ada');
  const configMap = { namespace: ns.name, name: server.instanceId };
  const { data } = await client.get(resources.configMaps, configMap);
  const setSso = (sso) => client.patch(resources.configMaps, configMap, { type: 'merge', body: { data: { sso } } });
  await setSso(JSON.stringify({ ...JSON.parse(data.sso), rbac: { enabled: false } }));
  await eventually(async () =>
    expect((await api.call('GET /api/v1/userinfo')).text).toContain('rbac.enabled is false'),
  );
  await setSso(data.sso);
  await eventually(async () => expect(await listStatus(api, ns)).toBe(200));
});

test('deleting the key ends every session', { concurrent: false }, async () => {
  const { api } = await signIn('bob');
  await client.delete(resources.secrets, { namespace: ns.name, name: 'sso' });
  await eventually(async () => expect(await listStatus(api, ns)).toBe(401), { timeoutMs: 60_000, intervalMs: 1000 });
});
