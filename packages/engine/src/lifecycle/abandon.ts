import {
  decode,
  formatProblems,
  formatTime,
  isFinished,
  nodesOf,
  workflowStatusSchema,
  type NodeStatus,
  type Workflow,
  type WorkflowStatus,
} from '@tiphys/core';
import { withStatus } from '../runtime/with-status.ts';

/** Ends a workflow that the engine cannot go on with, from its stored form, keeping all of it that can be read. */
export function abandon(stored: Workflow, cause: string, now: number): Workflow {
  const finishedAt = formatTime(now);
  const { value, problems } = decode(workflowStatusSchema, withPlainNodes(stored.status ?? {}), ['status']);
  const status = value ?? {};
  const message = problems.length > 0 ? `the status is malformed: ${formatProblems(problems)}` : cause;
  const end = (node: NodeStatus): NodeStatus =>
    isFinished(node.phase)
      ? node
      : { ...node, phase: 'Error', finishedAt, daemoned: undefined, synchronizationStatus: undefined };
  const readable = Object.entries(status.nodes ?? {}).filter(([, node]) => node.id && node.name && node.type);
  return withStatus(stored, {
    ...status,
    phase: 'Error',
    message,
    startedAt: status.startedAt ?? finishedAt,
    finishedAt,
    synchronization: undefined,
    nodes: readable.length > 0 ? Object.fromEntries(readable.map(([id, node]) => [id, end(node)])) : undefined,
  });
}

function withPlainNodes(status: WorkflowStatus): WorkflowStatus {
  try {
    return status.compressedNodes ? { ...status, nodes: nodesOf(status), compressedNodes: undefined } : status;
  } catch {
    // What cannot be decompressed stays as it is.
    return status;
  }
}
