import { resources } from '@tiphys/kube';
import { freePort } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { pause } from '../database/support.ts';
import {
  allow,
  apiUserRights,
  client,
  eventually,
  installedApi,
  startOwnServer,
  useSandbox,
} from '../support/index.ts';
import { argoObject, webFolder } from './fixtures.ts';
import { box, button, editor, panel, phaseShown, tab, typeAfter, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-sessions');
const open = useBrowser();

test('a user who may only read is offered nothing that would be refused', async () => {
  const reading = (await apiUserRights())
    .filter((rule) => !rule.resources.includes('secrets'))
    .map((rule) => ({ ...rule, verbs: rule.verbs.filter((verb) => ['get', 'list', 'watch'].includes(verb)) }));
  const api = installedApi.as(await ns.account('reader', reading));
  await ns.apply(
    argoObject('WorkflowTemplate', 'shown', pause()),
    argoObject('CronWorkflow', 'shown', { schedules: ['0 0 29 2 *'], workflowSpec: pause() }),
  );
  const making = {
    name: 'main',
    container: { image: 'busybox', command: ['touch', '/tmp/a'] },
    outputs: { artifacts: [{ name: 'a', path: '/tmp/a' }] },
  };
  await ns.run({ metadata: { name: 'ended' }, spec: { entrypoint: 'main', templates: [making] } });
  await ns.submit({ metadata: { name: 'waiting' }, spec: pause() });

  await using visit = await open(api, '/userinfo');
  const { page } = visit;
  const changes =
    /^(New |Write one|Submit|Create|Run now|Save|Retry|Skip step|Resume|Suspend$|Stop|Terminate|Resubmit|Delete|Open a|Download a$)/;
  for (const [path, act] of [
    [`/workflows/${ns.name}`, () => page.getByLabel('Choose all').check()],
    [`/workflows/${ns.name}/waiting?nodeId=waiting`, () => panel(page).waitFor()],
    [`/workflows/${ns.name}/ended?nodeId=ended`, () => panel(page).getByText('a.tgz').waitFor()],
    [`/workflow-templates/${ns.name}`, () => page.getByRole('link', { name: 'shown' }).waitFor()],
    [`/workflow-templates/${ns.name}/shown?tab=yaml&sidePanel=submit`, () => box(page, 'main').waitFor()],
    [`/cron-workflows/${ns.name}/shown`, () => page.getByText('No runs yet').waitFor()],
    [`/new/workflows/${ns.name}`, () => page.getByText('You may not create workflows').waitFor()],
  ]) {
    const answered = page.waitForResponse(/api\/v1\/rights/);
    await page.goto(path);
    await Promise.all([act(), answered]);
    await page.waitForTimeout(500);
    const offered = page.getByRole('button', { name: changes }).or(page.getByRole('link', { name: changes }));
    const expected = path.startsWith('/new') ? ['Open a file'] : [];
    expect([path, (await offered.allInnerTexts()).map((text) => text.trim())]).toEqual([path, expected]);
  }
});

test('a token that expires under an open editor is replaced there, and the text is saved', async () => {
  const api = installedApi.as(await ns.account('expiring', await apiUserRights()));
  await ns.apply(argoObject('WorkflowTemplate', 'edited', pause('0', { priority: 1 })));
  await using visit = await open(api, `/workflow-templates/${ns.name}/edited?tab=yaml`);
  const { page } = visit;
  await typeAfter(page, 'priority', '2');
  // No token lasts less than ten minutes, but one ends with its account.
  await ns.kubectl(['delete', 'serviceaccount', 'expiring']);
  const dialog = page.getByRole('dialog', { name: 'Your session has ended' });
  await button(dialog, 'Not now').click();
  await button(page, 'Save').click();
  await page.getByText('this was not done').waitFor();
  await button(page, 'Sign in').click();
  await dialog.getByLabel('Kubernetes token').fill(await ns.account('successor', await apiUserRights()));
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'successor' }).waitFor();
  await button(page, 'Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();
  expect((await client.get(resources.workflowTemplates, { namespace: ns.name, name: 'edited' })).spec.priority).toBe(
    12,
  );
});

