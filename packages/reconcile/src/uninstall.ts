import {
  awaitsArchiving,
  finalizers,
  identityOf,
  instanceSelector,
  labels,
  messageOf,
  type KubernetesObject,
} from '@tiphys/core';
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
import { patchMark } from './database/archive-marks.ts';
import { saveRun } from './database/save-run.ts';
import type { ControllerOptions } from './options.ts';
import { releasePod, unlessGone } from './pod-writes.ts';

type Options = Pick<
  ControllerOptions,
  'client' | 'clock' | 'logger' | 'config' | 'controllerNamespace' | 'namespace' | 'databases'
>;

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

  let failure: string | undefined;
  /** After one failure the database is not asked again, so that the Job ends without it. */
  async function archiveAndRelease({ metadata }: KubernetesObject): Promise<void> {
    const stored = await unlessNotFound(client.get(resources.workflows, metadata, { signal }));
    if (!stored) return;
    const isDue = awaitsArchiving(stored, config());
    if (isDue && !failure) await saveRun(options, stored).catch((error: unknown) => (failure = messageOf(error)));
    if (isDue && failure) logger.warn({ workflow: keyOf(metadata), cause: failure }, 'The workflow is not archived');
    await patchMark(client, stored.metadata, isDue && !failure ? 'Archived' : undefined, signal);
  }

  // A write can lose to another's, so only a look that finds nothing ends this.
  for (;;) {
    const pods = await holders(resources.pods, `${labels.workflow},${instance}`, finalizers.podStatus);
    const workflows = await holders(resources.workflows, instance, finalizers.artifactGC);
    const unarchived = await holders(resources.workflows, instance, finalizers.archive);
    const found = { pods: pods.length, workflows: workflows.length + unarchived.length };
    if (found.pods + found.workflows === 0) return logger.info({}, 'No finalizer of this controller is left');
    await limit.map(pods, (pod) => releasePod(client, identityOf(pod), false, signal));
    await limit.map(workflows, releaseWorkflow);
    await limit.map(unarchived, archiveAndRelease);
    logger.info(found, 'Removed finalizers');
  }
}
