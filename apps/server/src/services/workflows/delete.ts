import { setTimeout as sleep } from 'node:timers/promises';
import { finalizers, type KubernetesObject } from '@tiphys/core';
import { metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Call, Operation } from '../../operation.ts';
import { hasArchive } from '../archive/records.ts';
import { deleteObject, getObject } from '../objects.ts';
import { resolveName } from './find.ts';

const workflows = metadataOf(resources.workflows);
/** Long enough for a busy controller, and short enough for a proxy while the database is down. */
const longestWaitMs = 25_000;

export const deleteWorkflow: Operation<'DeleteWorkflow'> = {
  access: (request) => may('delete', workflows, request),
  async run(request, call) {
    const workflow = await getObject(workflows, await resolveName(request, call), call);
    await deleteObject(workflows, workflow, request.deleteOptions, call);
    // After the deletion, when the controller can no longer put a finalizer back.
    if (request.force && workflow.metadata.finalizers && !request.deleteOptions?.dryRun) {
      const body = { metadata: { uid: workflow.metadata.uid, finalizers: null } };
      await unlessNotFound(call.kube.patch(workflows, workflow.metadata, { type: 'merge', body }));
    }
    if (hasArchive(call) && !request.deleteOptions?.dryRun) await outwaitArchiving(workflow, call);
    return {};
  },
};

/** Archiving takes moments, and the caller may want to use the name again as soon as this call returns. */
async function outwaitArchiving({ metadata }: KubernetesObject, { kube, signal }: Call): Promise<void> {
  const until = Date.now() + longestWaitMs;
  for (let delayMs = 20; Date.now() < until; delayMs = Math.min(delayMs * 2, 250)) {
    const left = (await unlessNotFound(kube.get(workflows, metadata, { signal })))?.metadata;
    if (left?.uid !== metadata.uid || !left?.finalizers?.includes(finalizers.archive)) return;
    await sleep(delayMs, undefined, { signal });
  }
}
