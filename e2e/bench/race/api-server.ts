import { text } from 'node:stream/consumers';
import type { KubernetesObject } from '@tiphys/core';
import { clusterResource, resources } from '@tiphys/kube';
import { client } from '../../support/cluster.ts';
import { watchUntil } from '../../support/wait.ts';

type FlowSchema = KubernetesObject & { spec: object; status?: { conditions?: unknown[] } };

const flowSchemas = clusterResource<FlowSchema>('flowcontrol.apiserver.k8s.io/v1', 'FlowSchema', 'flowschemas');

export async function apiServerMetrics(): Promise<string[]> {
  return (await text(await client.stream({ path: '/metrics', headers: { Accept: 'text/plain' } }))).split('\n');
}

/** The sum of all series whose name and labels begin so. */
export function sumOf(metrics: string[], prefix: string): number {
  return metrics
    .filter((line) => line.startsWith(prefix))
    .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}

/**
 * Has the API server count the writes of a namespace's service accounts from now on, refused ones included, by giving
 * them a flow schema of their own. Events and leases are left out. Returns the function that reads the count.
 */
export async function countWrites(namespace: string): Promise<() => Promise<number>> {
  const { uid = '' } = (await client.get(resources.namespaces, { name: namespace })).metadata;
  const ownerReferences = [{ apiVersion: 'v1', kind: 'Namespace', name: namespace, uid }];
  const writes = { verbs: ['create', 'update', 'patch', 'delete', 'deletecollection'], namespaces: ['*'] };
  const rule = {
    subjects: [{ kind: 'ServiceAccount', serviceAccount: { namespace, name: '*' } }],
    resourceRules: [
      { ...writes, apiGroups: ['argoproj.io'], resources: ['*'] },
      { ...writes, apiGroups: [''], resources: ['pods', 'pods/exec', 'configmaps', 'secrets'] },
    ],
  };
  // The level is the one that service accounts have anyway.
  const spec = { matchingPrecedence: 8000, priorityLevelConfiguration: { name: 'workload-low' }, rules: [rule] };
  await client.create(flowSchemas, { metadata: { name: namespace, ownerReferences }, spec });
  await watchUntil(flowSchemas, { fieldSelector: `metadata.name=${namespace}` }, ([own]) => own?.status?.conditions);
  const series = `apiserver_flowcontrol_dispatched_requests_total{flow_schema="${namespace}"`;
  return async () => sumOf(await apiServerMetrics(), series);
}
