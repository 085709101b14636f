/** The test's side of the ConfigMaps that `resource` steps make. */
import { resources } from '@tiphys/kube';
import { client } from '../cluster.ts';
import { agentRights, allow, allVerbs, executorRights } from '../rights.ts';
import type { Sandbox } from '../sandbox.ts';

export const rights = [...executorRights, ...agentRights, allow(allVerbs, '', 'configmaps')];

/** The step that made each, for the workflows whose names begin so. */
export async function madeBy({ name: namespace }: Sandbox, workflow: string): Promise<string[]> {
  const { items } = await client.list(resources.configMaps, { namespace, labelSelector: 'by' });
  return items
    .map(({ metadata }) => metadata.labels?.by ?? '')
    .filter((step) => step.startsWith(workflow))
    .sort();
}

export async function openResources({ name: namespace }: Sandbox, gate: string): Promise<void> {
  const { items } = await client.list(resources.configMaps, { namespace, labelSelector: `gate=${gate}` });
  const patch = { type: 'merge', body: { data: { open: 'yes' } } } as const;
  await Promise.all(items.map(({ metadata }) => client.patch(resources.configMaps, metadata, patch)));
}
