import type { Workflow } from '@tiphys/core';
import { useRef } from 'react';
import { call, stream } from '../api/client.ts';
import { useLive, watched, type Live } from '../api/live.ts';
import { isArchived } from '../shell/paths.ts';

export interface WorkflowRef {
  namespace?: string;
  name?: string;
  uid?: string;
}

/**
 * A workflow as it changes. When it is deleted, the archive's copy follows, or else a 404. Another workflow of the same
 * name takes its place only on `reload`. A large one comes with its chunk nodes, and not with what they stand for.
 */
export function useWorkflow(ref: WorkflowRef): Live<Workflow> {
  const key = JSON.stringify(ref);
  const shown = useRef<{ key: string; uid?: string }>(null);
  const follow = watched(async function* (signal) {
    const uid = shown.current?.key === key ? shown.current.uid : ref.uid;
    let workflow = await call('GetWorkflow', { ...ref, uid, fields: '-status.chunks' }, signal);
    shown.current = { key, uid: workflow.metadata.uid };
    yield workflow;
    const { namespace, name } = workflow.metadata;
    // With no resource version: that of a workflow which ended long ago is too old to watch from.
    const watch = {
      namespace,
      listOptions: { fieldSelector: `metadata.name=${name}`, timeoutSeconds: 300 },
      fields: '-result.object.status.chunks',
    };
    for await (const { type, object } of await stream('WatchWorkflows', watch, signal)) {
      if (type === 'DELETED' || object?.metadata.uid !== workflow.metadata.uid) return;
      if (object && object.metadata.resourceVersion !== workflow.metadata.resourceVersion) yield (workflow = object);
    }
  });
  const live = useLive(key, async function* (signal) {
    for await (const workflow of follow(signal)) {
      yield workflow;
      if (isArchived(workflow)) return;
    }
  });
  function reload(): void {
    shown.current = null;
    live.reload();
  }
  return { ...live, reload };
}
