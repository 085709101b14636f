import { resources } from '@tiphys/kube';
import { expect } from 'vitest';
import { client } from '../cluster.ts';
import { eventually } from '../eventually.ts';
import { findNode, nodeOf } from '../nodes.ts';
import type { Sandbox } from '../sandbox.ts';

const group = '/apis/admissionregistration.k8s.io/v1';

export const denial = 'this pod is not welcome';
export const overQuota = 'exceeded quota';
export const webhookFailure = 'failed calling webhook';

/** Has a policy deny the namespace's pods that carry the label. */
export async function denyPods(namespace: string, label: string): Promise<void> {
  const { rules, ...selectors } = matching(namespace, label);
  await create('validatingadmissionpolicies', namespace, {
    spec: {
      matchConstraints: { ...selectors, resourceRules: rules },
      validations: [{ expression: 'false', message: denial }],
    },
  });
  await create('validatingadmissionpolicybindings', namespace, {
    spec: { policyName: namespace, validationActions: ['Deny'] },
  });
  await untilRefused(namespace, denial, { label });
}

/** Puts a webhook that has no Service in the way of such pods. Returns what removes it. */
export async function breakWebhook(namespace: string, label: string): Promise<() => Promise<unknown>> {
  const webhook = {
    ...matching(namespace, label),
    name: 'absent.example.com',
    clientConfig: { service: { namespace, name: 'absent' } },
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  };
  await create('validatingwebhookconfigurations', namespace, { webhooks: [webhook] });
  await untilRefused(namespace, webhookFailure, { label });
  return () => client.request({ method: 'DELETE', path: `${group}/validatingwebhookconfigurations/${namespace}` });
}

/** What a container asks for to come under the quota. No other pod does, so the other workflows go on. */
export const tenantsShare = { resources: { requests: { 'ephemeral-storage': '1Mi' } } };

/** Sets a quota that is exhausted by the one pod that already has a `tenantsShare`. */
export async function exhaustQuota(namespace: string): Promise<void> {
  const body = { metadata: { name: 'one-tenant' }, spec: { hard: { 'requests.ephemeral-storage': '1Mi' } } };
  await client.request({ method: 'POST', path: `/api/v1/namespaces/${namespace}/resourcequotas`, body });
  await untilRefused(namespace, overQuota, { container: tenantsShare });
}

/** Waits until the workflow's step `work` gives the reason, and expects it to be waiting still. */
export async function expectPending(sandbox: Sandbox, workflow: string, reason: string): Promise<void> {
  const waiting = await sandbox.waitFor(workflow, (latest) => findNode(latest, 'work')?.message?.includes(reason));
  expect(nodeOf(waiting, 'work').phase).toBe('Pending');
}

function matching(namespace: string, label: string) {
  return {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    objectSelector: { matchExpressions: [{ key: label, operator: 'Exists' }] },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
  };
}

/** The object has the namespace's name, and goes with it. */
async function create(plural: string, name: string, content: object): Promise<void> {
  const { uid } = (await client.get(resources.namespaces, { name })).metadata;
  const metadata = { name, ownerReferences: [{ apiVersion: 'v1', kind: 'Namespace', name, uid }] };
  await client.request({ method: 'POST', path: `${group}/${plural}`, body: { metadata, ...content } });
}

/** Admission takes a moment to learn of a new rule. */
async function untilRefused(namespace: string, message: string, { label = 'probe', container = {} }): Promise<void> {
  const probe = {
    metadata: { namespace, name: 'probe', labels: { [label]: '' } },
    spec: { containers: [{ name: 'main', image: 'busybox', ...container }] },
  };
  await eventually(async () => {
    const outcome = await client.create(resources.pods, probe, { dryRun: true }).then(() => 'admitted', String);
    expect(outcome).toContain(message);
  });
}
