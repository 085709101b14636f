import { labels, type ObjectMeta, type Workflow } from '@tiphys/core';
import { Discovery, isForbidden, isNotFound, metadataOf } from '@tiphys/kube';
import type { Call } from '../../operation.ts';

type Owner = NonNullable<ObjectMeta['ownerReferences']>[number];

/** A workflow to make a copy of, without the owners for whose sake Kubernetes would delete the copy at once. */
export async function asOriginal(workflow: Workflow, call: Call): Promise<Workflow> {
  const { namespace, deletionTimestamp, ownerReferences = [] } = workflow.metadata;
  const { [labels.earlierRunOf]: _, ...lasting } = workflow.metadata.labels ?? {};
  // Kubernetes would have collected a workflow whose only owner had gone.
  const provesItsOwner =
    ownerReferences.length === 1 && !deletionTimestamp && lasting[labels.archivingStatus] !== 'Persisted';
  const discovery = new Discovery(call.kube);

  async function exists({ apiVersion, kind, name, uid }: Owner): Promise<boolean> {
    const { kube, signal } = call;
    try {
      const resource = await discovery.byKind(apiVersion, kind, { signal });
      if (!resource) return false;
      const ref = { namespace: resource.namespaced ? namespace : undefined, name };
      const { metadata } = await kube.get(metadataOf(resource), ref, { signal });
      return metadata.uid === uid && !metadata.deletionTimestamp;
    } catch (error) {
      if (isForbidden(error)) return provesItsOwner;
      if (isNotFound(error)) return false;
      throw error;
    }
  }

  const owners: Owner[] = [];
  for (const owner of ownerReferences) if (await exists(owner)) owners.push(owner);
  const metadata = { ...workflow.metadata, labels: lasting, ownerReferences: owners.length > 0 ? owners : undefined };
  return { ...workflow, metadata };
}
