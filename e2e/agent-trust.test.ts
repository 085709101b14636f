import { labels } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { single } from './support/agent/fixtures.ts';
import { client, nodeOf, useSandbox, watchUntil } from './support/index.ts';

const ns = useSandbox('trust');

test("the agent trusts the authorities in Argo's Secret, and its TaskSet is labelled as the workflow is", async () => {
  const call = single({ http: { url: 'https://kubernetes.default.svc/version', successCondition: 'true' } });
  expect(nodeOf(await ns.run(call), 'WF').message).toContain('certificate');

  const { data } = await client.get(resources.configMaps, { namespace: ns.name, name: 'kube-root-ca.crt' });
  const stringData = { 'notes.txt': 'not a certificate', 'cluster.crt': data['ca.crt'] };
  const metadata = { name: 'argo-workflows-agent-ca-certificates' };
  await ns.apply({ apiVersion: 'v1', kind: 'Secret', metadata, stringData });
  const trusting = await ns.run(call);
  expect(trusting.status.phase).toBe('Succeeded');

  const labelSelector = `${labels.workflow}=${trusting.metadata.name},${labels.completed}=true`;
  await watchUntil(resources.workflowTaskSets, { namespace: ns.name, labelSelector }, ([taskSet]) => taskSet);
});
