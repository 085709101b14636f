import { beforeAll, expect, test } from 'vitest';
import { pause } from '../database/support.ts';
import { apiUserRights, eventually, installedApi, nodeOf, phasesOf, useSandbox } from '../support/index.ts';
import { storeLarge } from './large-workflows.ts';
import { box, button, confirm, downloaded, enterYaml, panel, phaseShown, useBrowser } from './use-browser.ts';

const ns = useSandbox('web');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

const pageOf = (workflow, query = '') => open(api, `/workflows/${ns.name}/${workflow.metadata.name}${query}`);
const nameIn = (page) => new URL(page.url()).pathname.split('/').at(-1);
const markup = '<img src=x onerror=alert(1)>';

const release = `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: { generateName: release- }
spec:
  entrypoint: main
  arguments: { parameters: [{ name: code, value: 3 }] }
  templates:
    - name: main
      dag:
        tasks:
          - { name: fetch, template: nothing }
          - { name: check, template: check, depends: fetch }
          - { name: publish, template: nothing, depends: check }
    - { name: nothing, suspend: { duration: '0' } }
    - name: check
      container:
        image: busybox
        command: [sh, -c, 'echo "${markup}"; echo "exiting with $0"; exit $0', '{{workflow.parameters.code}}']
`;

test('a user signs in, submits a workflow, watches it fail, reads its log, retries it and sees it succeed', async () => {
  await using visit = await open(installedApi, `/new/workflows/${ns.name}`);
  const { page } = visit;
  await page.getByLabel('Kubernetes token').fill('made-up');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('does not accept this token').waitFor();
  await page.getByLabel('Kubernetes token').fill(`Bearer ${api.token}`);
  await page.keyboard.press('Enter');

  await enterYaml(page, release.replace('template: check', 'template: chekc'));
  await button(page, /Line 12 .*Did you mean "check"/).waitFor();
  await page.locator('.cm-lintRange-error', { hasText: 'chekc' }).waitFor();
  expect(await page.evaluate('document.cookie')).toBe('');
  await enterYaml(page, release);
  await page.getByText('No problems').waitFor();
  await button(page, 'Submit').click();

  await phaseShown(page, 'Failed');
  const failed = await ns.completed(nameIn(page));
  await page.getByRole('link', { name: 'check' }).click();
  await panel(page).getByText('Error (exit code 3)').waitFor();
  await panel(page).getByRole('tab', { name: 'Logs' }).click();
  await page.getByRole('log').getByText(`${markup} exiting with 3`).waitFor();
  expect(await page.locator('img').count()).toBe(0);

  await button(page, 'Retry').click();
  await panel(page).getByLabel('code').fill('0');
  await box(page, 'check runs again').waitFor();
  await eventually(async () => {
    expect(await box(page, 'runs again').locator('b').allInnerTexts()).toEqual(['check', 'publish']);
  });
  await button(page, 'Retry now').click();
  await phaseShown(page, 'Succeeded');
  await page.getByRole('log').getByText('exiting with 0').waitFor();

  const retried = await ns.completed(failed);
  expect(phasesOf(retried)).toEqual({ WF: 'Succeeded', fetch: 'Succeeded', check: 'Succeeded', publish: 'Succeeded' });
  expect(nodeOf(retried, 'fetch').finishedAt).toBe(nodeOf(failed, 'fetch').finishedAt);

  await button(page, 'Sign out').click();
  await page.getByRole('heading', { name: 'Sign in' }).waitFor();
  expect(await page.context().cookies()).toEqual([]);
});

