// A workflow that is deleted before its end has steps that have saved, or will yet save, what its status does not say.
import { annotations, hasLocation, keyOf, nodesOf, own, relocate } from '@tiphys/core';
import type { NodeStatus, Pod, Workflow, WorkflowTaskResult } from '@tiphys/core';
import type { StopMethod } from '../pod/contract.ts';
import { factsOf } from '../pod/facts.ts';
import { Observation, taskResultNameOf } from '../pod/observation.ts';
import { kubeletSlackMs, stopMethod } from '../pod/stop.ts';
import { templateOf } from './garbage.ts';

/** The pods that could still save something, and how to end each. One that outlasts its grace period is given up. */
export function savingPods(pods: readonly Pod[], waitedMs: number): { pod: Pod; method: StopMethod }[] {
  return pods.flatMap((pod) => {
    const method = factsOf(pod).executors.length > 0 ? stopMethod(pod) : undefined;
    return method && waitedMs < method.graceMs + kubeletSlackMs ? [{ pod, method }] : [];
  });
}

/** The workflow with the artifacts that its pods report and their nodes lack. A node may not have been stored at all. */
export function withReportedArtifacts(
  workflow: Workflow,
  pods: readonly Pod[],
  taskResult: (name: string) => WorkflowTaskResult | undefined,
): Workflow {
  const nodes = nodesOf(workflow.status);
  const completed = pods.flatMap((pod): [string, NodeStatus][] => {
    const { [annotations.nodeId]: id = '', [annotations.nodeName]: name = '' } = pod.metadata.annotations ?? {};
    const node = own(nodes, id) ?? { id, name, type: 'Pod' };
    const reported = new Observation(pod, taskResult(taskResultNameOf(pod, id))).latest?.outputs?.artifacts;
    if (!reported || node.outputs?.artifacts?.some((artifact) => keyOf(artifact) !== undefined)) return [];
    const location = templateOf(workflow, node)?.archiveLocation;
    const artifacts = reported.map((artifact) => (hasLocation(location) ? relocate(artifact, location) : artifact));
    return [[id, { ...node, outputs: { ...node.outputs, artifacts } }]];
  });
  if (completed.length === 0) return workflow;
  const status = {
    ...workflow.status,
    nodes: { ...nodes, ...Object.fromEntries(completed) },
    compressedNodes: undefined,
  };
  return { ...workflow, status };
}
