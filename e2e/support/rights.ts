import type { KubernetesObject } from '@tiphys/core';
import { isAlreadyExists, namespacedResource, resources } from '@tiphys/kube';
import { client } from './cluster.ts';

export interface Rule {
  apiGroups: string[];
  resources: string[];
  verbs: string[];
  resourceNames?: string[];
}

/** Such as `allow('get list', '', 'pods', 'pods/log')`. */
export function allow(verbs: string, apiGroup: string, ...plurals: string[]): Rule {
  return { apiGroups: [apiGroup], resources: plurals, verbs: verbs.split(' ') };
}

export const allVerbs = 'get list watch create update patch delete';

export const executorRights = [allow('create patch', 'argoproj.io', 'workflowtaskresults')];

export const agentRights = [
  allow('get list watch', 'argoproj.io', 'workflowtasksets'),
  allow('patch', 'argoproj.io', 'workflowtasksets/status'),
];

const apiGroup = 'rbac.authorization.k8s.io';
const roles = namespacedResource<KubernetesObject & { rules: Rule[] }>(`${apiGroup}/v1`, 'Role', 'roles');
type Binding = KubernetesObject & { roleRef: object; subjects: object[] };
const roleBindings = namespacedResource<Binding>(`${apiGroup}/v1`, 'RoleBinding', 'rolebindings');

export async function createAccount(namespace: string, name: string, rules: Rule[]): Promise<void> {
  await client.create(resources.serviceAccounts, { metadata: { namespace, name } }).catch((error: unknown) => {
    // The controller manager races us for the account `default`.
    if (!isAlreadyExists(error)) throw error;
  });
  if (rules.length === 0) return;
  const role = await client.create(roles, { metadata: { namespace, generateName: `${name}-` }, rules });
  await client.create(roleBindings, {
    metadata: { namespace, name: role.metadata.name },
    roleRef: { apiGroup, kind: 'Role', name: role.metadata.name },
    subjects: [{ kind: 'ServiceAccount', namespace, name }],
  });
}

export async function tokenOf(namespace: string, name: string): Promise<string> {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
  const { status } = await client.request<{ status: { token: string } }>({ method: 'POST', path, body: { spec: {} } });
  return status.token;
}
