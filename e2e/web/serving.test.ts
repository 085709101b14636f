import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';
import { beforeAll, expect, test } from 'vitest';
import { pause } from '../database/support.ts';
import { apiUserRights, installedApi, startOwnServer, useSandbox } from '../support/index.ts';
import { webFolder } from './fixtures.ts';
import { box, button, confirm, editor, enterYaml, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-serving');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

test("the installed server gives the UI at Argo's addresses, under a strict policy", async () => {
  for (const path of ['/', '/login', '/workflows/a/b', '/workflow-templates/a/b', '/cron-workflows/a']) {
    const { status, headers } = await installedApi.call(`GET ${path}`);
    expect([path, status, headers['cache-control']]).toEqual([path, 200, 'no-store']);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(headers['content-security-policy']).not.toContain('unsafe');
  }
  const [script] = /assets\/main-\w+\.js/.exec((await installedApi.call('GET /')).text);
  const { headers } = await installedApi.call(`GET /${script}`, { headers: { 'Accept-Encoding': 'gzip' } });
  expect(headers).toMatchObject({ 'content-encoding': 'gzip', 'cache-control': expect.stringContaining('immutable') });
  expect((await installedApi.call('GET /assets/..%2Fmain.mjs')).status).toBe(404);
});

test('only a valid token becomes a cookie, and no other site ends the session', async () => {
  const { headers } = await api.call('POST /login', { headers: { Origin: 'https://argo.example.com' } });
  expect(headers['set-cookie']).toEqual([
    `authorization=Bearer%20${api.token}; Path=/; HttpOnly; Secure; SameSite=Lax`,
  ]);
  expect((await api.as('made-up').call('POST /login')).status).toBe(401);
  expect((await api.call('POST /logout', { headers: { 'Sec-Fetch-Site': 'cross-site' } })).status).toBe(403);
});

test('the previews refuse what the real calls would, and give every problem its path', async () => {
  const { metadata } = await ns.run({ spec: pause('0') });
  const plan = (body) => api.call(`POST /api/v1/workflows/${ns.name}/${metadata.name}/retry-plan`, { body });
  expect((await plan()).json.message).toContain('To retry a succeeded workflow');
  expect((await plan({ parameters: 'a=b' })).status).toBe(400);
  const all = { restartSuccessful: true, nodeFieldSelector: 'phase=Succeeded' };
  expect((await plan(all)).json).toEqual({
    nodes: [metadata.name],
    chosen: [metadata.name],
    pods: [],
    expect: expect.any(String),
  });

  const problems = (body) => api.call(`POST /api/v1/problems/${ns.name}`, { body });
  const { json } = await problems({ kind: 'Workflow', metadata: { name: 'a' }, spec: { a: 1, b: 1, c: 1, d: 1 } });
  expect(json.problems.map(({ path }) => path.join('.'))).toEqual(['spec.a', 'spec.b', 'spec.c', 'spec.d']);
  expect((await problems({ kind: 'Pod' })).status).toBe(400);
});

test('under a base path, single sign-on leads back to the page that was asked for, and the UI works', async () => {
  await using folder = await webFolder();
  await using providerServer = createServer();
  await once(providerServer.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${providerServer.address().port}`;
  await ns.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'client' },
    stringData: { id: 'tiphys', secret: 'shared' },
  });
  await ns.account('signed-on', []);
  await ns.kubectl(['annotate', 'serviceaccount', 'signed-on', 'workflows.argoproj.io/rbac-rule=true']);
  // The test goes on to a cluster template.
  const role = ['--clusterrole=argo-api-user', `--serviceaccount=${ns.name}:signed-on`];
  await ns.kubectl(['create', 'clusterrolebinding', ns.name, ...role]);
  await using cleanUp = new AsyncDisposableStack();
  cleanUp.defer(async () => {
    await ns.kubectl(['delete', 'clusterrolebinding', ns.name]);
  });
  const config = {
    sso: JSON.stringify({
      issuer,
      clientId: { name: 'client', key: 'id' },
      clientSecret: { name: 'client', key: 'secret' },
    }),
    links: JSON.stringify([{ name: 'Dashboard', scope: 'workflow', url: 'https://example.com/${metadata.name}' }]),
    navColor: 'orange',
    columns: JSON.stringify([{ name: 'Team', type: 'label', key: 'team' }]),
  };
  const flags = ['--auth-mode=sso', '--secure=false', '--base-href=/argo/'];
  await using server = await startOwnServer(ns.name, flags, config, { TIPHYS_WEB_FOLDER: folder.path });
  const redirect_uris = [new URL('/argo/oauth2/callback', server.api.url).href];
  const provider = new Provider(issuer, { clients: [{ client_id: 'tiphys', client_secret: 'shared', redirect_uris }] });
  const answer = provider.callback();
  providerServer.on('request', (request, response) => {
    // The provider's pages would fetch a font from the internet.
    response.setHeader('Content-Security-Policy', "default-src 'none'; style-src 'unsafe-inline'");
    void answer(request, response);
  });
  const labels = { team: 'ledger', 'workflows.argoproj.io/controller-instanceid': server.instanceId };
  await ns.submit({ metadata: { name: 'parked', labels }, spec: pause() });

  const wanted = `/argo/workflows/${ns.name}?name=park`;
  await using visit = await open(server.api, wanted);
  const { page } = visit;
  await page.getByRole('link', { name: 'Continue with single sign-on' }).click();
  await page.locator('[name=login]').fill('ada');
  await page.locator('[name=password]').fill('any');
  await page.keyboard.press('Enter');
  await button(page, 'Continue').click();
  await page.getByRole('cell', { name: 'ledger' }).waitFor();
  expect(page.url()).toBe(server.api.url.origin + wanted);

  await page.getByRole('link', { name: 'parked' }).click();
  await page.getByText('No controller has taken this workflow yet').waitFor();
  expect(await page.getByRole('link', { name: 'Dashboard' }).getAttribute('href')).toBe('https://example.com/parked');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await page.getByRole('textbox', { name: 'YAML' }).getByText('ledger').waitFor();
  expect(await page.locator('.top-bar').evaluate((bar) => bar.style.borderTopColor)).toBe('orange');

  await page.getByRole('link', { name: 'Cluster templates' }).click();
  await page.getByRole('link', { name: 'New cluster template' }).click();
  const template = { kind: 'ClusterWorkflowTemplate', metadata: { name: ns.name }, spec: pause() };
  // The page's own example has a `main` too. A check of the text that was still to come would open the dialog below early.
  await enterYaml(page, JSON.stringify(template).replaceAll('"main"', '"typed"'));
  await box(page, 'typed').waitFor();

  // The session ends under the open editor, and sign-on takes place in another tab.
  await page.context().clearCookies({ name: 'authorization' });
  await button(page, 'Create').click();
  const signOn = page.getByRole('dialog').getByRole('link', { name: 'Continue with single sign-on' });
  const [other] = await Promise.all([page.context().waitForEvent('page'), signOn.click()]);
  await other.getByRole('heading', { name: 'Your account' }).waitFor();
  await other.close();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect(await editor(page).innerText()).toContain(ns.name);
  await button(page, 'Create').click();
  await confirm(page, 'Submit');
  await page.getByText('From the cluster template').getByRole('link').click();
  await page.getByRole('tab', { name: 'Runs' }).waitFor();
  await confirm(page, 'Delete');
  await page.getByRole('link', { name: 'API' }).click();
  await page.getByText('SubmitWorkflow', { exact: true }).click();
  await page.getByText(`${server.api.url.origin}/argo/api/v1/workflows/{namespace}/submit`).waitFor();
  await page.goto(`/argo/widgets/workflow-status-badges/${ns.name}?name=parked`);
  expect(await page.getByRole('link', { name: 'parked pending' }).getAttribute('href')).toBe(
    `/argo/workflows/${ns.name}/parked`,
  );

  await page.goto('/argo');
  await page.waitForURL(`/argo/workflows/${ns.name}`);
  await button(page, 'Sign out').click();
  await page.waitForURL('/argo/login');
  expect((await page.request.get('/argo/api/v1/userinfo')).status()).toBe(401);
});
