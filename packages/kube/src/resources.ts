import {
  apiVersion,
  kinds,
  type Kind,
  type ClusterWorkflowTemplate,
  type ConfigMap,
  type CronWorkflow,
  type KubernetesEvent,
  type KubernetesObject,
  type KubernetesSecret,
  type Lease,
  type Namespace,
  type PersistentVolumeClaim,
  type Pod,
  type PodDisruptionBudget,
  type ServiceAccount,
  type Workflow,
  type WorkflowArtifactGCTask,
  type WorkflowEventBinding,
  type WorkflowTaskResult,
  type WorkflowTaskSet,
  type WorkflowTemplate,
} from '@tiphys/core';

/** Where the API serves one kind of object. */
export interface Resource<T extends KubernetesObject = KubernetesObject> {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** See `metadataOf`. */
  readonly metadataOnly?: boolean;
  /** Never set: it carries the objects' type. */
  readonly objectType?: T;
}

export function namespacedResource<T extends KubernetesObject>(
  apiVersion: string,
  kind: string,
  plural: string,
): Resource<T> {
  return { apiVersion, kind, plural, namespaced: true };
}

export function clusterResource<T extends KubernetesObject>(
  apiVersion: string,
  kind: string,
  plural: string,
): Resource<T> {
  return { apiVersion, kind, plural, namespaced: false };
}

/** The same resource, for which every call, and so a cache, returns only the objects' metadata. */
export function metadataOf(resource: Resource): Resource {
  return { ...resource, metadataOnly: true };
}

export function argoResource<T extends KubernetesObject>(kind: Kind): Resource<T> {
  return { apiVersion, kind, plural: kinds[kind].plural, namespaced: kinds[kind].namespaced };
}

export const resources = {
  pods: namespacedResource<Pod>('v1', 'Pod', 'pods'),
  configMaps: namespacedResource<ConfigMap>('v1', 'ConfigMap', 'configmaps'),
  secrets: namespacedResource<KubernetesSecret>('v1', 'Secret', 'secrets'),
  serviceAccounts: namespacedResource<ServiceAccount>('v1', 'ServiceAccount', 'serviceaccounts'),
  events: namespacedResource<KubernetesEvent>('v1', 'Event', 'events'),
  persistentVolumeClaims: namespacedResource<PersistentVolumeClaim>(
    'v1',
    'PersistentVolumeClaim',
    'persistentvolumeclaims',
  ),
  namespaces: clusterResource<Namespace>('v1', 'Namespace', 'namespaces'),
  leases: namespacedResource<Lease>('coordination.k8s.io/v1', 'Lease', 'leases'),
  podDisruptionBudgets: namespacedResource<PodDisruptionBudget>(
    'policy/v1',
    'PodDisruptionBudget',
    'poddisruptionbudgets',
  ),

  workflows: argoResource<Workflow>('Workflow'),
  workflowTemplates: argoResource<WorkflowTemplate>('WorkflowTemplate'),
  clusterWorkflowTemplates: argoResource<ClusterWorkflowTemplate>('ClusterWorkflowTemplate'),
  cronWorkflows: argoResource<CronWorkflow>('CronWorkflow'),
  workflowEventBindings: argoResource<WorkflowEventBinding>('WorkflowEventBinding'),
  workflowTaskResults: argoResource<WorkflowTaskResult>('WorkflowTaskResult'),
  workflowTaskSets: argoResource<WorkflowTaskSet>('WorkflowTaskSet'),
  workflowArtifactGCTasks: argoResource<WorkflowArtifactGCTask>('WorkflowArtifactGCTask'),
};
