import type { Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { unlessGone } from './pod-writes.ts';
import type { Services } from './services.ts';

/** Deletes this very version of the workflow, so that a retry that has just been asked for wins. */
export function deleteUnlessChanged({ client, signal }: Services, { metadata }: Workflow): Promise<void> {
  const { uid, resourceVersion } = metadata;
  const options = { preconditions: { uid, resourceVersion }, propagationPolicy: 'Background', signal } as const;
  return unlessGone(client.delete(resources.workflows, metadata, options));
}
