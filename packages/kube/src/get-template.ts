import type { WorkflowTemplate } from '@tiphys/core';
import type { KubeClient } from './client.ts';
import { unlessNotFound } from './errors.ts';
import { resources } from './resources.ts';

/** The WorkflowTemplate or ClusterWorkflowTemplate that a workflow of the namespace refers to, if it exists. */
export function getTemplate(
  client: Pick<KubeClient, 'get'>,
  namespace: string | undefined,
  { name, clusterScope }: { name: string; clusterScope: boolean },
  signal?: AbortSignal,
): Promise<WorkflowTemplate | undefined> {
  return unlessNotFound(
    clusterScope
      ? client.get(resources.clusterWorkflowTemplates, { name }, { signal })
      : client.get(resources.workflowTemplates, { namespace, name }, { signal }),
  );
}
