import {
  annotations,
  apiVersion,
  formatTime,
  labels,
  subscriptionsAmong,
  type CronWorkflow,
  type Workflow,
} from '@tiphys/core';

/** A workflow from a CronWorkflow's template, to be given a name. */
export function workflowFromCron({ metadata, spec }: CronWorkflow): Workflow {
  const { name = '', namespace, uid = '' } = metadata;
  const subscriptions = subscriptionsAmong(metadata.annotations);
  const { labels: given, annotations: notes, finalizers } = spec.workflowMetadata ?? {};
  return {
    metadata: {
      namespace,
      labels: { ...given, [labels.cronWorkflow]: name },
      annotations: subscriptions.length > 0 ? { ...Object.fromEntries(subscriptions), ...notes } : notes,
      finalizers,
      ownerReferences: [{ apiVersion, kind: 'CronWorkflow', name, uid, controller: true, blockOwnerDeletion: true }],
    },
    spec: spec.workflowSpec,
  };
}

/** The workflow of one slot. Its name holds the slot's time, so the slot cannot start a second one. */
export function scheduledWorkflow(cron: CronWorkflow, slot: number): Workflow {
  const { metadata, spec } = workflowFromCron(cron);
  const inherited = Object.entries(cron.metadata.labels ?? {}).filter(
    ([key]) => key === labels.instanceId || key.startsWith(labels.creator),
  );
  return {
    apiVersion,
    kind: 'Workflow',
    metadata: {
      ...metadata,
      name: `${cron.metadata.name}-${slot / 1000}`,
      labels: { ...metadata.labels, ...Object.fromEntries(inherited) },
      annotations: { ...metadata.annotations, [annotations.scheduledTime]: formatTime(slot) },
    },
    spec,
  };
}

/** Whether a client has just made the workflow from a CronWorkflow, as `argo submit --from` and `argo cron backfill` do. */
export function isSubmittedFromCron(workflow: Workflow): boolean {
  const { labels: given, ownerReferences } = workflow.metadata;
  const name = given?.[labels.cronWorkflow];
  if (!name || workflow.status?.phase || workflow.status?.startedAt || given[labels.resubmittedFrom]) return false;
  const isOwned = ownerReferences?.some((owner) => owner.kind === 'CronWorkflow' && owner.name === name) === true;
  return isOwned && slotOf({ metadata: { name } }, workflow) === undefined;
}

/** The slot that a workflow's name stands for. One that was submitted by hand has none. */
export function slotOf(
  cron: Pick<CronWorkflow, 'metadata'>,
  { metadata: { name = '' } }: Workflow,
): number | undefined {
  const seconds = name.slice(`${cron.metadata.name}-`.length);
  return name.startsWith(`${cron.metadata.name}-`) && /^\d{10}$/.test(seconds) ? Number(seconds) * 1000 : undefined;
}
