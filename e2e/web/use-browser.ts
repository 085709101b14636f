import { buffer } from 'node:stream/consumers';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import type { Api } from '../support/server.ts';
import { launchBrowser, visit, type Visit } from './browser.ts';

/** One Chromium for the file that calls this. */
export function useBrowser(): (api: Api, path: string, options?: BrowserContextOptions) => Promise<Visit> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return (api, path, options) => visit(browser, api, path, options);
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** A step's box in the graph. Its accessible name is its phase, its name and a detail. */
export function box(page: Page, name: string | RegExp): Locator {
  return page.getByRole('group', { name: 'Graph' }).getByRole('button', { name });
}

export function panel(page: Page): Locator {
  return page.getByRole('complementary');
}

export function phaseShown(page: Page, phase: string): Promise<void> {
  return page.locator(`.page-header .badge[data-phase=${phase}]`).waitFor();
}

/** Presses a button of the page, and then the one of the same name in the dialog that it opens. */
export async function confirm(page: Page, verb: string, fillIn?: (dialog: Locator) => Promise<unknown>): Promise<void> {
  await button(page, verb).click();
  const dialog = page.getByRole('dialog');
  await fillIn?.(dialog);
  await button(dialog, verb).click();
  await dialog.waitFor({ state: 'detached' });
}

export function tab(within: Page | Locator, name: string): Locator {
  return within.getByRole('tab', { name, exact: true });
}

export function editor(page: Page): Locator {
  return page.getByRole('textbox', { name: 'YAML' });
}

/** Types at the end of the editor's first line that has the text. */
export async function typeAfter(page: Page, line: string, text: string): Promise<void> {
  await page.locator('.cm-line', { hasText: line }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(text);
}

/** Holds back the page's next such request until the function that this gives is called. */
export async function holdBack(page: Page, method: string, url: RegExp): Promise<() => void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  await page.route(url, async (route) => {
    if (route.request().method() === method) await promise;
    await route.continue();
  });
  return resolve;
}

export async function downloaded(control: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: await buffer(await download.createReadStream()) };
}

/** Opens a file in the editor, saved as some editors on Windows do. */
export async function enterYaml(page: Page, text: string): Promise<void> {
  const buffer = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await page.locator('input[type=file]').setInputFiles({ name: 'workflow.yaml', mimeType: 'text/yaml', buffer });
  await page
    .getByRole('textbox', { name: 'YAML' })
    .filter({ hasText: text.replaceAll('\n', '') })
    .waitFor();
}
