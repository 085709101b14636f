import { resources } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { pause } from '../database/support.ts';
import { apiUserRights, client, eventually, installedApi, useSandbox } from '../support/index.ts';
import { unchecked } from '../support/unchecked.ts';
import { argoObject } from './fixtures.ts';
import {
  box,
  button,
  editor,
  enterYaml,
  holdBack,
  panel,
  phaseShown,
  tab,
  typeAfter,
  useBrowser,
} from './use-browser.ts';

const ns = useSandbox('web-editing');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

const { workflowTemplates, cronWorkflows } = resources;
const ref = (name) => ({ namespace: ns.name, name });
const stored = (name, resource = workflowTemplates) => client.get(resource, ref(name));
const change = (name, spec) => client.patch(workflowTemplates, ref(name), { type: 'merge', body: { spec } });

async function editing(name, spec = pause('0', { priority: 1 })) {
  const input = JSON.stringify(argoObject('WorkflowTemplate', name, spec));
  await ns.kubectl(['create', '--filename=-', ...unchecked], { input });
  return open(api, `/workflow-templates/${ns.name}/${name}?tab=yaml`);
}

test('unsaved text is not left without a warning, and outlasts a change of tab and a reload', async () => {
  await using visit = await open(api, `/workflow-templates/${ns.name}`);
  const { page } = visit;
  await ns.apply(argoObject('WorkflowTemplate', 'kept', pause('0', { priority: 1 })));
  await page.getByRole('link', { name: 'kept' }).click();
  await tab(page, 'YAML').click();
  await typeAfter(page, 'priority', '23');
  const asked = [];
  let leaves = false;
  page.on('dialog', (dialog) => {
    asked.push(dialog.type());
    void (leaves || dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss());
  });

  await tab(page, 'Runs').click();
  await page.getByRole('link', { name: 'Schedules' }).click();
  await page.evaluate('history.back()');
  await eventually(() => expect(asked).toEqual(['confirm', 'confirm']));
  await button(page, 'Sign out').click();
  await tab(page, 'YAML').click();
  await editor(page).getByText('priority: 123').waitFor();
  await page.reload();
  await page.getByText('the text that you typed here before').waitFor();
  await editor(page).getByText('priority: 123').waitFor();
  expect(asked).toEqual(['confirm', 'confirm', 'confirm', 'beforeunload']);

  leaves = true;
  await page.getByRole('link', { name: 'Schedules' }).click();
  await page.getByRole('heading', { name: 'Schedules', exact: true }).waitFor();
  await page.goBack();
  await editor(page)
    .getByText(/priority: 1$/)
    .waitFor();
});

test('text that is typed while a save is under way stays, and is saved next', async () => {
  await using visit = await editing('busy');
  const { page } = visit;
  const letThrough = await holdBack(page, 'PUT', /workflow-templates/);
  await typeAfter(page, 'priority', '2');
  await button(page, 'Save').click();
  await typeAfter(page, 'priority', '3');
  letThrough();
  await button(page, 'Discard').waitFor();
  expect((await stored('busy')).spec.priority).toBe(12);
  await editor(page).getByText('priority: 123').waitFor();
  await button(page, 'Save').click();
  await page.getByText('Saved', { exact: true }).waitFor();
  expect((await stored('busy')).spec.priority).toBe(123);
});

test('a field of the wrong type is shown, and a save does not delete it', async () => {
  const templates = [{ name: 'main', container: { image: 'busybox', readinessProbe: { periodSeconds: 'often' } } }];
  await using visit = await editing('mistyped', { entrypoint: 'main', priority: 1, templates });
  const { page } = visit;
  await editor(page).getByText('periodSeconds: often').waitFor();
  await typeAfter(page, 'priority', '2');
  await button(page, 'Save').click();
  await page.getByRole('alert').getByText('periodSeconds').waitFor();
  expect((await stored('mistyped')).spec).toEqual({ entrypoint: 'main', priority: 1, templates });
});

