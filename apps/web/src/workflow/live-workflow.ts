import type { Workflow } from '@tiphys/core';
import { call, stream } from '../api/client.ts';
import { watched, type Source } from '../api/live.ts';
import { isArchived } from '../shell/paths.ts';

export interface WorkflowRef {
  namespace?: string;
  name?: string;
  uid?: string;
}

export function refOf({ metadata: { namespace, name } }: Workflow): WorkflowRef {
  return { namespace, name };
}

/** A workflow as it changes. When it is deleted, the archive's copy follows if there is one. */
export function liveWorkflow(ref: WorkflowRef): Source<Workflow> {
  const follow = watched(async function* (signal) {
    let workflow = await call('GetWorkflow', ref, signal);
    yield workflow;
    const { namespace, name } = workflow.metadata;
    // With no resource version: that of a workflow which ended long ago is too old to watch from.
    const watch = { namespace, listOptions: { fieldSelector: `metadata.name=${name}` } };
    for await (const { type, object } of await stream('WatchWorkflows', watch, signal)) {
      if (type === 'DELETED' || object?.metadata.uid !== workflow.metadata.uid) return;
      if (object && object.metadata.resourceVersion !== workflow.metadata.resourceVersion) yield (workflow = object);
    }
  });
  return async function* (signal) {
    for await (const workflow of follow(signal)) {
      yield workflow;
      if (isArchived(workflow)) return;
    }
  };
}
