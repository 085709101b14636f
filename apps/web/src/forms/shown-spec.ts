import type { WorkflowSpec } from '@tiphys/core';
import { effectiveSpec } from '@tiphys/spec';
import { call, hasStatus } from '../api/client.ts';
import { once, useLive, type Live } from '../api/live.ts';
import { isSame } from '../editor/merge.ts';

export interface ShownSpec {
  spec: WorkflowSpec;
  /** It refers to a template that the user may not read, so it may have further parameters. */
  isPartial?: boolean;
}

export interface Shown extends Live<ShownSpec> {
  /** Throws, and shows the new spec, if what would be started is no longer what the form was made from. */
  verify: () => Promise<void>;
}

/** The spec that a form would start, with all that it takes from the template that it refers to. */
export function useShownSpec(namespace: string | undefined, readOwn: () => Promise<WorkflowSpec>): Shown {
  async function read(): Promise<ShownSpec> {
    const { suspend: _suspend, shutdown: _shutdown, ...own } = await readOwn();
    if (!own.workflowTemplateRef) return { spec: own };
    const { name, clusterScope } = own.workflowTemplateRef;
    try {
      const template = await (clusterScope
        ? call('GetClusterWorkflowTemplate', { name })
        : call('GetWorkflowTemplate', { namespace, name }));
      return { spec: effectiveSpec(own, template.spec) };
    } catch (error) {
      if (hasStatus(error, 403)) return { spec: own, isPartial: true };
      throw error;
    }
  }
  const live = useLive('spec', once(read));
  async function verify(): Promise<void> {
    if (isSame(await read(), live.value)) return;
    live.reload();
    throw new Error('It has been changed since this form was opened, so nothing was started. Check the form again.');
  }
  return { ...live, verify };
}
