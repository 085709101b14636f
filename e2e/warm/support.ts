import { annotations, labels, workerComponent, type Pod, type Workflow } from '@tiphys/core';
import type { Sandbox } from '../support/index.ts';

export const warmly = (workflow: { metadata?: object; spec: object }, workers?: number) => ({
  ...workflow,
  metadata: {
    ...workflow.metadata,
    annotations: { [annotations.warm]: 'true', ...(workers && { [annotations.warmWorkers]: String(workers) }) },
  },
});

export const isWorker = (pod: Pod): boolean => pod.metadata.labels?.[labels.component] === workerComponent;

export const isUp = (pod: Pod): boolean =>
  isWorker(pod) && pod.status?.containerStatuses?.some(({ state }) => state?.running) === true;

/** How many workers, and how many pods of single steps, the workflow has had. */
export async function podCounts(sandbox: Sandbox, workflow: Workflow): Promise<{ workers: number; pods: number }> {
  const all = await sandbox.pods(workflow);
  return {
    workers: all.filter(isWorker).length,
    pods: all.filter((pod) => !pod.metadata.labels?.[labels.component]).length,
  };
}