test("a step's panel follows its log, and shows its values, artifact and events", async () => {
  const script = 'echo first; until [ -e /tmp/go ]; do sleep 0.2; done; echo second; printf 42 > /tmp/n.txt';
  const workflow = await ns.submit(`
    spec:
      entrypoint: main
      templates:
        - name: main
          inputs: { parameters: [{ name: note, default: '${markup}' }] }
          container: { image: busybox, command: [sh, -c, '${script}'] }
          outputs:
            parameters: [{ name: answer, valueFrom: { path: /tmp/n.txt } }]
            artifacts: [{ name: report, path: /tmp/n.txt, archive: { none: {} } }]
  `);
  const { name } = workflow.metadata;
  await using visit = await pageOf(workflow, `?nodeId=${name}&panel=logs`);
  const { page } = visit;
  await page.getByRole('log').getByText('first').waitFor();
  await ns.kubectl(['exec', name, '--container=main', '--', 'touch', '/tmp/go']);
  await page.getByRole('log').getByText('first second').waitFor();
  await phaseShown(page, 'Succeeded');
  await page.getByLabel('Search the log').fill('SEC');
  await page
    .getByRole('log')
    .getByText(/^second\s*$/)
    .waitFor();

  expect(String((await downloaded(button(page, 'Download the log'))).bytes)).toBe('first\nsecond\n');
  await panel(page).getByRole('tab', { name: 'Details' }).click();
  await panel(page).getByText(markup).waitFor();
  await panel(page).getByText('42', { exact: true }).waitFor();
  expect(await downloaded(page.getByRole('link', { name: 'Download report' }))).toEqual({
    name: 'n.txt',
    bytes: Buffer.from('42'),
  });
  await panel(page).getByRole('tab', { name: 'Events' }).click();
  await panel(page).getByText('Scheduled', { exact: true }).waitFor();
  await ns.completed(workflow);
});

test('each waiting step says why, and terminating ends them all', async () => {
  const workflow = await ns.submit(`
    spec:
      entrypoint: main
      templates:
        - name: main
          steps:
            - - { name: one, template: locked }
              - { name: two, template: locked }
              - { name: gpu, template: gpu }
              - { name: typo, template: typo }
              - { name: flaky, template: flaky }
              - { name: narrow, template: narrow }
        - { name: locked, suspend: {}, synchronization: { mutexes: [{ name: deploy }] } }
        - { name: gpu, nodeSelector: { gpu: none }, container: { image: busybox, command: ['true'] } }
        - { name: typo, container: { image: no-such-image, imagePullPolicy: Never, command: ['true'] } }
        - name: flaky
          retryStrategy: { limit: 1, backoff: { duration: 1h } }
          container: { image: busybox, command: ['false'] }
        - { name: narrow, parallelism: 1, steps: [[{ name: part, template: gpu, withItems: [a, b] }]] }
  `);
  await using visit = await pageOf(workflow);
  const { page } = visit;
  await button(page, 'Zoom out').click();
  for (const why of [
    'Suspended',
    'Waiting for a lock',
    'gpu Waiting for a node',
    'typo Waiting for its image',
    'flaky Backing off',
  ]) {
    await box(page, why).waitFor();
  }
  await box(page, 'Waiting for a lock').click();
  await panel(page).getByText(`Waiting for ${ns.name}/Mutex/deploy lock`).waitFor();
  await page.getByRole('tab', { name: 'Timeline' }).click();
  await page.getByRole('list', { name: 'Timeline' }).getByRole('button', { name: 'narrow' }).click();
  await panel(page).getByText("The template's parallelism is 1").waitFor();

  await confirm(page, 'Terminate');
  await phaseShown(page, 'Failed');
  expect((await ns.completed(workflow)).spec.shutdown).toBe('Terminate');
});

test('a workflow is suspended, resumed with values, stopped, resubmitted and deleted', async () => {
  const workflow = await ns.submit(`
    spec:
      entrypoint: main
      arguments: { parameters: [{ name: who, value: ada }] }
      templates:
        - { name: main, steps: [[{ name: approve, template: ask }], [{ name: soak, template: wait }], [{ name: hold, template: wait }]] }
        - name: ask
          suspend: {}
          inputs: { parameters: [{ name: go, default: 'no', enum: ['yes', 'no'] }] }
          outputs: { parameters: [{ name: go, valueFrom: { supplied: {} } }, { name: note, valueFrom: { supplied: {} } }] }
        - { name: wait, suspend: {} }
  `);
  await using visit = await pageOf(workflow);
  const { page } = visit;
  await box(page, 'Suspended approve').waitFor();
  await button(page, 'Suspend').click();
  await phaseShown(page, 'Suspended');
  await confirm(page, 'Resume', async (dialog) => {
    await dialog.getByLabel('go', { exact: true }).selectOption('yes');
    await dialog.getByLabel('note').fill('a "quoted"\nnote');
  });
  await box(page, 'Suspended soak').click();
  await button(page, 'Resume this step').click();
  await button(page.getByRole('dialog'), 'Resume').click();
  await box(page, 'Suspended hold').waitFor();
  await confirm(page, 'Stop');
  await page.getByText("Stopped with strategy 'Stop'").first().waitFor();
  expect(nodeOf(await ns.completed(workflow), 'approve').outputs.parameters).toMatchObject([
    { name: 'go', value: 'yes' },
    { name: 'note', value: 'a "quoted"\nnote' },
  ]);

  await confirm(page, 'Resubmit', (dialog) => dialog.getByLabel('who').fill('bob'));
  await box(page, 'Suspended approve').waitFor();
  const copy = await ns.get(nameIn(page));
  expect(copy.spec.arguments.parameters).toEqual([{ name: 'who', value: 'bob' }]);
  await confirm(page, 'Delete');
  await page.getByRole('heading', { name: 'Workflows', exact: true }).waitFor();
  await eventually(() => expect(ns.get(copy)).rejects.toThrow('not found'));
});