test('an open page says that the server is gone, keeps what was typed, and catches up when it is back', async () => {
  await using folder = await webFolder();
  const flags = ['--auth-mode=server', '--secure=false', `--port=${await freePort()}`];
  const start = (more = []) => startOwnServer(ns.name, [...flags, ...more], {}, { TIPHYS_WEB_FOLDER: folder.path });
  await using first = await start();
  const metadata = { name: 'followed', labels: { 'workflows.argoproj.io/controller-instanceid': first.instanceId } };
  await ns.submit({ metadata, spec: pause('0', { arguments: { parameters: [{ name: 'who', value: 'ada' }] } }) });
  await using visit = await open(first.api, `/workflows/${ns.name}/followed`);
  const { page } = visit;
  await button(page, 'Resubmit').click();
  await page.getByLabel('who').fill('bob');

  await first[Symbol.asyncDispose]();
  await page.getByText('This may be out of date').waitFor();
  await client.patch(
    resources.workflows,
    { namespace: ns.name, name: 'followed' },
    { type: 'merge', body: { status: { phase: 'Failed' } } },
  );
  await using _second = await start([`--configmap=${first.instanceId}`]);
  await phaseShown(page, 'Failed');
  expect(await page.getByText('This may be out of date').count()).toBe(0);
  await button(page.getByRole('dialog'), 'Resubmit').click();
  await page.waitForURL(/followed-/);
  await tab(page, 'YAML').click();
  await editor(page).getByText('value: bob').waitFor();
});

test("a cluster template's runs are found in any namespace, and bindings and plugins have pages", async () => {
  const api = installedApi.as(await ns.account('admin', [allow('list', '', 'configmaps')]));
  await using cleanUp = new AsyncDisposableStack();
  await ns.kubectl([
    'create',
    'clusterrolebinding',
    ns.name,
    '--clusterrole=argo-api-user',
    `--serviceaccount=${ns.name}:admin`,
  ]);
  cleanUp.defer(() => ns.kubectl(['delete', 'clusterrolebinding,clusterworkflowtemplate', ns.name]));
  const workflowTemplateRef = { name: ns.name, clusterScope: true };
  const plugin = { name: 'chat-executor-plugin', labels: { 'workflows.argoproj.io/configmap-type': 'ExecutorPlugin' } };
  await ns.apply(
    argoObject('ClusterWorkflowTemplate', ns.name, pause('0')),
    argoObject('WorkflowEventBinding', 'on-push', {
      event: { selector: 'payload.ok' },
      submit: { workflowTemplateRef },
    }),
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: plugin, data: { 'sidecar.container': 'name: chat' } },
  );
  await ns.run({ metadata: { name: 'from-cluster' }, spec: { workflowTemplateRef } });

  await using visit = await open(api, `/workflow-event-bindings/${ns.name}`, { viewport: { width: 375, height: 700 } });
  const { page } = visit;
  const target = await page
    .getByRole('article', { name: 'on-push' })
    .getByRole('link', { name: ns.name })
    .getAttribute('href');
  await button(page, 'Menu').click();
  await page.getByRole('link', { name: 'Plugins' }).click();
  await page.getByRole('article', { name: 'chat' }).getByText('at least one port is mandatory').waitFor();
  await page.getByText('You may not list ConfigMaps in argo').waitFor();
  await page.goto('/workflows/kube-system');
  await page.getByText('No workflows in kube-system').waitFor();
  await page.goto(target);
  await page.getByRole('link', { name: 'from-cluster' }).waitFor();
  await eventually(async () => expect(await page.evaluate("document.querySelector('main').scrollWidth")).toBe(375));
});
