import { resources } from '@tiphys/kube';
import type { Operations } from '../operation.ts';
import { operationsOn } from './stored-specs.ts';

const namespaced = operationsOn(resources.workflowTemplates, 'template');
const clusterWide = operationsOn(resources.clusterWorkflowTemplates, 'template');

export const templateService: Operations = {
  CreateWorkflowTemplate: namespaced.create,
  GetWorkflowTemplate: namespaced.get,
  ListWorkflowTemplates: namespaced.list,
  UpdateWorkflowTemplate: namespaced.update,
  DeleteWorkflowTemplate: namespaced.delete,
  LintWorkflowTemplate: namespaced.lint,
};

export const clusterTemplateService: Operations = {
  CreateClusterWorkflowTemplate: clusterWide.create,
  GetClusterWorkflowTemplate: clusterWide.get,
  ListClusterWorkflowTemplates: clusterWide.list,
  UpdateClusterWorkflowTemplate: clusterWide.update,
  DeleteClusterWorkflowTemplate: clusterWide.delete,
  LintClusterWorkflowTemplate: clusterWide.lint,
};
