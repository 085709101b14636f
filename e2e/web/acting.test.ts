import { beforeAll, expect, test } from 'vitest';
import { gone, isArchived, pause } from '../database/support.ts';
import { apiUserRights, eventually, installedApi, nodeOf, phasesOf, useSandbox } from '../support/index.ts';
import { argoObject } from './fixtures.ts';
import { box, button, confirm, holdBack, phaseShown, tab, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-acting');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

const pageOf = (name) => open(api, `/workflows/${ns.name}/${name}`);
const nameIn = (page) => new URL(page.url()).pathname.split('/').at(-1);
const request = (name, kind) => api.json(`PUT /api/v1/workflows/${ns.name}/${name}/${kind}`, {});
const recordsOf = async (name) =>
  (await api.json(`GET /api/v1/archived-workflows?namespace=${ns.name}&namePrefix=${name}`)).items ?? [];
const gates = {
  entrypoint: 'main',
  templates: [
    { name: 'main', steps: ['staging', 'production'].map((name) => [{ name, template: 'gate' }]) },
    { name: 'gate', suspend: {} },
  ],
};

async function stopped(name, metadata = {}) {
  await ns.submit({ metadata: { name, ...metadata }, spec: pause() });
  await request(name, 'stop');
  return ns.waitFor(name, isArchived);
}

test('Resume approves the gate that it showed, and not the next', async () => {
  await ns.submit({ metadata: { name: 'gated' }, spec: gates });
  await using visit = await pageOf('gated');
  const { page } = visit;
  const letThrough = await holdBack(page, 'POST', /requests/);
  await button(page, 'Resume').click();
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Resume').click();

  // A request that has been sent cannot be called off.
  await dialog.getByText('Sent. Waiting for the answer').waitFor();
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  expect(await button(dialog, 'Cancel').isDisabled()).toBe(true);

  await request('gated', 'resume');
  await ns.waitForNode('gated', 'production', 'Running');
  letThrough();
  await dialog.getByRole('alert').getByText('staging no longer waits').waitFor();
  expect(await dialog.getByText('production').count()).toBe(0);
  expect(phasesOf(await ns.get('gated'))).toMatchObject({ production: 'Running' });
});

test('a suspended workflow is let go on without approving its gates', async () => {
  await ns.submit({ metadata: { name: 'held' }, spec: gates });
  await using visit = await pageOf('held');
  const { page } = visit;
  await box(page, 'Suspended staging').waitFor();
  await button(page, 'Suspend').click();
  await phaseShown(page, 'Suspended');
  await confirm(page, 'Resume');
  await phaseShown(page, 'Running');
  expect(nodeOf(await ns.get('held'), 'staging').phase).toBe('Running');
});

test('a deleted workflow says so, and its dialog spares another of the same name', async () => {
  await ns.submit({ metadata: { name: 'replaced' }, spec: pause() });
  await using visit = await pageOf('replaced');
  const { page } = visit;
  await button(page, 'Terminate').click();
  await ns.kubectl(['delete', 'workflow', 'replaced']);
  await ns.submit({ metadata: { name: 'replaced' }, spec: pause() });
  await page.getByText('It has been deleted').waitFor();
  expect(await page.locator('.page-header :is(button, .badge)').count()).toBe(0);
  await button(page.getByRole('dialog'), 'Terminate').click();
  await page.getByText('another has its name now').waitFor();
  expect((await ns.get('replaced')).spec.shutdown).toBeUndefined();
});

test('Delete leaves the record of a workflow that has left the cluster meanwhile', async () => {
  await stopped('leaving');
  await using visit = await pageOf('leaving');
  const { page } = visit;
  await button(page, 'Delete').click();
  await ns.kubectl(['delete', 'workflow', 'leaving']);
  await page.locator('.page-header').getByText('archived').waitFor();
  await button(page.getByRole('dialog'), 'Delete').click();
  await page.getByText('It has left the cluster meanwhile').waitFor();
  expect(await recordsOf('leaving')).toHaveLength(1);
});

test.for(['live', 'archived'])('a workflow that was retried while %s is deleted with every record', async (from) => {
  const name = `again-${from}`;
  const { metadata } = await stopped(name);
  if (from === 'live') await request(name, 'retry');
  else {
    await ns.kubectl(['delete', 'workflow', name]);
    await api.json(`PUT /api/v1/archived-workflows/${metadata.uid}/retry`, {});
  }
  await using visit = await pageOf(name);
  await phaseShown(visit.page, 'Running');
  await confirm(visit.page, 'Delete', (dialog) => dialog.getByLabel('in the archive too').check());
  await gone(ns, name);
  expect(await recordsOf(name)).toEqual([]);
});

test('bulk actions take the rows that they apply to, and say which failed', async () => {
  const labels = { suite: 'bulk' };
  await Promise.all([
    ...['one', 'two'].map((name) => ns.submit({ metadata: { name, labels }, spec: gates })),
    stopped('ended', { labels }),
  ]);
  await using visit = await open(api, `/workflows/${ns.name}?label=suite%3Dbulk`);
  const { page } = visit;
  const bar = page.getByRole('toolbar');
  const dialog = page.getByRole('dialog');
  await page.getByLabel('Choose all').check();
  await button(bar, 'Stop').click();
  await dialog.getByText('It does not apply to 1 other').waitFor();
  await request('two', 'terminate');
  await ns.completed('two');
  await button(dialog, 'Stop').click();
  await dialog.getByText('It failed for 1 of 2').waitFor();
  await dialog.getByRole('listitem').filter({ hasText: '/two' }).getByText('cannot shutdown a completed').waitFor();
  await button(dialog, 'Close').click();
  expect((await ns.completed('one')).spec.shutdown).toBe('Stop');

  await eventually(async () => expect(await page.getByRole('cell', { name: 'Failed Failed' }).count()).toBe(3));
  await confirm(page, 'Retry');
  await eventually(async () => expect(await page.getByText('Waits for approval').count()).toBe(3));
  await page.getByLabel('Choose all').check();
  await confirm(page, 'Delete', (asking) => asking.getByLabel('in the archive too').check());
  await page.getByText('No workflow matches').waitFor();
});

test("a schedule's form has its template's parameters, and sends what it shows", async () => {
  const parameters = [
    { name: 'size', default: 'small' },
    { name: 'tone', value: 'warm' },
    { name: 'region', valueFrom: { configMapKeyRef: { name: 'settings', key: 'region' } } },
  ];
  const inputs = { parameters: [{ name: 'size' }, { name: 'tone', enum: ['warm', 'cold'] }, { name: 'region' }] };
  const spec = {
    entrypoint: 'main',
    arguments: { parameters },
    templates: [{ name: 'main', inputs, suspend: { duration: '0' } }],
  };
  const settings = { name: 'settings', labels: { 'workflows.argoproj.io/configmap-type': 'Parameter' } };
  await ns.apply(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: settings, data: { region: 'emea' } },
    argoObject('WorkflowTemplate', 'asking', spec),
    argoObject('CronWorkflow', 'leap', {
      schedules: ['0 0 29 2 *'],
      workflowSpec: { workflowTemplateRef: { name: 'asking' } },
    }),
  );
  await using visit = await open(api, `/cron-workflows/${ns.name}/leap`);
  const { page } = visit;
  await button(page, 'Run now').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('tone').selectOption('cold');
  await dialog.getByPlaceholder('From key region of ConfigMap settings').fill('typed, then taken back');
  await page.keyboard.press('Escape');
  await dialog.getByLabel('region').clear();

  parameters[0].default = 'large';
  await ns.apply(argoObject('WorkflowTemplate', 'asking', spec));
  await button(dialog, 'Submit').click();
  await dialog.getByText('It has been changed since this form was opened').waitFor();
  await eventually(async () => expect(await dialog.getByLabel('size').inputValue()).toBe('large'));
  await button(dialog, 'Submit').click();
  await page.waitForURL(/\/workflows\//);
  await phaseShown(page, 'Succeeded');
  const { inputs: given } = nodeOf(await ns.completed(nameIn(page)), 'WF');
  expect(given.parameters.map(({ value }) => value)).toEqual(['large', 'cold', 'emea']);
  await tab(page, 'Summary').click();
  await page.getByText('from key region of ConfigMap settings').waitFor();
});

test.for([
  ['workflow-templates', 'Submit'],
  ['cron-workflows', 'Run now'],
])('a file is uploaded as an input artifact from %s', async ([section, verb]) => {
  const name = `upload-${section}`;
  const main = {
    name: 'main',
    inputs: { artifacts: [{ name: 'data', path: '/tmp/data' }] },
    container: { image: 'busybox', command: ['cat', '/tmp/data'] },
  };
  await ns.apply(
    argoObject('WorkflowTemplate', name, {
      entrypoint: 'main',
      arguments: { artifacts: [{ name: 'data' }] },
      templates: [main],
    }),
    argoObject('CronWorkflow', name, { schedules: ['0 0 29 2 *'], workflowSpec: { workflowTemplateRef: { name } } }),
  );
  await using visit = await open(api, `/${section}/${ns.name}/${name}`);
  const { page } = visit;
  await button(page, verb).click();
  await page.getByLabel('data').setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n') });
  await button(page.getByRole('dialog'), 'Submit').click();
  await page.waitForURL(/\/workflows\//);
  await phaseShown(page, 'Succeeded');
  expect(await ns.logs(await ns.completed(nameIn(page)), 'WF')).toBe('a,b\n');
  await box(page, 'Artifact data').waitFor();
});
