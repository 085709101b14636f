import { instanceSelector, labels, parseTime, type KubernetesObject, type Workflow } from '@tiphys/core';
import type { InputOf } from '@tiphys/engine';
import { metadataOf, resources } from '@tiphys/kube';
import { originKey } from './caches.ts';
import type { Services } from './services.ts';

/** The name of a workflow of this origin that has lately succeeded. The other replicas' are asked for only if this one has none. */
export async function latestSuccess(
  { caches, client, config, reads, share, signal }: Services,
  namespace: string,
  { label, value }: InputOf<'getBaseline'>,
): Promise<string | undefined> {
  const key = originKey(namespace, label, value);
  const own = latest(caches.workflows.byIndex('origin', key), ({ status }: Workflow) => status?.finishedAt);
  if (own !== undefined || !share) return own;
  const labelSelector = `${label}=${value},${labels.phase}=Succeeded,${instanceSelector(config().instanceID)}`;
  // Version 0 is served from the API server's memory.
  const selection = { namespace, labelSelector, resourceVersion: '0', signal };
  const { items } = await reads.read(`baselines/${key}`, () => client.list(metadataOf(resources.workflows), selection));
  return latest(items, ({ metadata }) => metadata.creationTimestamp);
}

function latest<T extends KubernetesObject>(
  all: readonly T[],
  timeOf: (each: T) => string | undefined,
): string | undefined {
  return all.toSorted((a, b) => (parseTime(timeOf(b)) ?? 0) - (parseTime(timeOf(a)) ?? 0))[0]?.metadata.name;
}
