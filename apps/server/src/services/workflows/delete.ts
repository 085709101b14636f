import { metadataOf, resources, unlessNotFound } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Operation } from '../../operation.ts';
import { deleteObject, getObject } from '../objects.ts';
import { resolveName } from './find.ts';

const workflows = metadataOf(resources.workflows);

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
    return {};
  },
};
