import { expect, test } from 'vitest';
import { huge } from '../database/support.ts';
import { apiUserRights, installedApi, useSandbox } from '../support/index.ts';
import { box, panel, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-chunks');
const open = useBrowser();

test('a step that lies in the database is found by its name, and can be run again', async () => {
  const api = installedApi.as(await ns.account('user', await apiUserRights()));
  await ns.run({ metadata: { name: 'huge' }, spec: huge(30_000) });
  await using visit = await open(api, `/workflows/${ns.name}/huge`);
  const { page } = visit;
  await box(page, 'Failed last').waitFor();
  await box(page, '30,000 steps').click();
  await panel(page)
    .getByRole('button', { name: /^Succeeded each\(0-/ })
    .click();
  await panel(page).getByRole('heading', { name: 'each(0-499)' }).waitFor();
  await page.getByLabel('Search the steps').fill('(77:');
  await panel(page).getByRole('button', { name: 'each(77:77)' }).click();
  await panel(page).getByRole('heading', { name: 'each(77:77)' }).waitFor();
  await panel(page).getByRole('button', { name: 'Retry' }).click();
  await panel(page).getByText('The step that you chose is added.').waitFor();
  const plan = panel(page).getByRole('region', { name: 'Plan' });
  expect(await plan.textContent()).toMatch(/1 step will run again.*last.*1 node from the database/);
});