test('the list is live, keeps its filters in the URL, and leads to an archived workflow that can be retried', async () => {
  await using visit = await open(api, `/workflows/${ns.name}?label=suite%3Dlist`);
  const { page } = visit;
  const rows = async () =>
    (await page.locator('tbody tr').allInnerTexts()).map((row) => row.split(/\s+/).slice(0, 2).join(' '));
  const expectRows = (...wanted) => eventually(async () => expect((await rows()).sort()).toEqual(wanted));
  await page.getByText('No workflow matches').waitFor();
  const submit = (name) => ns.submit({ metadata: { name, labels: { suite: 'list' } }, spec: pause() });
  await Promise.all([submit('apple'), submit('pear')]);
  await expectRows('apple Running', 'pear Running');
  await ns.kubectl(['label', 'workflow', 'pear', 'workflows.argoproj.io/stop=Stop']);
  await expectRows('apple Running', 'pear Failed');

  await button(page, 'Failed').click();
  await expectRows('pear Failed');
  await page.keyboard.press('/');
  await page.keyboard.type('EA');
  await page.waitForURL(/\?label=suite%3Dlist&phase=Failed&name=EA$/);
  await page.reload();
  await expectRows('pear Failed');

  await ns.completed('pear');
  await ns.archived('pear');
  await ns.kubectl(['delete', 'workflow', 'pear']);
  await expectRows('peararchived Failed');
  await page.getByRole('link', { name: 'pear' }).click();
  await button(page, 'Retry').click();
  await box(page, 'runs again').waitFor();
  await button(page, 'Retry now').click();
  await box(page, 'Suspended pear').waitFor();
  await confirm(page, 'Resume');
  await phaseShown(page, 'Succeeded');
});

