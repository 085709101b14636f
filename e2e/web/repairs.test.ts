import { annotations } from '@tiphys/core';
import { beforeAll, expect, test } from 'vitest';
import { sh, untilStopped } from '../steps/templates.ts';
import { apiUserRights, installedApi, nodeOf, phasesOf, useSandbox } from '../support/index.ts';
import { box, button, confirm, panel, phaseShown, tab, useBrowser } from './use-browser.ts';

const ns = useSandbox('web-repairs');
const open = useBrowser();
let api;

beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

test("a running workflow is repaired from its steps' panels, each request after a preview on the graph", async () => {
  const outputs = { parameters: [{ name: 'n', valueFrom: { path: '/n' } }] };
  const given = { parameters: [{ name: 'n', value: '{{tasks.check.outputs.parameters.n}}' }] };
  const tasks = [
    { name: 'check', template: 'check' },
    { name: 'undo', template: 'long', depends: 'check.Failed' },
    { name: 'publish', template: 'publish', depends: 'check', arguments: given },
    { name: 'other', template: 'long' },
  ];
  const templates = [
    { name: 'main', dag: { tasks } },
    { name: 'check', container: sh('echo "<b>broken</b>"; exit 3'), outputs },
    { name: 'long', container: untilStopped() },
    { name: 'publish', inputs: { parameters: [{ name: 'n' }] }, suspend: { duration: '0' } },
  ];
  const holds = { [annotations.onFailure]: 'hold', [annotations.breakBefore]: 'step=publish' };
  const workflow = await ns.submit({ metadata: { annotations: holds }, spec: { entrypoint: 'main', templates } });
  await ns.waitForNode(workflow, 'undo', 'Running');
  await using visit = await open(api, `/workflows/${ns.name}/${workflow.metadata.name}`);
  const { page } = visit;

  await box(page, 'check').click();
  await button(page, 'Retry step').click();
  await box(page, 'check runs again').waitFor();
  await box(page, 'undo is stopped').waitFor();
  await button(page, 'Retry now').click();
  await tab(panel(page), 'History').click();
  await panel(page).locator('summary', { hasText: 'check' }).click();
  await panel(page).getByRole('log').getByText('<b>broken</b>').waitFor();

  await ns.waitForNode(workflow, 'undo', 'Running');
  await button(page, 'Skip step').click();
  await panel(page).getByText('step "publish" needs outputs.parameters.n').waitFor();
  await panel(page).getByLabel('n', { exact: true }).fill('42');
  await box(page, 'check is skipped').waitFor();
  await button(page, 'Skip now').click();

  await box(page, 'Suspended publish').click();
  await tab(panel(page), 'Details').click();
  await panel(page).getByText('42', { exact: true }).waitFor();
  await button(page, 'Resume this step').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resume', exact: true }).click();

  await box(page, 'other').click();
  await button(page, 'Stop step').click();
  await box(page, 'other is stopped').waitFor();
  await button(page, 'Stop now').click();
  await page.getByText('Held for a repair').waitFor();
  await tab(page, 'History').first().click();
  await page.getByText(`by system:serviceaccount:${ns.name}:user`).nth(3).waitFor();

  await confirm(page, 'Stop');
  await phaseShown(page, 'Failed');
  const ended = await ns.completed(workflow);
  expect(phasesOf(ended)).toEqual({
    WF: 'Failed',
    check: 'Succeeded',
    undo: 'Omitted',
    publish: 'Succeeded',
    other: 'Failed',
  });
  expect(nodeOf(ended, 'check').message).toBe('skipped by request');
});
