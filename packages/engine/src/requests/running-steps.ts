import {
  formatTime,
  isFinished,
  nodeMatcher,
  nodesOf,
  type NodeStatus,
  type RequestOptions,
  type Workflow,
} from '@tiphys/core';
import { isWork } from '../graph/edges.ts';
import { messageFor, stateOf } from '../graph/node-state.ts';
import { Repair } from '../runtime/repair.ts';
import { withStatus } from '../runtime/with-status.ts';
import { withoutAbandoned } from '../sharing/locks.ts';
import type { Applied } from './applied.ts';
import { Refusal } from './refusal.ts';
import { RetryGraph } from './retry-graph.ts';

/** Fails the unfinished steps that match, or lie in a node that does. The engine ends the pod or task of one that has it. */
export function stopSteps(workflow: Workflow, options: RequestOptions<'stop'>, now: number): Applied {
  const { nodeFieldSelector, message } = options;
  const nodes = { ...nodesOf(workflow.status) };
  const all = Object.values(nodes);
  const graph = new RetryGraph(new Map(Object.entries(nodes)), workflow.metadata.name ?? '');
  const matched = all.filter(nodeMatcher(nodeFieldSelector));
  const ids = new Set(matched.map(({ type, id, boundaryID }) => (type === 'Container' ? boundaryID : id)));
  const isStep = (node: NodeStatus): boolean =>
    node.synchronizationStatus !== undefined || (isWork(node) && node.type !== 'Container');
  const chosen = all.filter(
    (node) => !isFinished(node.phase) && isStep(node) && graph.around(node).some(({ id }) => ids.has(id)),
  );
  if (chosen.length === 0)
    throw new Refusal(`no waiting or running step matches the nodeFieldSelector "${nodeFieldSelector}"`);

  const cause = message || 'stopped by request';
  for (const node of chosen) nodes[node.id] = stopped(node, cause, now);
  const held = workflow.status?.synchronization;
  const synchronization = new Repair(workflow).isStopping ? held : withoutAbandoned(held, nodes);
  const status = { ...workflow.status, nodes, compressedNodes: undefined, synchronization };
  return { workflow: withStatus(workflow, status), chosen, superseded: [] };
}

function stopped(node: NodeStatus, cause: string, now: number): NodeStatus {
  const failed = { ...node, phase: 'Failed', finishedAt: formatTime(now), synchronizationStatus: undefined } as const;
  if (node.synchronizationStatus) return { ...failed, message: messageFor({ is: 'neverStarted', cause }) };
  if (node.type === 'Suspend') return { ...failed, message: cause };
  // An outcome that has been decided stands.
  return stateOf(node) ? node : { ...node, message: messageFor({ is: 'stopping', phase: 'Failed', cause }) };
}
