import { resources } from '@tiphys/kube';
import { client, systemNamespace } from '../support/cluster.ts';

/** The image that the installed controller gives to executors. */
export async function executorImage(): Promise<string> {
  const { items } = await client.list(resources.pods, { namespace: systemNamespace });
  const variables = items.flatMap(({ spec }) => spec?.containers[0]?.env ?? []);
  return variables.find(({ name }) => name === 'ARGO_EXECUTOR_IMAGE')?.value ?? '';
}