test('a real conflict is shown as a difference, which a double click does not get past', async () => {
  await using visit = await editing('contested', pause('0', { priority: 1, parallelism: 1 }));
  const { page } = visit;
  await typeAfter(page, 'priority', '2');
  await typeAfter(page, 'parallelism', '2');
  await change('contested', { priority: 7, parallelism: 7, serviceAccountName: 'theirs' });
  await button(page, 'Save').dblclick({ delay: 100 });
  const dialog = page.getByRole('dialog');
  const conflict = (place) => dialog.getByRole('group', { name: `spec.${place}` });
  expect(await conflict('priority').locator('del, ins').allInnerTexts()).toEqual(['- 7\n', '+ 12\n']);
  await button(dialog, 'Save').click();
  expect((await stored('contested')).spec.priority).toBe(7);

  await conflict('priority').getByLabel('Use mine').check();
  await conflict('parallelism').getByLabel('Keep theirs').check();
  await button(dialog, 'Save').click();
  await page.getByText('Saved, with what others changed').waitFor();
  expect((await stored('contested')).spec).toMatchObject({
    priority: 12,
    parallelism: 7,
    serviceAccountName: 'theirs',
  });
});

test('a schedule that is suspended while it is edited stays suspended, and shows its own time zone', async () => {
  const spec = { schedules: ['0 6 29 2 *'], timezone: 'Asia/Tokyo', workflowSpec: pause('0', { priority: 1 }) };
  await ns.apply(argoObject('CronWorkflow', 'tokyo', spec));
  await using visit = await open(api, `/cron-workflows/${ns.name}/tokyo?tab=yaml`, {
    timezoneId: 'America/Denver',
    locale: 'en-GB',
  });
  const { page } = visit;
  await page.getByText(/29 Feb \d+, 0?6:00 GMT\+9/).waitFor();
  await typeAfter(page, 'priority', '2');
  await button(page, 'Suspend').dblclick({ delay: 150 });
  await phaseShown(page, 'Suspended');
  await button(page, 'Save').click();
  await editor(page).getByText('suspend: true').waitFor();
  expect((await stored('tokyo', cronWorkflows)).spec).toMatchObject({ suspend: true, workflowSpec: { priority: 12 } });
});

test('the text of a new workflow is drawn, and does not overrule the Namespace box', async () => {
  await using visit = await open(api, '/new/workflows/elsewhere');
  const { page } = visit;
  await enterYaml(
    page,
    `kind: Workflow
metadata: { name: drawn, namespace: ${ns.name} }
spec:
  entrypoint: main
  templates:
    - { name: main, steps: [[{ name: first, template: nap }], [{ name: never, template: nap, when: 1 == 2 }]] }
    - { name: nap, suspend: { duration: '0' } }`,
  );
  await page.getByText(`The text names the namespace ${ns.name}, and the box elsewhere`).waitFor();
  await page.getByText('You may not create workflows in elsewhere').waitFor();
  await button(page, `Use ${ns.name}`).click();
  await box(page, 'never skipped').waitFor();
  await typeAfter(page, 'entrypoint', 'x');
  await page.getByText('This graph is out of date').waitFor();
  await page.keyboard.press('Backspace');
  await button(page, 'Submit').click();
  await phaseShown(page, 'Succeeded');
  expect(new URL(page.url()).pathname).toBe(`/workflows/${ns.name}/drawn`);
});

test("a template's graph leaves open what only a run knows, and one without end is refused", async () => {
  const steps = [[{ name: 'each', template: 'nap', withParam: '{{workflow.parameters.list}}' }]];
  const templates = [
    { name: 'main', steps },
    { name: 'nap', suspend: { duration: '0' } },
    { name: 'again', steps: [[{ name: 'deeper', template: 'again' }]] },
  ];
  await using visit = await editing('planned', {
    entrypoint: 'main',
    arguments: { parameters: [{ name: 'list' }] },
    templates,
  });
  const { page } = visit;
  await button(page, 'Show the graph').click();
  await tab(page, 'Graph').click();
  await box(page, 'each decided in the run').click();
  await panel(page).getByText('parameter list').waitFor();
  await page.getByLabel('Template to draw').selectOption('again');
  expect(await page.getByText('This graph is out of date').innerText()).toContain('keeps calling itself');
});

test('the editor completes and describes, and Enter takes nothing that was not chosen', async () => {
  await using visit = await editing('completed');
  const { page } = visit;
  const line = (text) => page.locator('.cm-line', { hasText: text });
  await typeAfter(page, 'priority', '');
  await page.keyboard.type('\nparal');
  await page.getByRole('option', { name: /parallelism/ }).waitFor();
  await page.keyboard.press('Enter');
  await page.keyboard.type('onE');
  await page.getByRole('option', { name: /onExit/ }).click();
  expect(await line(/paral|onExit/).allTextContents()).toEqual(['  paral', '  onExit: ']);
  await line('entrypoint').getByText('entrypoint').hover();
  await page.getByText('The name of the template that runs first.').waitFor();
});
