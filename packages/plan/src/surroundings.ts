import type { ConfigMap, ControllerConfig, Workflow, WorkflowSpec, WorkflowTemplate } from '@tiphys/core';
import { effectiveSpec } from '@tiphys/spec';

/** What the user's files say of the cluster. */
export interface Surroundings {
  config: ControllerConfig;
  getTemplate(reference: { name: string; clusterScope: boolean }): WorkflowTemplate | undefined;
  getConfigMap(name: string): ConfigMap | undefined;
}

export function specIn(surroundings: Surroundings, { spec }: Workflow): WorkflowSpec {
  const { name = '', clusterScope = false } = spec.workflowTemplateRef ?? {};
  const referenced = spec.workflowTemplateRef && surroundings.getTemplate({ name, clusterScope });
  return effectiveSpec(spec, referenced?.spec, surroundings.config.workflowDefaults?.spec);
}
