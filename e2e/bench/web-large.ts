import type { Page } from 'playwright-core';
import { launchBrowser, visit } from '../web/browser.ts';
import { shapes, storeLarge } from '../web/large-workflows.ts';
import { repeat, seconds, type Benchmark, type Measurement } from './harness/benchmark.ts';
import { apiFor } from './server/setting.ts';

const steps = 5000;

/** The milliseconds from doing something in the page to the end of the frame that shows it. */
function untilDrawn(page: Page, action: string): Promise<number> {
  return page.evaluate(`(async () => {
    const start = performance.now();
    ${action};
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
  })()`);
}

export default {
  description: `opening and using a workflow of ${steps} steps in the web UI, in Chromium without a GPU`,
  async run(bench) {
    const sandbox = await bench.sandbox();
    await using browser = await launchBrowser();
    await using opened = await visit(browser, await apiFor(sandbox), '/userinfo');
    const { page } = opened;
    const measurements: Measurement[] = [];

    for (const shape of shapes) {
      await storeLarge(sandbox.name, shape, steps);
      const opening = await repeat(5, () =>
        seconds(async () => {
          await page.goto(`/workflows/${sandbox.name}/${shape}`);
          await page.locator('.box').first().waitFor();
        }),
      );
      const choosing = await repeat(9, (turn) =>
        untilDrawn(page, `document.querySelectorAll('.box')[${turn % 2}].click()`),
      );
      if (shape === 'loop' || shape === 'wide') {
        await page.locator('.box.fold').click();
        await page.getByRole('button', { name: 'Unfold' }).click();
      }
      const panning = await repeat(30, () =>
        untilDrawn(page, "document.querySelector('.graph .scroll').scrollBy(-150, -60)"),
      );
      measurements.push(
        { name: `${shape}: opening`, unit: 's', samples: opening, target: { atMost: 2 } },
        { name: `${shape}: choosing a step`, unit: 'ms', samples: choosing, target: { atMost: 200 } },
        { name: `${shape}: a frame of panning, unfolded`, unit: 'ms', samples: panning, target: { atMost: 50 } },
      );
    }
    return measurements;
  },
} satisfies Benchmark;
