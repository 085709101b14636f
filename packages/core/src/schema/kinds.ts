import type { Schema } from './builder.ts';
import * as resources from './resources.ts';

export const apiGroup = 'argoproj.io';
export const apiVersion = 'argoproj.io/v1alpha1';

export interface KindInfo {
  plural: string;
  shortNames: readonly string[];
  namespaced: boolean;
  schema: Schema;
}

export const kinds = {
  Workflow: { plural: 'workflows', shortNames: ['wf'], namespaced: true, schema: resources.workflowSchema },
  WorkflowTemplate: {
    plural: 'workflowtemplates',
    shortNames: ['wftmpl'],
    namespaced: true,
    schema: resources.workflowTemplateSchema,
  },
  ClusterWorkflowTemplate: {
    plural: 'clusterworkflowtemplates',
    shortNames: ['clusterwftmpl', 'cwft'],
    namespaced: false,
    schema: resources.workflowTemplateSchema,
  },
  CronWorkflow: {
    plural: 'cronworkflows',
    shortNames: ['cwf', 'cronwf'],
    namespaced: true,
    schema: resources.cronWorkflowSchema,
  },
  WorkflowEventBinding: {
    plural: 'workfloweventbindings',
    shortNames: ['wfeb'],
    namespaced: true,
    schema: resources.workflowEventBindingSchema,
  },
  WorkflowTaskSet: {
    plural: 'workflowtasksets',
    shortNames: ['wfts'],
    namespaced: true,
    schema: resources.workflowTaskSetSchema,
  },
  WorkflowTaskResult: {
    plural: 'workflowtaskresults',
    shortNames: [],
    namespaced: true,
    schema: resources.workflowTaskResultSchema,
  },
  WorkflowArtifactGCTask: {
    plural: 'workflowartifactgctasks',
    shortNames: ['wfat'],
    namespaced: true,
    schema: resources.workflowArtifactGCTaskSchema,
  },
} satisfies Record<string, KindInfo>;

export type Kind = keyof typeof kinds;

export function isKind(name: unknown): name is Kind {
  return typeof name === 'string' && Object.hasOwn(kinds, name);
}
