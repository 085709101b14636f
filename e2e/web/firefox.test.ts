import { join } from 'node:path';
import { tool } from '@tiphys/scripts';
// Playwright drives only its own build of Firefox.
import puppeteer from 'puppeteer-core';
import { expect, test } from 'vitest';
import { apiUserRights, eventually, installedApi, useSandbox } from '../support/index.ts';
import { defaultTimeoutMs } from '../support/wait.ts';
import { argoObject } from './fixtures.ts';

const ns = useSandbox('web-firefox');

async function launchFirefox() {
  const folder = await tool('firefox');
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: join(folder, 'bin/firefox'),
    env: { ...process.env, LD_LIBRARY_PATH: join(folder, 'lib') },
    acceptInsecureCerts: true,
    defaultViewport: { width: 1360, height: 820 },
    timeout: defaultTimeoutMs,
    // So it reaches no host of its maker's.
    extraPrefsFirefox: { 'network.dns.disabled': true },
  });
}

test('in Firefox a user signs in, edits and runs a template, reads its results, retries it and sees the report', async () => {
  const script = String.raw`printf '\033[31mleaving\033[0m with %s\n' $0; echo '<h1>Sales</h1>' > /tmp/page.html; exit $0`;
  const main = {
    name: 'main',
    container: { image: 'busybox', command: ['sh', '-c', script, '{{workflow.parameters.code}}'] },
    outputs: { artifacts: [{ name: 'page', path: '/tmp/page.html' }] },
  };
  const spec = {
    entrypoint: 'main',
    priority: 1,
    arguments: { parameters: [{ name: 'code', default: '3' }] },
    templates: [main],
  };
  await ns.apply(
    argoObject('WorkflowTemplate', 'report', spec, { annotations: { 'workflows.argoproj.io/title': '**Sales**' } }),
  );
  await using browser = await launchFirefox();
  const page = await browser.newPage();
  page.setDefaultTimeout(defaultTimeoutMs);
  const [faults, warnings] = [[], []];
  page.on('pageerror', (error) => faults.push(error));
  page.on('dialog', (dialog) => {
    warnings.push(dialog.message());
    void dialog.dismiss();
  });
  const withText = (tag, text) => page.locator(`::-p-xpath(//${tag}[contains(., "${text}")])`);

  await page.goto(`${installedApi.url.origin}/workflow-templates/${ns.name}`);
  await page.locator('[name=token]').fill(await ns.account('user', await apiUserRights()));
  await page.keyboard.press('Enter');
  await withText('a/strong', 'Sales').click();

  await withText('button', 'YAML').click();
  await page.locator('.box').wait();
  await withText('div[@class="cm-line"]', 'priority: 1').click();
  await page.keyboard.press('End');
  await page.keyboard.type('2');
  await withText('a', 'Schedules').click();
  await eventually(() => expect(warnings).toEqual([expect.stringContaining('not saved')]));
  await withText('button', 'Save').click();
  await withText('span', 'Saved').wait();
  await withText('button', 'Submit').click();
  await page.locator('dialog textarea').wait();
  await withText('dialog//button', 'Submit').click();

  await page.locator('.page-header [data-phase=Failed]').wait();
  await page.locator('.box.artifact').click();
  await page.waitForFunction("document.querySelector('iframe')?.contentDocument?.body?.innerText.includes('Sales')");
  await withText('aside//button', 'Logs').click();
  await withText('pre', 'leaving with 3').wait();
  await withText('button', 'Retry').click();
  await page.locator('aside textarea').fill('0');
  await page.locator('.box.rerun').wait();
  await withText('button[@aria-disabled="false"]', 'Retry now').click();
  await page.locator('.page-header [data-phase=Succeeded]').wait();
  await withText('button', 'Timeline').click();
  await page.locator('.on-path').wait();
  await withText('a', 'Reports').click();
  await page.locator('.recharts-bar-rectangle').wait();
  expect(faults).toEqual([]);
});
