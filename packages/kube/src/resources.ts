import type {
  ClusterWorkflowTemplate,
  ConfigMap,
  CronWorkflow,
  KubeEvent,
  Lease,
  Namespace,
  ObjectMeta,
  PersistentVolumeClaim,
  Pod,
  PodDisruptionBudget,
  Secret,
  ServiceAccount,
  Workflow,
  WorkflowArtifactGCTask,
  WorkflowEventBinding,
  WorkflowTaskResult,
  WorkflowTaskSet,
  WorkflowTemplate,
} from '@tiphys/core';

export interface KubeObject {
  apiVersion?: string;
  kind?: string;
  metadata: ObjectMeta;
}

/** Where the API serves one kind of object. */
export interface Resource<T extends KubeObject = KubeObject> {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly namespaced: boolean;
  /** See `metadataOf`. */
  readonly metadataOnly?: boolean;
  /** Never set: it carries the objects' type. */
  readonly objectType?: T;
}

export function namespacedResource<T extends KubeObject>(
  apiVersion: string,
  kind: string,
  plural: string,
): Resource<T> {
  return { apiVersion, kind, plural, namespaced: true };
}

export function clusterResource<T extends KubeObject>(apiVersion: string, kind: string, plural: string): Resource<T> {
  return { apiVersion, kind, plural, namespaced: false };
}

/** The same resource, for which every call, and so a cache, returns only the objects' metadata. */
export function metadataOf(resource: Resource): Resource {
  return { ...resource, metadataOnly: true };
}

const argo = 'argoproj.io/v1alpha1';

export const resources = {
  pods: namespacedResource<Pod>('v1', 'Pod', 'pods'),
  configMaps: namespacedResource<ConfigMap>('v1', 'ConfigMap', 'configmaps'),
  secrets: namespacedResource<Secret>('v1', 'Secret', 'secrets'),
  serviceAccounts: namespacedResource<ServiceAccount>('v1', 'ServiceAccount', 'serviceaccounts'),
  events: namespacedResource<KubeEvent>('v1', 'Event', 'events'),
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

  workflows: namespacedResource<Workflow>(argo, 'Workflow', 'workflows'),
  workflowTemplates: namespacedResource<WorkflowTemplate>(argo, 'WorkflowTemplate', 'workflowtemplates'),
  clusterWorkflowTemplates: clusterResource<ClusterWorkflowTemplate>(
    argo,
    'ClusterWorkflowTemplate',
    'clusterworkflowtemplates',
  ),
  cronWorkflows: namespacedResource<CronWorkflow>(argo, 'CronWorkflow', 'cronworkflows'),
  workflowEventBindings: namespacedResource<WorkflowEventBinding>(
    argo,
    'WorkflowEventBinding',
    'workfloweventbindings',
  ),
  workflowTaskResults: namespacedResource<WorkflowTaskResult>(argo, 'WorkflowTaskResult', 'workflowtaskresults'),
  workflowTaskSets: namespacedResource<WorkflowTaskSet>(argo, 'WorkflowTaskSet', 'workflowtasksets'),
  workflowArtifactGCTasks: namespacedResource<WorkflowArtifactGCTask>(
    argo,
    'WorkflowArtifactGCTask',
    'workflowartifactgctasks',
  ),
};
