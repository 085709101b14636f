import { annotations, identityOf, labels, ownedByWorkflow, podName } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { sh } from '../steps/templates.ts';
import { apiUserRights, client, installedApi, nodeOf, outputOf, phasesOf, useSandbox } from '../support/index.ts';
import { askByLabel } from '../support/requests.ts';
import { leftByArgo } from './left-by-argo.ts';

const ns = useSandbox('takeover');

/** No controller has this instance ID. */
const restore = (name) => leftByArgo(ns, name, 'parked');

function handOver({ metadata }) {
  const body = { metadata: { labels: { [labels.instanceId]: null } } };
  return client.patch(resources.workflows, metadata, { type: 'merge', body });
}

/** Stands in for Argo's pod of the step `make`: the same containers and labels, and the result that it would write. */
async function argoPod(workflow, containers, outputs) {
  const node = nodeOf(workflow, 'make');
  const metadata = (name, own) => ({
    namespace: ns.name,
    name,
    labels: { [labels.workflow]: workflow.metadata.name, ...own },
    annotations: { [annotations.nodeId]: node.id, [annotations.nodeName]: node.name },
    ownerReferences: [ownedByWorkflow(identityOf(workflow))],
  });
  await client.create(resources.workflowTaskResults, {
    metadata: metadata(node.id, { [labels.outputsReported]: 'true' }),
    outputs,
  });
  return client.create(resources.pods, {
    metadata: metadata(podName(workflow, node), { [labels.completed]: 'false' }),
    spec: {
      restartPolicy: 'Never',
      initContainers: [{ name: 'init', ...sh('true') }],
      containers: containers.map((name) => ({ name, ...sh('sleep 1') })),
    },
  });
}

let api;
beforeAll(async () => {
  api = installedApi.as(await ns.account('user', await apiUserRights()));
});

test('a finished workflow is listed and archived as it is', async () => {
  const left = await handOver(await restore('succeeded'));
  const archived = await ns.waitFor(left, ({ metadata }) => metadata.labels[labels.archivingStatus] === 'Archived');
  expect(archived.status).toEqual(left.status);
  expect(await ns.argo(['list', '-o', 'name'])).toContain('succeeded\n');

  await client.delete(resources.workflows, left.metadata);
  const { items } = await api.json(`GET /api/v1/workflows/${ns.name}`);
  expect(items.map(({ metadata }) => metadata.uid)).toContain(left.metadata.uid);
  const record = await api.json(`GET /api/v1/archived-workflows/${left.metadata.uid}?namespace=${ns.name}`);
  expect(outputOf(record, 'make', 'o')).toBe('hi');
});

test('a retry of a failed workflow keeps the step that succeeded', async () => {
  const left = await handOver(await restore('failed'));
  await api.json(`PUT /api/v1/workflows/${ns.name}/failed/retry`, { parameters: ['want=hi'] });
  const retried = await ns.completed(left);
  expect(phasesOf(retried)).toEqual({ WF: 'Succeeded', make: 'Succeeded', use: 'Succeeded' });
  expect(nodeOf(retried, 'make').finishedAt).toBe(nodeOf(left, 'make').finishedAt);
  expect(await ns.pods(left)).toHaveLength(1);
});

test('a suspended workflow goes on with the outputs of its earlier steps', async () => {
  const left = await handOver(await restore('suspended'));
  await askByLabel(ns, left, { kind: 'resume' });
  expect((await ns.completed(left)).status.phase).toBe('Succeeded');
});

test.each([
  { name: 'pod-running', containers: ['wait', 'main'], value: 'hi' },
  { name: 'resource-running', containers: ['main'], value: 'done' },
])('$name ends in the pod that Argo started, and is not run again', async ({ name, containers, value }) => {
  const left = await restore(name);
  const pod = await argoPod(left, containers, { parameters: [{ name: 'o', value }] });
  const workflow = await ns.completed(await handOver(left));
  expect(phasesOf(workflow)).toEqual({ WF: 'Succeeded', make: 'Succeeded', use: 'Succeeded' });
  expect(outputOf(workflow, 'make', 'o')).toBe(value);
  expect((await ns.podOf(workflow, 'make')).metadata.uid).toBe(pod.metadata.uid);
  expect(await ns.pods(workflow)).toHaveLength(2);
});

test('the holder of a semaphore keeps it, and the waiter gets it next', async () => {
  await ns.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'limits' }, data: { one: '1' } });
  // Its answer shows that the controller has read the holder.
  const holder = await handOver(await restore('lock-holder'));
  await askByLabel(ns, holder, { kind: 'suspend' });
  const waiter = await askByLabel(ns, await handOver(await restore('lock-waiter')), { kind: 'resume' });
  expect((await ns.get(waiter)).status.phase).toBe('Pending');

  await askByLabel(ns, holder, { kind: 'resume' });
  expect((await ns.completed(holder)).status.phase).toBe('Succeeded');
  await ns.waitForNode(waiter, 'hold', 'Running');
});
