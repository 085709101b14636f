import {
  annotations,
  instanceSelector,
  isUndecodable,
  labels,
  type KubernetesObject,
  type Pod,
  type Workflow,
  type WorkflowTaskResult,
} from '@tiphys/core';
import { slimPod } from '@tiphys/engine';
import { keyOf, resources, WatchCache, withoutManagedFields } from '@tiphys/kube';
import { cronKeyOf, originKey, workflowKeyOf, type Caches } from './caches.ts';
import type { ControllerOptions } from './options.ts';
import { owns, withinShare } from './replicas/share.ts';
import type { Strays } from './replicas/strays.ts';
import type { Seals } from './seals/seals.ts';
import type { Services } from './services.ts';

const originLabels = [labels.workflowTemplate, labels.clusterWorkflowTemplate, labels.cronWorkflow];
const indexes = { origin: originsOf, cron: (workflow: Workflow) => [cronKeyOf(workflow) ?? []].flat() };

export function createCaches(options: ControllerOptions, seals: Seals, strays: Strays): Caches {
  const { client, clock, logger, namespace, config, share } = options;
  const shared = { client, clock, logger, namespace };
  const instance = instanceSelector(config().instanceID);
  const byWorkflow = { workflow: (object: KubernetesObject) => [workflowKeyOf(object)] };
  const arrivals = new WeakMap<Workflow, Workflow>();
  const undecodable = new WeakSet<Workflow>();
  const workflows: Caches['workflows'] = summaryCache(options, seals, {
    labelSelector: withinShare(share, instance).labelSelector,
    filter(workflow) {
      const isOwn = owns(share, keyOf(workflow.metadata));
      if (!isOwn) strays.see(workflow);
      return isOwn;
    },
    onSummary(workflow, summary) {
      if (!workflow.status?.phase) arrivals.set(summary, workflow);
      // The field policy guards later changes, so a workflow that was sound when first seen is not walked again.
      const known = workflows.get(workflow.metadata);
      const wasSound = known && known.metadata.uid === workflow.metadata.uid && !undecodable.has(known);
      if (!wasSound && isUndecodable(workflow)) undecodable.add(summary);
    },
  });
  workflows.onChange(({ type, object }) => type !== 'added' && arrivals.delete(object));
  return {
    workflows,
    arrivals,
    undecodable,
    pods: new WatchCache<Pod, 'workflow'>({
      ...shared,
      resource: resources.pods,
      ...withinShare(share, `${labels.workflow},${labels.completed}=false,!${labels.component},${instance}`),
      transform: slimPod,
      indexes: byWorkflow,
    }),
    taskResults: new WatchCache<WorkflowTaskResult, 'workflow'>({
      ...shared,
      resource: resources.workflowTaskResults,
      ...withinShare(share, `${labels.workflow},${instance}`),
      transform: withoutManagedFields,
      indexes: byWorkflow,
    }),
  };
}

/** A synced cache that has at least the selected workflows, whichever replica they belong to. */
export async function acrossShares(services: Services, selector: string): Promise<Caches['workflows']> {
  const { config, share, caches, seals, signal } = services;
  if (!share) return caches.workflows;
  const labelSelector = `${selector},${instanceSelector(config().instanceID)}`;
  const workflows = summaryCache(services, seals, { labelSelector });
  void workflows.run(signal);
  await workflows.synced;
  return workflows;
}

interface SummaryOptions {
  labelSelector: string;
  filter?: (workflow: Workflow) => boolean;
  /** The one look at the whole workflow. */
  onSummary?: (workflow: Workflow, summary: Workflow) => void;
}

function summaryCache(
  { client, clock, logger, namespace }: ControllerOptions,
  seals: Seals,
  { onSummary, ...selection }: SummaryOptions,
): Caches['workflows'] {
  function transform(workflow: Workflow): Workflow {
    const summary = summarize(seals.asRecorded(workflow));
    onSummary?.(workflow, summary);
    return summary;
  }
  const resource = resources.workflows;
  const workflows = new WatchCache({ client, clock, logger, namespace, resource, ...selection, transform, indexes });
  workflows.onChange(({ type, object }) => type === 'deleted' && seals.forget(object.metadata.uid));
  return workflows;
}

function originsOf({ metadata, status }: Workflow): string[] {
  if (status?.phase !== 'Succeeded') return [];
  return originLabels.flatMap((label) => {
    const value = metadata.labels?.[label];
    return value ? [originKey(metadata.namespace, label, value)] : [];
  });
}

/** What it takes to know whether a workflow needs work, when it expires and which locks it holds. */
function summarize({ metadata, spec, status }: Workflow): Workflow {
  const { name, namespace, uid, resourceVersion, creationTimestamp, deletionTimestamp } = metadata;
  const notices = metadata.annotations?.[annotations.notices];
  return {
    metadata: {
      name,
      namespace,
      uid,
      resourceVersion,
      creationTimestamp,
      deletionTimestamp,
      labels: metadata.labels,
      ...(notices !== undefined && { annotations: { [annotations.notices]: notices } }),
      finalizers: metadata.finalizers,
    },
    // The schema is not enforced by the API server, so even `spec` may be missing.
    spec: {
      ttlStrategy: {
        ...status?.storedWorkflowTemplateSpec?.ttlStrategy,
        ...(spec as Workflow['spec'] | undefined)?.ttlStrategy,
      },
    },
    status: {
      phase: status?.phase,
      startedAt: status?.startedAt,
      finishedAt: status?.finishedAt,
      synchronization: status?.synchronization,
    },
  };
}
