import { labels, readConfig, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client, kubectlIn, systemNamespace, watchUntil, type Sandbox } from '../support/index.ts';

export const isArchived = ({ metadata }: Workflow): boolean => metadata.labels?.[labels.archivingStatus] === 'Archived';

export function gone({ name: namespace }: Sandbox, name: string): Promise<unknown> {
  return watchUntil(resources.workflows, { namespace, fieldSelector: `metadata.name=${name}` }, ([left]) => !left);
}

const configMap = { namespace: systemNamespace, name: 'workflow-controller-configmap' };
export const { config: installed } = readConfig((await client.get(resources.configMaps, configMap)).data);

/** Runs statements in the cluster's PostgreSQL, and returns the lines that they print. */
export async function psql(database: string, ...statements: string[]): Promise<string[]> {
  const command = ['psql', '--quiet', '--no-align', '--tuples-only', '--set=ON_ERROR_STOP=1', database];
  const args = ['exec', 'deployment/postgres', '--', ...command, ...statements.map((text) => `--command=${text}`)];
  return (await kubectlIn(systemNamespace)(args)).split('\n').filter(Boolean);
}

/** The spec of a workflow without pods. With no duration it waits until it is resumed. */
export function pause(duration?: string, more: object = {}): object {
  return { entrypoint: 'main', templates: [{ name: 'main', suspend: { duration } }], ...more };
}
