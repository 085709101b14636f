import { hash } from 'node:crypto';
import { limits, packNodes, type Workflow } from '@tiphys/core';
import { isInvalid, resources } from '@tiphys/kube';
import type { Services } from './services.ts';

export class WorkflowTooLargeError extends Error {
  override readonly name = 'WorkflowTooLargeError';
  constructor(bytes: number) {
    const remedy = 'Pass large values as artifacts, or split it into child workflows.';
    super(
      `the workflow is ${bytes} bytes with its nodes compressed, above the limit of ${limits.storedBytes}. ${remedy}`,
    );
  }
}

/** Above this size, tracking who owns each field is most of the API server's work for a write. */
const largestTrackedBytes = 32 * 1024;

/** Writes the whole workflow, unless it has changed since the version that it names. */
export async function storeWorkflow(
  { client, signal }: Services,
  whole: Workflow,
): Promise<{ stored: Workflow; plainBytes: number }> {
  const { workflow, storedBytes, plainBytes } = packNodes(whole);
  if (storedBytes > limits.storedBytes) throw new WorkflowTooLargeError(storedBytes);
  // Leaving the field out keeps the server's record; one empty entry clears it.
  const managedFields = plainBytes > largestTrackedBytes ? [{}] : undefined;
  const object = { ...workflow, metadata: { ...workflow.metadata, managedFields } };
  return { stored: await client.replace(resources.workflows, object, { signal }), plainBytes };
}

/** Whether writing the same thing again would fail in the same way. */
export function isUnstorable(error: unknown): boolean {
  return error instanceof WorkflowTooLargeError || isInvalid(error);
}

/** Equal for two versions from the API server that differ only in their metadata. */
export function fingerprintOf({ spec, status }: Workflow): string {
  return hash('sha1', JSON.stringify([spec, status]));
}
