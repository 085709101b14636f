import { Readable } from 'node:stream';
import { browse } from '@tiphys/artifacts';
import { beforeAll, describe, expect, test } from 'vitest';
import { isArchived, pause } from '../database/support.ts';
import { apiUserRights, eventually, installedApi, nodeOf, useSandbox } from '../support/index.ts';
import { argoObject } from './fixtures.ts';
import { box, button, downloaded, panel, tab, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-results');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

const pageOf = ({ metadata }, query = '') => open(api, `/workflows/${ns.name}/${metadata.name}${query}`);
const shell = (script) => ({ image: 'busybox', command: ['sh', '-c', script] });
const only = (template, more) => ({
  spec: { entrypoint: 'main', templates: [{ name: 'main', ...template }], ...more },
});

describe("a step's artifacts", () => {
  const script = `
    mkdir -p /tmp/site/img; cd /tmp/site
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="120" height="80"/>' > 'img/a #1.svg'
    echo '<h1>Sales</h1><img src="img/a%20%231.svg"><script>document.write("ran")</script>' > index.html
    echo '{"id":9007199254740993}' > totals.json
    printf '\\357\\273\\277region,note\\r\\nemea,"a, <b>"\\r\\n' > ../rows.csv
    printf 'a\\0b' > blob; ln -s img link`;
  const artifacts = [
    { name: 'rows', path: '/tmp/rows.csv' },
    { name: 'plain', path: '/tmp/rows.csv', archive: { none: {} } },
    { name: 'tarred', path: '/tmp/site' },
    { name: 'zipped', path: '/tmp/site', archive: { zip: {} } },
    { name: 'folder', path: '/tmp/site', archive: { none: {} } },
  ];
  let workflow;
  beforeAll(async () => {
    workflow = await ns.run(only({ container: shell(script), outputs: { artifacts } }));
  });

  test.for(['rows', 'plain'])('%s is shown as a table, and saved under the name that it had', async (name) => {
    await using visit = await pageOf(workflow);
    const { page } = visit;
    await box(page, `Artifact ${name} rows.csv`).click();
    await page.getByRole('cell', { name: 'a, <b>' }).waitFor();
    expect(await page.getByRole('columnheader').allTextContents()).toEqual(['region', 'note']);
    expect((await downloaded(page.getByRole('link', { name: 'Download the file' }))).name).toBe('rows.csv');
  });

  test.for(['tarred', 'zipped', 'folder'])(
    '%s is browsed, and its page loads its image and runs no script',
    async (name) => {
      await using visit = await pageOf(workflow, `?nodeId=${workflow.metadata.name}`);
      const { page } = visit;
      await page.getByRole('link', { name: `Open ${name}` }).click();
      const frame = page.frameLocator('iframe');
      await frame.getByText('Sales').waitFor();
      const imageWidth = "document.querySelector('iframe').contentDocument.images[0].naturalWidth";
      await eventually(async () => expect(await page.evaluate(imageWidth)).toBe(120));
      expect(await frame.locator('body').innerText()).toBe('Sales');

      const path = page.getByRole('navigation', { name: 'Path' });
      async function choose(...names) {
        await button(path, name === 'folder' ? 'Top folder' : 'site /').click();
        for (const each of names)
          await page.getByRole('list', { name: 'Files' }).getByText(each, { exact: true }).click();
      }
      await choose('totals.json');
      await panel(page).getByText('"id": 9007199254740993').waitFor();
      await choose('blob');
      await panel(page).getByText('This is not text').waitFor();
      await choose('img', 'a #1.svg');
      await eventually(async () =>
        expect(
          await panel(page)
            .locator('img')
            .evaluate((image) => image.naturalWidth),
        ).toBe(120),
      );
    },
  );

  test('a folder is downloaded as one archive', async () => {
    await using visit = await pageOf(workflow, `?nodeId=${workflow.metadata.name}`);
    const { name, bytes } = await downloaded(visit.page.getByRole('link', { name: 'Download folder' }));
    const entries = await Array.fromAsync(
      (await browse(Readable.from([bytes]), true)).entries,
      (each) => `${each.type} ${each.name}`,
    );
    expect([name, ...entries.sort()]).toEqual([
      'site.zip',
      'file site/blob',
      'file site/img/a #1.svg',
      'file site/index.html',
      'file site/totals.json',
      'symlink site/link',
    ]);
  });

  test('no path leads out of one, and no stranger looks into it', async () => {
    const { name } = workflow.metadata;
    const contents = `GET /artifact-contents/${ns.name}/workflows/${name}/${name}/outputs`;
    const stranger = installedApi.as(await ns.account('stranger', []));
    const replies = [
      api.call(`${contents}/folder/..%2Fplain`),
      api.call(`${contents}/tarred/absent`),
      stranger.call(`${contents}/tarred`),
    ];
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([400, 404, 403]);
  });
});

test('a log has its colours, is searched past them, and says that it is cut', async () => {
  const workflow = await ns.run(
    only({
      container: shell(String.raw`printf '\033[31mERROR\033[0m: early\n'; seq 10005; printf '\033[32mOK\033[0m\n'`),
    }),
  );
  await using visit = await pageOf(workflow, '?tab=logs');
  const { page } = visit;
  const log = page.getByRole('log');
  expect(await log.getByText('OK', { exact: true }).evaluate((span) => span.style.color)).toBe('var(--ansi-green)');
  const { y } = await page.getByText('Earlier lines are left out').boundingBox();
  expect(y).toBeGreaterThan(0);
  await page.getByLabel('Search the log').fill('error: EARLY');
  await log.getByText('ERROR: early').waitFor();
  await page.getByLabel('Search the log').fill('31m');
  await page.getByText('No line matches').waitFor();
});

test.for([false, true])("a container set's log has all its members, when archived: %s", async (isCollected) => {
  const containers = ['fetch', 'build'].map((name) => ({ name, ...shell(`echo in ${name}`) }));
  const collected = { archiveLogs: true, podGC: { strategy: 'OnPodCompletion', deleteDelayDuration: '0s' } };
  const workflow = await ns.run(only({ containerSet: { containers } }, isCollected && collected));
  if (isCollected) await ns.waitForPods(workflow, (pods) => pods.length === 0);
  await using visit = await pageOf(workflow, '?tab=logs');
  const { page } = visit;
  await page
    .getByRole('log')
    .getByText(/fetch \| in fetch\s.*build \| in build/)
    .waitFor();
  await page.goto(`${new URL(page.url()).pathname}?nodeId=${workflow.metadata.name}&panel=logs`);
  await page.getByLabel('Container').selectOption('build');
  await eventually(async () => expect((await page.getByRole('log').innerText()).trim()).toBe('in build'));
});

test('the list names the step that failed, finds titles, and shows what waits for approval', async () => {
  const titled = (name, title, spec) => ({
    metadata: { name, labels: { suite: 'list' }, annotations: { 'workflows.argoproj.io/title': title } },
    spec,
  });
  const templates = [
    { name: 'main', steps: [[{ name: 'load', template: 'fail' }]] },
    { name: 'fail', container: shell('exit 3') },
  ];
  await ns.submit(
    titled('gated', 'Release <img src=x> &amp; [more](javascript:alert(1)) ![a](https://example.com/a.png)', pause()),
  );
  await ns.submit(titled('napping', '1. A `nap`', pause('1h')));
  await ns.submit(titled('broken', '**Über** Ledger, part 2', { entrypoint: 'main', templates }));
  await ns.waitFor('broken', isArchived);
  await using visit = await open(api, `/workflows/${ns.name}?label=suite%3Dlist`);
  const { page } = visit;
  const expectTitles = (...wanted) =>
    eventually(async () => expect((await page.locator('td:first-child a').allInnerTexts()).sort()).toEqual(wanted));
  await expectTitles('1. A nap', 'Release <img src=x> & more a', 'Über Ledger, part 2');
  expect([await page.locator('tbody img').count(), await page.locator('tbody strong').innerText()]).toEqual([
    0,
    'Über',
  ]);

  await button(page, /Waiting for approval/).click();
  await expectTitles('Release <img src=x> & more a');
  await button(page, /Waiting for approval/).click();
  await page.getByRole('searchbox').fill('über ledger, P');
  await expectTitles('Über Ledger, part 2');
  await ns.kubectl(['delete', 'workflow', 'broken']);
  await page.getByText('archived', { exact: true }).waitFor();
  await page.reload();
  await page
    .getByRole('cell', { name: /^load failed: .*exit code 3/ })
    .getByRole('link')
    .click();
  await panel(page).getByRole('heading', { name: 'load' }).waitFor();
});

test('each loop has its own filter, and one key leads to the next member that failed', async () => {
  const loop = (name) => ({
    name,
    template: 'part',
    withSequence: { count: '10' },
    arguments: { parameters: [{ name: 'i', value: `${name}{{item}}` }] },
  });
  // A duration that cannot be read fails a member without a pod.
  const duration = "{{= inputs.parameters.i matches '^a[13579]' ? 'x' : '0' }}";
  const templates = [
    { name: 'main', dag: { failFast: false, tasks: [loop('a'), loop('b')] } },
    { name: 'part', inputs: { parameters: [{ name: 'i' }] }, suspend: { duration } },
  ];
  await using visit = await pageOf(await ns.run({ spec: { entrypoint: 'main', templates } }));
  const { page } = visit;
  const members = page.getByRole('list', { name: 'Steps' }).getByRole('button');
  await box(page, 'a 7 more steps').click();
  await button(panel(page), 'Error 5').click();
  await page.getByLabel('Search the steps').fill('a(');
  await box(page, 'b 10 steps').click();
  await panel(page).getByRole('heading', { name: 'b', exact: true }).waitFor();
  expect([await members.count(), await page.getByLabel('Search the steps').inputValue()]).toEqual([10, '']);

  await box(page, 'a 7 more steps').click();
  await members.filter({ hasText: 'a(5:5)' }).click();
  await button(page, 'Next failed step').click();
  await panel(page).getByText('4 of 5 failed').waitFor();
  await page.keyboard.press('n');
  await panel(page).getByRole('heading', { name: 'a(9:9)' }).waitFor();
  await button(page, 'All of a').click();
  expect(await members.count()).toBe(5);
});

test('the timeline marks the critical path, and tells waiting for a lock from running', async () => {
  const synchronization = { mutexes: [{ name: 'timeline' }] };
  const tasks = [
    { name: 'holder', template: 'hold' },
    { name: 'quick', template: 'nothing' },
    { name: 'queued', template: 'work', depends: 'quick' },
  ];
  const templates = [
    { name: 'main', dag: { tasks } },
    { name: 'hold', synchronization, suspend: { duration: '5' } },
    { name: 'nothing', suspend: { duration: '1' } },
    { name: 'work', synchronization, container: shell('sleep 3') },
  ];
  const workflow = await ns.run({ spec: { entrypoint: 'main', podGC: { strategy: 'OnPodCompletion' }, templates } });
  await using visit = await pageOf(workflow, '?tab=timeline');
  const { page } = visit;
  const rows = page.getByRole('list', { name: 'Timeline' }).getByRole('button');
  const label = await rows.filter({ hasText: 'queued' }).locator('.bar').getAttribute('aria-label');
  const [waited, ran] = [...label.matchAll(/(?:(\d+)m ?)?(\d+)s/g)].map(
    ([, minutes = 0, seconds]) => 60 * minutes + +seconds,
  );
  const { startedAt, finishedAt } = nodeOf(workflow, 'queued');
  expect([waited >= 3, ran >= 3, waited + ran]).toEqual([
    true,
    true,
    (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000,
  ]);
  await button(page, 'Only the critical path').click();
  expect(await rows.locator('.clipped').allInnerTexts()).toEqual(['quick', 'queued']);
});

test("a template's runs are charted and compared, and the newest is on its badge", async () => {
  const spec = (version) => ({
    entrypoint: 'main',
    arguments: {
      parameters: [
        { name: 'code', value: '0' },
        { name: 'same', value: 'x' },
      ],
    },
    templates: [
      { name: 'main', steps: [[{ name: 'work', template: 'work' }]] },
      {
        name: 'work',
        container: { ...shell('sleep 1; exit {{workflow.parameters.code}}'), env: [{ name: 'V', value: version }] },
      },
    ],
  });
  for (const [name, code] of [
    ['first', '0'],
    ['second', '4'],
  ]) {
    await ns.apply(argoObject('WorkflowTemplate', 'charted', spec(name)));
    await ns.run({
      metadata: { name },
      spec: { workflowTemplateRef: { name: 'charted' }, arguments: { parameters: [{ name: 'code', value: code }] } },
    });
  }
  await using visit = await open(api, `/reports/${ns.name}`);
  const { page } = visit;
  await page.getByLabel('Runs of').selectOption('charted');
  await page.getByText('50%').waitFor();
  await page.getByRole('figure', { name: 'Use of memory' }).waitFor();
  const bars = page.getByRole('figure', { name: 'Duration' }).locator('.recharts-bar-rectangle path');
  expect(await bars.evaluateAll((all) => all.map((bar) => bar.getAttribute('fill')))).toEqual([
    'var(--good)',
    'var(--bad)',
  ]);
  await bars.last().click();

  await page.getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('link', { name: 'first' }).click();
  await page.getByRole('row', { name: 'code 0 4' }).waitFor();
  await page.getByRole('row', { name: /^work Succeeded .* Failed .*exit code 4/ }).waitFor();
  expect(await page.getByRole('row', { name: 'same' }).count()).toBe(0);
  expect((await page.locator('del, ins').allInnerTexts()).map((line) => line.replaceAll(/\s+/g, ' '))).toEqual([
    '- value: first ',
    '+ value: second ',
  ]);

  await page.goto(`/workflow-templates/${ns.name}/charted`);
  await button(page, 'Embed').click();
  const [badge, graph] = await page
    .getByRole('link', { name: 'Preview' })
    .evaluateAll((links) => links.map(({ href }) => href));
  await page.goto(badge);
  await page.getByRole('link', { name: 'second failed' }).waitFor();
  await page.goto(graph);
  await box(page, 'Failed work').click();
  await tab(panel(page), 'Logs').waitFor();
});
