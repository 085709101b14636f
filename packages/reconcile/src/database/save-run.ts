import { expandNodes, finalizers, requestKeys, requestKinds, type Workflow } from '@tiphys/core';
import type { ControllerOptions } from '../options.ts';
import { withOffloadedNodes } from './offload.ts';

const ofDeletion = new Set<string>([finalizers.archive, 'foregroundDeletion', 'orphan']);
const ofRequests = new Set(requestKinds.flatMap((kind) => [requestKeys(kind).label, requestKeys(kind).options]));

/** Writes a completed workflow, as Kubernetes stores it, to the archive. */
export async function saveRun(
  options: Pick<ControllerOptions, 'databases' | 'config'>,
  stored: Workflow,
): Promise<void> {
  const whole = stored.status?.nodes ? stored : await withOffloadedNodes(options, stored);
  await (await options.databases?.persistence())?.archive.save(withPlainNodes(asItEnded(whole)));
}

/** Without the marks of a deletion or a request that has come since. */
function asItEnded(workflow: Workflow): Workflow {
  const { deletionTimestamp: _at, deletionGracePeriodSeconds: _grace, ...metadata } = workflow.metadata;
  const unasked = (entries: Record<string, string> | undefined): Record<string, string> | undefined =>
    entries && Object.fromEntries(Object.entries(entries).filter(([key]) => !ofRequests.has(key)));
  const others = metadata.finalizers?.filter((name) => !ofDeletion.has(name));
  return {
    ...workflow,
    metadata: {
      ...metadata,
      labels: unasked(metadata.labels),
      annotations: unasked(metadata.annotations),
      finalizers: others?.length ? others : undefined,
    },
  };
}

/** A record stands alone. Nodes that cannot be decompressed are kept as they are. */
function withPlainNodes(workflow: Workflow): Workflow {
  const whole = { ...workflow, status: { ...workflow.status, offloadNodeStatusVersion: undefined } };
  try {
    return expandNodes(whole);
  } catch {
    return whole;
  }
}
