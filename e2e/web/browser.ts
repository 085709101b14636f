import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { cacheFolder, capture, tool, withLock } from '@tiphys/scripts';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { defaultTimeoutMs } from '../support/wait.ts';
import type { Api } from '../support/server.ts';

/** Chromium would otherwise call its maker's hosts. */
const args = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** The `chromium` on the PATH, or else Debian's, which is fetched with fonts of its own. A Mac gets Playwright's. */
export async function launchBrowser(): Promise<Browser> {
  const installed = (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  if (installed) return chromium.launch({ executablePath: installed, args });
  if (process.platform !== 'linux') {
    const playwright = join(import.meta.dirname, '../node_modules/.bin/playwright-core');
    await withLock(join(cacheFolder, 'playwright'), () => capture(playwright, ['install', 'chromium-headless-shell']));
    return chromium.launch({ args });
  }

  const folder = await tool('chromium');
  const fonts = join(folder, 'fonts.conf');
  const settings = `<dir>${folder}/root/usr/share/fonts</dir><cachedir>${folder}/font-cache</cachedir>`;
  await withLock(fonts, async () => existsSync(fonts) || writeFile(fonts, `<fontconfig>${settings}</fontconfig>`));
  const env = { ...process.env, FONTCONFIG_FILE: fonts };
  return chromium.launch({ executablePath: join(folder, 'bin/chromium'), args, env });
}

export interface Visit extends AsyncDisposable {
  page: Page;
}

/**
 * A page in a profile of its own, which is signed in if `api` has a token. Disposing of it fails if a script threw or
 * the content security policy stopped anything.
 */
export async function visit(browser: Browser, api: Api, path: string, options?: BrowserContextOptions): Promise<Visit> {
  const context = await browser.newContext({
    baseURL: api.url.href,
    ignoreHTTPSErrors: true,
    viewport: { width: 1360, height: 820 },
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(defaultTimeoutMs);
  if (api.token)
    await context.addCookies([{ name: 'authorization', value: `Bearer%20${api.token}`, url: api.url.href }]);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', ({ message }) => faults.push(message));
  page.on('console', (message) => {
    const isOurs = (message.location().url || page.url()).startsWith(api.url.origin);
    if (isOurs && /Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
  });
  await page.goto(path);
  return {
    page,
    async [Symbol.asyncDispose]() {
      await context.close();
      if (faults.length > 0) throw new Error(`The page had faults:\n${faults.join('\n')}`);
    },
  };
}
