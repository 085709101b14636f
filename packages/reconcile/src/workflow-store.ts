import { awaitsArchiving, limits, packNodes, runNumber, type Workflow } from '@tiphys/core';
import { withFieldsCopied, withFieldsRestored, withNotices, withoutSeal } from '@tiphys/engine';
import { isInvalid, metadataOf, refOf, resources, unlessNotFound } from '@tiphys/kube';
import { marked } from './database/archive-marks.ts';
import { offloadNodes, withOffloadedNodes } from './database/offload.ts';
import { inBucket } from './replicas/share.ts';
import type { Services } from './services.ts';

export class WorkflowTooLargeError extends Error {
  override readonly name = 'WorkflowTooLargeError';
  constructor(bytes: number) {
    const remedy = 'Pass large values as artifacts, split it into child workflows, or set nodeStatusOffLoad.';
    super(
      `the workflow is ${bytes} bytes with its nodes compressed, above the limit of ${limits.storedBytes}. ${remedy}`,
    );
  }
}

/** Above this size, tracking who owns each field is most of the API server's work for a write. */
const largestTrackedBytes = 32 * 1024;

/** The whole workflow as it is stored now. */
export async function readWorkflow(services: Services, key: string): Promise<Workflow | undefined> {
  const { client, signal } = services;
  const stored = await unlessNotFound(client.get(resources.workflows, refOf(key), { signal }));
  return stored && withFieldsRestored(await withOffloadedNodes(services, stored));
}

/** Writes the whole workflow, unless it has changed since the version that it names. The result shares its parts with the one given. */
export async function storeWorkflow(
  services: Services,
  given: Workflow,
  isApplied = wasApplied(given),
): Promise<{ stored: Workflow; plainBytes: number }> {
  const { client, clock, config, lanes, seals, share, signal, telemetry } = services;
  const startedAt = clock.now();
  const whole = withNotices(withFieldsCopied(inBucket(share, given, given.metadata)), startedAt);
  const { workflow: packed, storedBytes, plainBytes } = packNodes(withoutStaleVersion(whole));
  const workflow = storedBytes > limits.storedBytes ? await offloadNodes(services, whole) : packed;
  const isTooLarge = !workflow || (workflow !== packed && packNodes(workflow).storedBytes > limits.storedBytes);
  if (isTooLarge) throw new WorkflowTooLargeError(storedBytes);
  // Leaving the field out keeps the server's record; one empty entry clears it.
  const managedFields = isApplied && plainBytes <= largestTrackedBytes ? undefined : [{}];
  // The write that completes a workflow also holds it, so nobody can see it completed and delete it unarchived.
  const isDue = services.databases !== undefined && awaitsArchiving(workflow, config());
  const metadata = marked({ ...workflow.metadata, managedFields }, isDue ? 'Pending' : undefined);
  const stored = await seals.write({ ...workflow, metadata }, whole, async (sealed) => {
    const reply = await lanes.status(() => client.replace(metadataOf(resources.workflows), sealed, { signal }));
    return { ...sealed, metadata: reply.metadata };
  });
  if (isDue) services.unsavedRuns.keep(stored);
  if (workflow !== packed) stored.status = { ...stored.status, nodes: whole.status?.nodes };
  telemetry?.stored(stored, startedAt);
  // The archive's copy keeps the seal, by which a retry of it is checked.
  return { stored: withoutSeal(stored), plainBytes };
}

/** Tracking who owns each field slows every write, and serves only those who use server-side apply. */
export function wasApplied({ metadata }: Workflow): boolean {
  return metadata.managedFields?.some(({ operation }) => operation === 'Apply') === true;
}

/** Nodes at hand take the place of the offloaded ones that they were read from. */
function withoutStaleVersion(workflow: Workflow): Workflow {
  const { offloadNodeStatusVersion, ...status } = workflow.status ?? {};
  return offloadNodeStatusVersion && status.nodes ? { ...workflow, status } : workflow;
}

/** Whether writing the same thing again would fail in the same way. */
export function isUnstorable(error: unknown): boolean {
  // The runtime throws a RangeError for a status that is too long or too deep to be written as JSON.
  return error instanceof WorkflowTooLargeError || error instanceof RangeError || isInvalid(error);
}

/** Equal for two versions of one run that differ only in their metadata. The generation counts all other changes. */
export function fingerprintOf(workflow: Workflow): string {
  return `${workflow.metadata.generation}/${runNumber(workflow)}`;
}
