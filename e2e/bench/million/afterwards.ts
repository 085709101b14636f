// What somebody does whose huge workflow has ended.
import assert from 'node:assert/strict';
import type { NodePage } from '@tiphys/api';
import type { Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { gone } from '../../database/support.ts';
import { client } from '../../support/cluster.ts';
import { tiphys } from '../../support/programs.ts';
import { launchBrowser, visit } from '../../web/browser.ts';
import { repeat, seconds, type Measurement } from '../harness/benchmark.ts';
import { hugeBatch, hugeName, untilArchived, type Setting } from './setting.ts';

/** Finds the failed step, asks why, and retries it. */
export async function retryFailed(setting: Setting, node: string): Promise<Measurement[]> {
  const { track, api, controller, size } = setting;
  const { namespace } = track;
  const step = node.slice(node.lastIndexOf('.') + 1);
  await using browser = await launchBrowser();
  await using opened = await visit(browser, api, '/userinfo');
  const { page } = opened;
  const finding = await repeat(5, () =>
    seconds(async () => {
      await page.goto(`/workflows/${namespace}/${hugeName}`);
      await page.getByRole('link', { name: step }).click();
      await page.getByRole('heading', { name: step }).waitFor();
    }),
  );
  const why = await seconds(async () => {
    const told = await tiphys(['why', hugeName, `--namespace=${namespace}`]);
    assert(told.includes(`${step} failed`), `tiphys why does not name ${step}:\n${told}`);
  });
  const retry = await seconds(async () => {
    await api.json(`PUT /api/v1/workflows/${namespace}/${hugeName}/retry`, {});
    await untilArchived(setting, hugeName);
  });
  await track.check(hugeBatch, size);
  return [
    { name: 'opening it in the UI and finding the failed step', unit: 's', samples: finding, target: { atMost: 3 } },
    { name: 'tiphys why', unit: 's', samples: [why] },
    { name: 'a retry, until it has succeeded and is archived', unit: 's', samples: [retry] },
    { name: 'peak memory since the kill, with the retry', unit: 'MB', samples: [(await controller.usage()).peakMB] },
  ];
}

/** Deletes the workflow, and reads all its steps from the archive. */
export async function readArchived({ track, api, size }: Setting): Promise<Measurement[]> {
  const ref = { namespace: track.namespace, name: hugeName };
  const { uid = '' } = (await client.get(resources.workflows, ref)).metadata;
  await client.delete(resources.workflows, ref);
  await gone(track.sandbox, hugeName);

  const opening = await seconds(async () => {
    const { status } = (await api.json(`GET /api/v1/archived-workflows/${uid}`)) as Workflow;
    assert.equal(status?.progress, `${size}/${size}`);
  });
  const ids = new Set<string>();
  const paging = await seconds(async () => {
    for (let next: string | undefined = ''; next !== undefined;) {
      const query = new URLSearchParams({ uid, limit: '10000', continue: next }).toString();
      const page = (await api.json(`GET /api/v1/workflows/${ref.namespace}/${hugeName}/nodes?${query}`)) as NodePage;
      for (const { id, type, phase } of page.items) if (type === 'Pod' && phase === 'Succeeded') ids.add(id);
      next = page.continue;
    }
  });
  assert.equal(ids.size, size, 'Each step must be in the archive under an ID of its own.');
  return [
    { name: 'getting its record from the archive', unit: 's', samples: [opening] },
    { name: 'paging through all its nodes there', unit: 's', samples: [paging] },
  ];
}
