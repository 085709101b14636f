import { annotations, labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { sh } from './steps/templates.ts';
import { client, eventually, useSandbox, watchUntil } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { withMain } from './support/specs.ts';

const sandbox = useSandbox('clean-up');

const stepOf = ({ metadata }) => metadata.annotations[annotations.nodeName].split('.').at(-1);
const ofWorkflow = ({ metadata }) => ({
  namespace: sandbox.name,
  labelSelector: `${labels.workflow}=${metadata.name}`,
});
const endAs = (workflow, phase) =>
  askByLabel(sandbox, workflow, { kind: 'set', options: { nodeFieldSelector: 'phase=Running', phase } });
const holding = async (spec) =>
  sandbox.waitForNode(await sandbox.submit(withMain({ suspend: {} }, spec)), 'WF', 'Running');

test.for([
  { strategy: 'OnPodCompletion', ends: 'Succeeded', meanwhile: [], afterwards: [] },
  { strategy: 'OnPodSuccess', ends: 'Succeeded', meanwhile: ['bad'], afterwards: ['bad'] },
  { strategy: 'OnWorkflowCompletion', ends: 'Failed', meanwhile: ['bad', 'good'], afterwards: [] },
  { strategy: 'OnWorkflowSuccess', ends: 'Succeeded', meanwhile: ['bad', 'good'], afterwards: [] },
  { strategy: 'OnWorkflowSuccess', ends: 'Failed', meanwhile: ['bad', 'good'], afterwards: ['bad', 'good'] },
  {
    strategy: 'OnPodCompletion',
    labelSelector: { matchLabels: { go: 'yes' } },
    ends: 'Succeeded',
    meanwhile: ['bad'],
    afterwards: ['bad'],
  },
])(
  'podGC $strategy leaves $meanwhile, and $afterwards once the workflow has $ends',
  async ({ ends, meanwhile, afterwards, ...podGC }) => {
    const steps = [
      [
        { name: 'good', inline: { metadata: { labels: { go: 'yes' } }, container: sh('true') } },
        { name: 'bad', template: 'bad', continueOn: { failed: true } },
      ],
      [{ name: 'hold', template: 'hold' }],
    ];
    const submitted = await sandbox.submit(withMain({ steps }, { podGC: { ...podGC, deleteDelayDuration: '0s' } }));
    const waitUntilLeft = (wanted, isDealtWith) =>
      sandbox.waitForPods(
        submitted,
        (pods) => pods.every(isDealtWith) && pods.map(stepOf).toSorted().join() === wanted.join(),
      );

    await sandbox.waitForNode(submitted, 'hold', 'Running');
    await waitUntilLeft(meanwhile, ({ metadata }) => !metadata.finalizers && !metadata.deletionTimestamp);
    expect((await sandbox.completed(await endAs(submitted, ends))).status.phase).toBe(ends);
    await waitUntilLeft(afterwards, ({ metadata }) => metadata.labels[labels.completed] === 'true');
  },
);

test('ttlStrategy deletes by the rule for the phase', async () => {
  const ended = async (phase, ttlStrategy) => (await endAs(await holding({ ttlStrategy }), phase)).metadata.name;
  const kept = await Promise.all([
    ended('Failed', { secondsAfterSuccess: 0 }),
    ended('Succeeded', { secondsAfterSuccess: 3600, secondsAfterCompletion: 0 }),
  ]);
  const held = await Promise.all(
    [{ secondsAfterSuccess: 2 }, { secondsAfterFailure: 2 }, { secondsAfterCompletion: 2 }].map((ttlStrategy) =>
      holding({ ttlStrategy }),
    ),
  );
  await Promise.all(
    held.map(({ metadata }, index) => sandbox.argo([index === 0 ? 'resume' : 'terminate', metadata.name])),
  );

  const expiring = new Set(held.map(({ metadata }) => metadata.name));
  const left = await watchUntil(resources.workflows, { namespace: sandbox.name }, (all) => {
    const names = all.map(({ metadata }) => metadata.name);
    return !names.some((name) => expiring.has(name)) && names;
  });
  expect(left).toEqual(expect.arrayContaining(kept));
});

test.for([
  { strategy: undefined, ends: 'Succeeded', left: 0 },
  { strategy: undefined, ends: 'Failed', left: 1 },
  { strategy: 'OnWorkflowCompletion', ends: 'Failed', left: 0 },
])('volumeClaimGC $strategy leaves $left claims once the workflow has $ends', async ({ strategy, ends, left }) => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } };
  const workflow = await holding({
    volumeClaimTemplates: [{ metadata: { name: 'work' }, spec }],
    volumeClaimGC: strategy && { strategy },
  });
  const claims = async () => (await client.list(resources.persistentVolumeClaims, ofWorkflow(workflow))).items;
  const { name, uid } = workflow.metadata;
  expect(await claims()).toMatchObject([{ metadata: { name: `${name}-work`, ownerReferences: [{ uid }] }, spec }]);

  await sandbox.completed(await endAs(workflow, ends));
  await eventually(async () => expect(await claims()).toHaveLength(left));
});

test("a disruption budget covers the workflow's pods while it runs", async () => {
  const workflow = await holding({ podDisruptionBudget: { minAvailable: 9999 } });
  const budgets = async () => (await client.list(resources.podDisruptionBudgets, ofWorkflow(workflow))).items;
  const selector = { matchLabels: { [labels.workflow]: workflow.metadata.name } };
  expect(await budgets()).toMatchObject([{ spec: { minAvailable: 9999, selector } }]);

  await sandbox.completed(await endAs(workflow, 'Failed'));
  expect(await budgets()).toEqual([]);
});
