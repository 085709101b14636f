import { annotations, labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { apiUserRights, client, installedApi, useSandbox, watchUntil } from '../support/index.ts';
import { button, phaseShown, tab, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-extensions');
const open = useBrowser();
const apiVersion = 'argoproj.io/v1alpha1';
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

test('forms are built from schemas, and a wrong value is refused with its rule', async () => {
  const parameters = [
    { name: 'count', value: '2', schema: { type: 'integer', minimum: 1 } },
    { name: 'dry', value: 'true', schema: { type: 'boolean' } },
    { name: 'day', value: '2030-01-01', schema: { type: 'string', format: 'date' } },
    { name: 'tag', value: 'v1', schema: { type: 'string', pattern: '^v[0-9]+$' } },
    { name: 'token', valueFrom: { secretKeyRef: { name: 'credentials', key: 'token' } } },
  ];
  const outputs = {
    parameters: [{ name: 'share', valueFrom: { supplied: {} }, schema: { type: 'number', exclusiveMaximum: 1 } }],
  };
  const spec = { entrypoint: 'main', arguments: { parameters }, templates: [{ name: 'main', suspend: {}, outputs }] };
  await api.json(`POST /api/v1/workflow-templates/${ns.name}`, { template: { metadata: { name: 'typed' }, spec } });
  await expect(api.argo(ns.name)(['submit', '--from=wftmpl/typed', '-p', 'count=0'])).rejects.toThrow(
    /"count.*" is .*"0.*", but it must be >= 1/,
  );

  await using visit = await open(api, `/workflow-templates/${ns.name}/typed?sidePanel=submit`);
  const { page } = visit;
  const dialog = page.getByRole('dialog');
  await dialog.getByText('A whole number, at least 1.').waitFor();
  await dialog.getByRole('spinbutton', { name: 'count' }).fill('5');
  await dialog.getByRole('combobox', { name: 'dry' }).selectOption('false');
  expect(await dialog.getByRole('textbox', { name: 'token' }).isEditable()).toBe(false);
  await dialog.getByRole('textbox', { name: 'tag' }).fill('latest');
  await button(dialog, 'Submit').click();
  await dialog.getByText('parameter "tag" is "latest", but it must match pattern').waitFor();
  await dialog.getByRole('textbox', { name: 'tag' }).fill('v2');
  await button(dialog, 'Submit').click();

  await button(page, 'Resume').click();
  await dialog.getByRole('spinbutton', { name: 'share' }).fill('1');
  await button(dialog, 'Resume').click();
  await dialog.getByText('parameter "share" is "1", but it must be < 1').waitFor();
  await dialog.getByRole('spinbutton', { name: 'share' }).fill('0.5');
  await button(dialog, 'Resume').click();
  await phaseShown(page, 'Succeeded');
  const { status } = await ns.get(new URL(page.url()).pathname.split('/').at(-1));
  const values = status.storedWorkflowTemplateSpec.arguments.parameters.map(({ name, value }) => [name, value]);
  expect(Object.fromEntries(values)).toEqual({ count: '5', dry: 'false', day: '2030-01-01', tag: 'v2' });
});

test("a range of a schedule's past slots is started from its calendar, once", async () => {
  const workflowSpec = { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration: '0' } }] };
  const spec = {
    schedules: ['30 0 * * *'],
    timezone: 'Asia/Tokyo',
    suspend: true,
    successfulJobsHistoryLimit: 9,
    workflowSpec,
  };
  await ns.apply({ apiVersion, kind: 'CronWorkflow', metadata: { name: 'daily' }, spec });
  await using visit = await open(api, `/cron-workflows/${ns.name}/daily`);
  const { page } = visit;
  await tab(page, 'Calendar').click();
  await button(page, 'Previous month').click();
  await page.getByRole('button', { name: / 10, / }).click();
  await page.getByRole('button', { name: / 13, / }).click();
  await button(page, 'Start slots…').click();
  await page.getByRole('dialog').getByLabel('From').selectOption({ index: 1 });
  await button(page, 'Start 3 slots').click();
  await page.getByRole('region', { name: 'Slots' }).getByRole('link').nth(2).waitFor();

  const selection = { namespace: ns.name, labelSelector: `${labels.cronWorkflow}=daily` };
  const runs = await watchUntil(
    resources.workflows,
    selection,
    (all) => all.length === 3 && all.every(({ status }) => status?.finishedAt) && all,
  );
  const times = runs.map(({ metadata }) => metadata.annotations[annotations.scheduledTime]).toSorted();
  expect(times.map((time) => time.slice(8))).toEqual(['10T15:30:00Z', '11T15:30:00Z', '12T15:30:00Z']);
  await client.deleteCollection(resources.workflows, selection);
  const ask = (body) => api.call(`POST /api/v1/cron-workflows/${ns.name}/daily/backfill`, { body });
  expect((await ask({ from: times[0], to: times[2] })).json).toEqual({ slots: 0 });
  expect((await ask({ from: '2010-01-01T00:00:00Z', to: times[2] })).json.message).toContain('more than 1000 slots');
});
