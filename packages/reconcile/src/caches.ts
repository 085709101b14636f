import { labels, owningWorkflow } from '@tiphys/core';
import type { KubernetesObject, Pod, Workflow, WorkflowTaskResult } from '@tiphys/core';
import { keyOf, type WatchCache } from '@tiphys/kube';

export interface Caches {
  /** Summaries only: a workflow is read whole when it is opened. */
  workflows: WatchCache<Workflow, 'origin' | 'cron'>;
  /** By its summary, the whole of a workflow that has no phase and has not changed since it was first seen. */
  arrivals: WeakMap<Workflow, Workflow>;
  /** The summaries of workflows that Argo's clients cannot decode. */
  undecodable: WeakSet<Workflow>;
  /** Step pods that are not labelled complete. */
  pods: WatchCache<Pod, 'workflow'>;
  taskResults: WatchCache<WorkflowTaskResult, 'workflow'>;
}

/** The label outlives the owner reference, which deleting a workflow with `--cascade=orphan` removes. */
export function workflowKeyOf(object: KubernetesObject): string {
  const { namespace, labels: given } = object.metadata;
  return keyOf({ namespace, name: owningWorkflow(object)?.name ?? given?.[labels.workflow] });
}

/** The CronWorkflow that a workflow came from. */
export function cronKeyOf({ metadata: { namespace, labels: given } }: Workflow): string | undefined {
  const name = given?.[labels.cronWorkflow];
  return name && keyOf({ namespace, name });
}

export function originKey(namespace: string | undefined, label: string, value: string): string {
  return `${namespace}/${label}=${value}`;
}
