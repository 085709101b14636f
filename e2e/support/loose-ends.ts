import { finalizers, findLooseEnds, labels, owningWorkflow, type Pod, type Workflow } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { client } from './cluster.ts';
import { diagnose } from './diagnostics.ts';
import { isCompleted } from './nodes.ts';
import { watchUntil } from './wait.ts';

/** Long enough for a container that ignores SIGTERM to use up its grace period on a busy machine. */
const settleMs = 120_000;

/**
 * The check that holds for every workflow, once clean-up has settled. If it is completed it has no live node, dangling
 * child, held lock or running pod. If it is completed or gone, no pod keeps the finalizer.
 */
export async function expectNoLooseEnds(namespace: string, name: string): Promise<void> {
  const workflow = await unlessNotFound(client.get(resources.workflows, { namespace, name }));
  if (workflow && !isCompleted(workflow)) return;

  let found = findLooseEnds(workflow?.status);
  if (found.length === 0) {
    const selection = { namespace, labelSelector: `${labels.workflow}=${name}` };
    const isSettled = (pods: Pod[]): boolean => {
      found = pods.filter((pod) => owningWorkflow(pod)).flatMap((pod) => looseEndsOfPod(pod, workflow));
      return found.length === 0;
    };
    await watchUntil(resources.pods, selection, isSettled, { timeoutMs: settleMs }).catch((error: unknown) => {
      if (found.length === 0) throw error;
    });
  }
  if (found.length > 0) throw new Error(`Loose ends: ${found.join('; ')}\n${await diagnose(namespace, name)}`);
}

function looseEndsOfPod({ metadata, status }: Pod, workflow: Workflow | undefined): string[] {
  const hasEnded = status?.phase === 'Succeeded' || status?.phase === 'Failed';
  return [
    ...(metadata.finalizers?.includes(finalizers.podStatus) ? [`pod ${metadata.name} keeps the finalizer`] : []),
    // The pods of a deleted workflow are for Kubernetes to collect.
    ...(workflow && !hasEnded ? [`pod ${metadata.name} is still ${status?.phase}`] : []),
  ];
}