test('a template is written, submitted from its form, edited and deleted', async () => {
  await using visit = await open(api, `/workflow-templates/${ns.name}`);
  const { page } = visit;
  await page.getByRole('link', { name: 'Write one' }).click();
  await enterYaml(
    page,
    `apiVersion: argoproj.io/v1alpha1
kind: WorkflowTemplate
metadata: { name: greet }
spec:
  entrypoint: main
  arguments: { parameters: [{ name: tone, value: 'no', enum: ['no', warm] }, { name: who }] }
  templates: [{ name: main, suspend: { duration: '0' } }]`,
  );
  await button(page, 'Create').click();
  await page.getByText('No runs yet').waitFor();
  await confirm(page, 'Submit', async (dialog) => {
    await dialog.getByLabel('tone').selectOption('warm');
    await dialog.getByLabel('who').fill('a=b');
  });
  await phaseShown(page, 'Succeeded');
  const run = await ns.completed(nameIn(page));
  expect(run.spec.arguments.parameters).toEqual([
    { name: 'tone', value: 'warm' },
    { name: 'who', value: 'a=b' },
  ]);

  await page.getByRole('link', { name: 'greet', exact: true }).click();
  await page.getByRole('link', { name: run.metadata.name }).waitFor();
  await page.getByRole('tab', { name: 'YAML' }).click();
  await page.locator('.cm-line', { hasText: 'entrypoint' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type('\npriority: 7');
  await ns.kubectl(['annotate', 'workflowtemplate', 'greet', 'edited=elsewhere']);
  await button(page, 'Save').click();
  await page.getByText('Saved').waitFor();
  const { metadata, spec } = await api.json(`GET /api/v1/workflow-templates/${ns.name}/greet`);
  expect(metadata.annotations).toMatchObject({ edited: 'elsewhere' });
  expect(spec).toMatchObject({ priority: 7, arguments: { parameters: [{ value: 'no' }, { name: 'who' }] } });
  await confirm(page, 'Delete');
  await page.getByText('No templates yet').waitFor();
});

test('a schedule is shown, suspended and run by hand, and a step of that run is run again', async () => {
  const spec = { schedules: ['0 0 29 2 *'], workflowSpec: pause('0') };
  await ns.apply({ apiVersion: 'argoproj.io/v1alpha1', kind: 'CronWorkflow', metadata: { name: 'leap' }, spec });
  await using visit = await open(api, `/cron-workflows/${ns.name}`);
  const { page } = visit;
  expect(await page.locator('tbody time').getAttribute('datetime')).toMatch(/-02-29T00:00:00/);
  await page.getByRole('link', { name: 'leap' }).click();
  await button(page, 'Suspend').click();
  await phaseShown(page, 'Suspended');
  await button(page, 'Run now').click();
  await button(page.getByRole('dialog'), 'Submit').click();
  await page.getByText('From the schedule').waitFor();
  await phaseShown(page, 'Succeeded');

  await ns.completed(nameIn(page));
  await button(page, 'Retry').click();
  await box(page, 'Succeeded').click();
  await box(page, 'runs again').waitFor();
  await button(page, 'Retry now').click();
  await ns.waitFor(nameIn(page), ({ metadata }) => metadata.annotations['workflows.argoproj.io/run']?.endsWith('/1'));
  expect((await ns.completed(nameIn(page))).status.phase).toBe('Succeeded');
});

test('a loop of 5,000 steps is folded, with its failure in view and each member within reach', async () => {
  await using visit = await pageOf(await storeLarge(ns.name, 'loop', 5000));
  const { page } = visit;
  await box(page, 'Failed shard(4999:4999)').waitFor();
  expect(await box(page, /./).count()).toBe(3);
  await box(page, '4,999 more steps').click();
  await page.getByLabel('Search the steps').fill('(2500:');
  await panel(page).getByRole('button', { name: 'shard(2500:2500)' }).click();
  await box(page, 'shard(2500:2500)').waitFor();
  await box(page, '4,998 more steps').click();
  await button(page, 'Unfold').click();
  await box(page, 'more steps').waitFor({ state: 'detached' });
  expect(await box(page, /./).count()).toBeLessThan(50);
});

test('of a layered graph of 5,000 steps only what is in view is drawn, and the keyboard moves through it', async () => {
  await using visit = await pageOf(await storeLarge(ns.name, 'layered', 5000));
  const { page } = visit;
  await box(page, 'Failed task-4999').focus();
  expect(await box(page, /./).count()).toBeLessThan(300);
  await page.keyboard.press('ArrowUp');
  await page.locator('.box:focus', { hasText: /task-48\d\d/ }).waitFor();
  await page.keyboard.press('Enter');
  await panel(page)
    .getByRole('heading', { name: /^task-48\d\d$/ })
    .waitFor();
  await page.keyboard.press('Escape');
  await panel(page).waitFor({ state: 'detached' });
  await page.getByRole('tab', { name: 'Graph' }).press('ArrowRight');
  await page.getByRole('list', { name: 'Timeline' }).getByText('task-0', { exact: true }).waitFor();
  expect(await page.getByRole('listitem').count()).toBeLessThan(100);
});

test('pages say what is wrong, and the theme is kept', async () => {
  await using visit = await open(api, '/workflows', { colorScheme: 'light' });
  const { page } = visit;
  await page.getByText('may not list workflows across the cluster').waitFor();
  await button(page, 'Switch to the dark theme').click();
  await page.goto(`/workflows/${ns.name}/absent`);
  await page.getByRole('heading', { name: 'Not found' }).waitFor();
  expect(await page.evaluate('getComputedStyle(document.documentElement).backgroundColor')).toBe('rgb(22, 25, 31)');
});
