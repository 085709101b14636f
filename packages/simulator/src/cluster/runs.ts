import { annotations, isFinished, type NodeStatus, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import type { ApiServer } from '../api/server.ts';
import { allNodesOf } from './chunks.ts';

export function runOf({ metadata }: Workflow): number {
  const [uid, count] = metadata.annotations?.[annotations.run]?.split('/') ?? [];
  return uid === metadata.uid ? Number(count) : 0;
}

/** Whether the write applies a retry or a skip to a workflow that has not completed. */
export function isLiveRepair(before: Workflow, after: Workflow): boolean {
  const { phase, startedAt } = before.status ?? {};
  return runOf(after) > runOf(before) && !isFinished(phase) && (Boolean(phase) || !startedAt);
}

/** The nodes that a write removes, reopens or ends by request, as they were. */
export function changedNodes(before: Workflow, after: Workflow): NodeStatus[] {
  const later = allNodesOf(after.status);
  const stateOf = ({ phase, message, startedAt, synchronizationStatus }: Partial<NodeStatus> = {}): unknown => ({
    phase,
    message,
    startedAt,
    synchronizationStatus,
  });
  return Object.values(allNodesOf(before.status)).filter((node) => !isSameJson(stateOf(node), stateOf(later[node.id])));
}

/** Which run each step belongs to. It is worked out from the writes alone, and not from what the engine notes of it. */
export class Runs {
  readonly #workflows = new Map<string | undefined, { run: number; since: number; kept: Map<string, number> }>();

  constructor(server: ApiServer) {
    server.onWrite(resources.workflows, ({ before, after }) => {
      if (!after) return;
      const run = runOf(after);
      const known = this.#workflows.get(after.metadata.uid);
      if (!before || !known || (run !== known.run && !isLiveRepair(before, after)))
        return void this.#workflows.set(after.metadata.uid, { run, since: run, kept: new Map() });
      if (run === known.run && !isBeingRevised(before)) return;
      for (const id of run === known.run ? [] : Object.keys(allNodesOf(before.status)))
        known.kept.set(id, known.kept.get(id) ?? known.run);
      const later = allNodesOf(after.status);
      const isAfresh = ({ id, phase }: NodeStatus): boolean =>
        run !== known.run ||
        !later[id] ||
        (phase !== 'Pending' && later[id].phase === 'Pending' && !later[id].failedPodRestarts);
      for (const { id } of changedNodes(before, after).filter(isAfresh)) known.kept.delete(id);
      known.run = run;
    });
  }

  /** Whether the workflow takes the result of a pod or task of this run, unless it has completed. */
  counts({ workflow, nodeId, run }: { workflow: { uid: string }; nodeId: string; run: number }): boolean {
    const known = this.#workflows.get(workflow.uid);
    return run === (known?.kept.get(nodeId) ?? known?.run);
  }

  /** The run in which the workflow last started. */
  since(uid: string | undefined): number {
    return this.#workflows.get(uid)?.since ?? 0;
  }
}

/** A retried workflow takes its decisions again before any step starts, and drops the nodes that rest on the old ones. */
export function isBeingRevised(workflow: Workflow): boolean {
  const owesReview = workflow.metadata.annotations?.[annotations.repair]?.includes('"review":true') === true;
  return runOf(workflow) > 0 && (workflow.status?.phase === 'Pending' || owesReview);
}
