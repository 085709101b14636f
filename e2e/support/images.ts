import type { Container, KubernetesObject, Pod } from '@tiphys/core';
import type { App } from '@tiphys/images';
import { namespacedResource } from '@tiphys/kube';
import { client, systemNamespace } from './cluster.ts';

const deployments = namespacedResource<KubernetesObject & { spec: { template: Pod } }>(
  'apps/v1',
  'Deployment',
  'deployments',
);

/** The images that `tiphys up` built. */
export async function installedImages(): Promise<Record<App, string>> {
  const [controller, server] = await Promise.all(['workflow-controller', 'argo-server'].map(containerOf));
  const variable = (name: string): string => controller?.env?.find((each) => each.name === name)?.value ?? '';
  return {
    controller: controller?.image ?? '',
    executor: variable('ARGO_EXECUTOR_IMAGE'),
    agent: variable('ARGO_AGENT_IMAGE'),
    server: server?.image ?? '',
  };
}

async function containerOf(name: string): Promise<Container | undefined> {
  const { spec } = await client.get(deployments, { namespace: systemNamespace, name });
  return spec.template.spec?.containers[0];
}
