import { expandNodes, type Workflow } from '@tiphys/core';
import { isNotFound, listPages, metadataOf, resources, type ObjectRef } from '@tiphys/kube';
import type { GetOptions } from '@tiphys/api';
import { ApiError } from '../../errors.ts';
import type { Call } from '../../operation.ts';
import { findRecord, hasArchive, withOffloadedNodes } from '../archive/records.ts';
import { getObject, labelSelectorFor } from '../objects.ts';
import { newestFirst } from './order.ts';

export const latest = '@latest';
const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Puts the name of the newest workflow in place of `@latest`. */
export async function resolveName({ namespace, name }: ObjectRef, call: Call): Promise<ObjectRef> {
  if (name !== latest) return { namespace, name };
  const selection = { namespace, labelSelector: labelSelectorFor(undefined, call), signal: call.signal };
  let newest: Pick<Workflow, 'metadata'>[] = [];
  for await (const { items } of listPages(call.kube, metadataOf(resources.workflows), selection)) {
    newest = [...newest, ...items].sort(newestFirst).slice(0, 1);
  }
  if (!newest[0]) throw new ApiError('NotFound', `There is no workflow in namespace "${namespace ?? ''}".`);
  return { namespace: newest[0].metadata.namespace, name: newest[0].metadata.name };
}

type WorkflowRef = ObjectRef & { uid?: string; getOptions?: GetOptions };

/** A workflow from the cluster or, if it is no longer there, from the archive. */
export async function findWorkflow(request: WorkflowRef, call: Call): Promise<Workflow> {
  try {
    return await withOffloadedNodes(await findLive(request, call), call);
  } catch (error) {
    const isGone = isNotFound(error) || (error instanceof ApiError && error.httpStatus === 404);
    const record = isGone && request.namespace && hasArchive(call) && (await findArchived(request, call));
    if (!record) throw error;
    return record;
  }
}

/** A record's UID may stand for the name, since the calls for logs have no other way to name one of several runs. */
async function findArchived({ namespace, name = '', uid }: WorkflowRef, call: Call): Promise<Workflow | undefined> {
  const named = await findRecord({ namespace, name, uid }, call);
  return named || uid || !uuid.test(name) ? named : findRecord({ namespace, uid: name }, call);
}

async function findLive(request: WorkflowRef, call: Call): Promise<Workflow> {
  const ref = await resolveName(request, call);
  const workflow = await getObject(resources.workflows, { ...ref, getOptions: request.getOptions }, call);
  if (request.uid && request.uid !== workflow.metadata.uid) {
    throw new ApiError('NotFound', `Workflow "${ref.name}" no longer has the UID ${request.uid}.`);
  }
  return workflow;
}

/** The workflow with plain `status.nodes`. Nodes that cannot be read stay as they are, so the rest can still be seen. */
export function withNodes(workflow: Workflow): Workflow {
  try {
    return expandNodes(workflow);
  } catch {
    return workflow;
  }
}
