import { annotations, apiVersion, formatTime, labels, type CronWorkflow, type Workflow } from '@tiphys/core';

/** A workflow from a CronWorkflow's template, to be given a name. */
export function workflowFromCron({ metadata: { name = '', namespace, uid = '' }, spec }: CronWorkflow): Workflow {
  const { labels: given, annotations: notes, finalizers } = spec.workflowMetadata ?? {};
  return {
    metadata: {
      namespace,
      labels: { ...given, [labels.cronWorkflow]: name },
      annotations: notes,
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

/** The slot that a workflow's name stands for. One that was submitted by hand has none. */
export function slotOf(cron: CronWorkflow, { metadata: { name = '' } }: Workflow): number | undefined {
  const seconds = name.slice(`${cron.metadata.name}-`.length);
  return name.startsWith(`${cron.metadata.name}-`) && /^\d{10}$/.test(seconds) ? Number(seconds) * 1000 : undefined;
}
