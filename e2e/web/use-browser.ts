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

/** Opens a file in the editor, saved as some editors on Windows do. */
export async function enterYaml(page: Page, text: string): Promise<void> {
  const buffer = Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`);
  await page.locator('input[type=file]').setInputFiles({ name: 'workflow.yaml', mimeType: 'text/yaml', buffer });
  await page
    .getByRole('textbox', { name: 'YAML' })
    .filter({ hasText: text.replaceAll('\n', '') })
    .waitFor();
}
