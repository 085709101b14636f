import { finalizers, identityOf, instanceSelector, labels, type KubernetesObject } from '@tiphys/core';
import {
  keyOf,
  listPages,
  metadataOf,
  namespacedResource,
  resources,
  unlessNotFound,
  type Resource,
} from '@tiphys/kube';
import pLimit from 'p-limit';
import type { ControllerOptions } from './options.ts';
import { releasePod, unlessGone } from './pod-writes.ts';

type Options = Pick<ControllerOptions, 'client' | 'clock' | 'logger' | 'config' | 'controllerNamespace' | 'namespace'>;

type Scalable = KubernetesObject & { status?: { replicas?: number } };

const deployments = namespacedResource<Scalable>('apps/v1', 'Deployment', 'deployments');
const pollMs = 500;

/** Scales the controller's Deployment to zero, and waits until each of its pods has been told to stop. */
export async function stopController(options: Options, signal: AbortSignal): Promise<void> {
  const { client, clock, controllerNamespace } = options;
  const deployment = { namespace: controllerNamespace, name: 'workflow-controller' };
  const toZero = { type: 'merge', body: { spec: { replicas: 0 } } } as const;
  for (;;) {
    const scale = await unlessNotFound(client.patch(deployments, deployment, toZero, { subresource: 'scale', signal }));
    if (!scale?.status?.replicas) return;
    await clock.sleep(pollMs, signal);
  }
}

/** Takes this instance's finalizers off pods and workflows, since no controller will. The caller holds the lease. */
export async function removeFinalizers(options: Options, signal: AbortSignal): Promise<void> {
  const { client, logger, namespace, config } = options;
  const instance = instanceSelector(config().instanceID);
  const limit = pLimit(16);

  async function holders(resource: Resource, labelSelector: string, finalizer: string): Promise<KubernetesObject[]> {
    const found: KubernetesObject[] = [];
    for await (const { items } of listPages(client, metadataOf(resource), { namespace, labelSelector, signal })) {
      found.push(...items.filter(({ metadata }) => metadata.finalizers?.includes(finalizer)));
    }
    return found;
  }

  function releaseWorkflow({ metadata }: KubernetesObject): Promise<void> {
    logger.warn({ workflow: keyOf(metadata) }, "The workflow's artifacts will not be garbage-collected");
    const others = metadata.finalizers?.filter((name) => name !== finalizers.artifactGC);
    const body = { metadata: { resourceVersion: metadata.resourceVersion, finalizers: others } };
    return unlessGone(client.patch(resources.workflows, metadata, { type: 'merge', body }, { signal }));
  }

  // A write can lose to another's, so only a look that finds nothing ends this.
  for (;;) {
    const pods = await holders(resources.pods, `${labels.workflow},${instance}`, finalizers.podStatus);
    const workflows = await holders(resources.workflows, instance, finalizers.artifactGC);
    if (pods.length + workflows.length === 0) return logger.info({}, 'No finalizer of this controller is left');
    await limit.map(pods, (pod) => releasePod(client, identityOf(pod), false, signal));
    await limit.map(workflows, releaseWorkflow);
    logger.info({ pods: pods.length, workflows: workflows.length }, 'Removed finalizers');
  }
}
