import { identityOf, type Pod, type Workflow } from '@tiphys/core';
import { slimPod, type Effect, type InputOf } from '@tiphys/engine';
import { resources, unlessNotFound } from '@tiphys/kube';
import type { Services } from '../services.ts';
import type { Supplier } from './context.ts';

/** Carries out an effect on the pod that stands for a warm step. Undefined if it is about any other. */
export function warmEffect(
  services: Services,
  workflow: Workflow,
  supplier: Supplier,
  { kind, input }: Effect,
): Promise<unknown> | undefined {
  if (supplier.closed.aborted) return undefined;
  if (kind === 'createPod' && input.warm) return createStep(services, workflow, supplier, input.warm);
  const pool = services.workers.find(workflow.metadata.uid);
  if (kind === 'createPod') {
    const namesake = pool?.podOf(input.pod.metadata.name ?? '');
    return namesake && Promise.resolve(namesake);
  }
  if (kind !== 'expirePod' && kind !== 'deletePod' && kind !== 'releasePod') return undefined;
  // A real pod's UID has no slash.
  if (!input.uid.includes('/')) return undefined;
  if (kind === 'releasePod') pool?.release(input, supplier);
  else pool?.stop(input);
  return Promise.resolve();
}

async function createStep(
  { caches, client, podCreates, workers }: Services,
  workflow: Workflow,
  supplier: Supplier,
  warm: NonNullable<InputOf<'createPod'>['warm']>,
): Promise<Pod | undefined> {
  const identity = identityOf(workflow);
  const ref = { namespace: identity.namespace, name: warm.entry.name };
  const watched = caches.pods.get(ref);
  if (watched) return watched;
  if (warm.mayHavePod) {
    // An earlier engine may have failed to look up the command, and made a pod.
    const read = (): Promise<Pod> => client.get(resources.pods, ref, { signal: supplier.closed });
    const found = await unlessNotFound(podCreates.afterCreates(identity.uid, read));
    if (found) return slimPod(found);
  }
  return workers.of(identity).add(warm, supplier);
}
