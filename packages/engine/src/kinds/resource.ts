import { podName, type NodeType } from '@tiphys/core';
import type { Kind, Work } from '../rules/contract.ts';
import { attemptOf } from '../runtime/run-number.ts';
import { isPodOf } from './pod-launch.ts';
import { pod } from './pod.ts';
import { agentTask } from './task.ts';

const inAgent = agentTask(({ resourceNodeType }) => (resourceNodeType ?? 'Plugin') as NodeType);

/** The agent runs a resource step, unless Argo has begun it in a pod: then it would be done twice. */
export const resource: Kind = {
  ...inAgent,
  perform(work) {
    const { run, node } = work;
    const kind = hasPodOfArgo(work) ? pod : inAgent;
    if (kind === pod || node.type === 'Pod') run.nodes.update(node, { type: kind.nodeType(run.config) });
    return kind.perform(work);
  },
};

function hasPodOfArgo(work: Work): boolean {
  const { run, node } = work;
  if (node.type === 'Pod' && node.phase === 'Running') return true;
  const watched = run.pods.get(podName(run.workflow, node));
  return watched !== undefined && isPodOf(work, attemptOf(run.repair.runOf(node.id), node.failedPodRestarts), watched);
}
