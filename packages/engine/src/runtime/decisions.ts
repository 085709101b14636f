// A decision is a change that a new engine could not work out again from the stored status and the cluster. Nothing
// that acts on the cluster leaves the outbox until every decision so far is stored.
import { isFailure, type NodeStatus, type WorkflowStatus } from '@tiphys/core';

/** Why a change must be stored before anything follows from it. */
export type Reason =
  // It depends on when things were seen, or on what something outside said at the time.
  | 'clockRead'
  | 'configMapRead'
  | 'cacheRead'
  | 'templateRead'
  | 'racingValueRead'
  | 'slotGranted'
  | 'lockGranted'
  | 'hookFired'
  | 'daemonSeenAlive'
  | 'nameCollision'
  | 'limitReached'
  | 'breakpointPassed'
  // A stop, a deadline or a shutdown that comes next would make a new engine decide otherwise.
  | 'endedNearCutoff'
  | 'failureTolerated'
  | 'retryGranted'
  // Its evidence is about to go, or never lay outside the status.
  | 'failure'
  | 'stopping'
  | 'podReplaced'
  | 'nodesDiscarded'
  // Doing it again, once steps have begun, would take them for superseded.
  | 'repairCompleted'
  // The first write also proves that this copy of the workflow is the latest, before any pod is made from it.
  | 'workflowPhase';

/** For each field, whether setting it is a decision. A new field does not compile until it says. */
type Table<T> = {
  [Field in keyof T]-?: ((value: NonNullable<T[Field]>) => Reason | false | undefined) | typeof derived;
};

/** A new engine would set it to the same, or nothing rests on it. */
const derived = false;

export const nodeDecisions: Table<NodeStatus> = {
  // So a step that has begun proves that those before it succeeded.
  phase: (phase) => isFailure(phase) && 'failure',
  daemoned: (isReady) => isReady && 'daemonSeenAlive',
  failedPodRestarts: () => 'podReplaced',
  memoizationStatus: () => 'cacheRead',
  nodeFlag: ({ hooked, retried }) => hooked && !retried && 'hookFired',
  id: derived,
  name: derived,
  type: derived,
  displayName: derived,
  templateName: derived,
  templateRef: derived,
  templateScope: derived,
  message: derived,
  boundaryID: derived,
  children: derived,
  outboundNodes: derived,
  startedAt: derived,
  finishedAt: derived,
  estimatedDuration: derived,
  progress: derived,
  resourcesDuration: derived,
  inputs: derived,
  outputs: derived,
  podIP: derived,
  hostNodeName: derived,
  synchronizationStatus: derived,
  restartingPodUID: derived,
  taskResultSynced: derived,
};

export const statusDecisions: Table<WorkflowStatus> = {
  phase: (phase) => phase !== 'Pending' && 'workflowPhase',
  storedTemplates: () => 'templateRead',
  message: derived,
  startedAt: derived,
  finishedAt: derived,
  estimatedDuration: derived,
  progress: derived,
  resourcesDuration: derived,
  conditions: derived,
  outputs: derived,
  nodes: derived,
  compressedNodes: derived,
  offloadNodeStatusVersion: derived,
  storedWorkflowTemplateSpec: derived,
  persistentVolumeClaims: derived,
  synchronization: derived,
  artifactRepositoryRef: derived,
  artifactGCStatus: derived,
  taskResultsCompletionStatus: derived,
};

/** The reason why setting `changes` on `before` is a decision, if it is one. */
export function reasonFor<T extends object>(table: Table<T>, changes: Partial<T>, before?: T): Reason | undefined {
  for (const field in changes) {
    const [judge, value] = [table[field], changes[field]];
    const reason = judge && value !== undefined && value !== null && value !== before?.[field] && judge(value);
    if (reason) return reason;
  }
  return undefined;
}
