import type { DeleteOptions } from '@tiphys/api';
import {
  labels,
  type CronWorkflow,
  type KubernetesObject,
  type WorkflowSpec,
  type WorkflowTemplate,
} from '@tiphys/core';
import { call, callAsStored, route } from '../api/client.ts';
import { workflowPath } from '../shell/paths.ts';

export type Stored = WorkflowTemplate | CronWorkflow;
type Ref = { namespace?: string; name?: string };

/** What can be made from YAML. */
export interface Kind<T extends KubernetesObject = KubernetesObject> {
  name: 'Workflow' | 'WorkflowTemplate' | 'ClusterWorkflowTemplate' | 'CronWorkflow';
  /** The first segment of its pages' paths. */
  section: string;
  /** As RBAC names it. */
  plural: string;
  noun: string;
  isNamespaced: boolean;
  create(namespace: string, object: T): Promise<T>;
}

/** What workflows are started from. */
export interface StoredKind<T extends Stored = Stored> extends Kind<T> {
  title: string;
  purpose: string;
  /** Names it on the workflows that it starts. */
  label: string;
  list(namespace: string, signal: AbortSignal): Promise<{ items?: T[] }>;
  get(ref: Ref, signal?: AbortSignal): Promise<T>;
  /** These two give the object with the values that do not fit their types. */
  getAsStored(ref: Ref, signal?: AbortSignal): Promise<KubernetesObject>;
  update(ref: Ref, object: T): Promise<KubernetesObject>;
  delete(request: Ref & { deleteOptions: DeleteOptions }): Promise<unknown>;
}

const workflows: Kind<WorkflowTemplate> = {
  name: 'Workflow',
  section: 'workflows',
  plural: 'workflows',
  noun: 'workflow',
  isNamespaced: true,
  create: (namespace, workflow) => call('CreateWorkflow', { namespace, workflow }),
};

export const templates: StoredKind<WorkflowTemplate> = {
  name: 'WorkflowTemplate',
  section: 'workflow-templates',
  plural: 'workflowtemplates',
  noun: 'template',
  title: 'Templates',
  purpose: 'A template is a workflow that is kept, to be started from a form or used by other workflows.',
  isNamespaced: true,
  label: labels.workflowTemplate,
  list: (namespace, signal) => call('ListWorkflowTemplates', { namespace }, signal),
  get: (ref, signal) => call('GetWorkflowTemplate', ref, signal),
  create: (namespace, template) => call('CreateWorkflowTemplate', { namespace, template }),
  getAsStored: (ref, signal) => callAsStored('GetWorkflowTemplate', ref, signal),
  update: (ref, template) => callAsStored('UpdateWorkflowTemplate', { ...ref, template }),
  delete: (ref) => call('DeleteWorkflowTemplate', ref),
};

export const clusterTemplates: StoredKind<WorkflowTemplate> = {
  name: 'ClusterWorkflowTemplate',
  section: 'cluster-workflow-templates',
  plural: 'clusterworkflowtemplates',
  noun: 'cluster template',
  title: 'Cluster templates',
  purpose: 'A cluster template is a template that every namespace can use.',
  isNamespaced: false,
  label: labels.clusterWorkflowTemplate,
  list: (_namespace, signal) => call('ListClusterWorkflowTemplates', {}, signal),
  get: ({ name }, signal) => call('GetClusterWorkflowTemplate', { name }, signal),
  create: (_namespace, template) => call('CreateClusterWorkflowTemplate', { template }),
  getAsStored: ({ name }, signal) => callAsStored('GetClusterWorkflowTemplate', { name }, signal),
  update: ({ name }, template) => callAsStored('UpdateClusterWorkflowTemplate', { name, template }),
  delete: ({ name, deleteOptions }) => call('DeleteClusterWorkflowTemplate', { name, deleteOptions }),
};

export const schedules: StoredKind<CronWorkflow> = {
  name: 'CronWorkflow',
  section: 'cron-workflows',
  plural: 'cronworkflows',
  noun: 'schedule',
  title: 'Schedules',
  purpose: 'A schedule, or CronWorkflow, starts a workflow at set times.',
  isNamespaced: true,
  label: labels.cronWorkflow,
  list: (namespace, signal) => call('ListCronWorkflows', { namespace }, signal),
  get: (ref, signal) => call('GetCronWorkflow', ref, signal),
  create: (namespace, cronWorkflow) => call('CreateCronWorkflow', { namespace, cronWorkflow }),
  getAsStored: (ref, signal) => callAsStored('GetCronWorkflow', ref, signal),
  update: (ref, cronWorkflow) => callAsStored('UpdateCronWorkflow', { ...ref, cronWorkflow }),
  delete: (ref) => call('DeleteCronWorkflow', ref),
};

export const storedKinds: StoredKind[] = [templates, clusterTemplates, schedules];
export const allKinds: Kind[] = [workflows, ...storedKinds];

export function pathOf(kind: Kind, object: KubernetesObject): string {
  if (kind.name === 'Workflow') return workflowPath(object);
  const { namespace, name } = object.metadata;
  return kind.isNamespaced ? route`/${kind.section}/${namespace}/${name}` : route`/${kind.section}/${name}`;
}

export function isSchedule(object: Stored): object is CronWorkflow {
  return 'workflowSpec' in object.spec;
}

export function workflowSpecOf(object: Stored): WorkflowSpec {
  return isSchedule(object) ? object.spec.workflowSpec : object.spec;
}
