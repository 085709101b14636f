import {
  annotations,
  exitHandlerName,
  holdMsOf,
  holdOf,
  isAtBreakpoint,
  isFailure,
  nodeId,
  pendingRequests,
} from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isByController, isCutOff, pathOf, runningWorkflowOf, runOf } from './facts.ts';

/** No step passes its breakpoint unless it is resumed, and a workflow that is held ends only as its annotation says. */
export function checkHolds(simulation: Simulation): void {
  const { ledger, server } = simulation;
  const violate = (evidence: string): void => simulation.violate('holds', evidence);
  const resumed = new Set<string>();
  /** Runs that repair only the exit handler. The steps' failure has taken its course by then. */
  const pastExit = new Set<string>();

  server.onWrite(resources.workflows, (write) => {
    const { before, after, at } = write;
    if (!before || !after || !isByController(write)) return;
    const { name, uid, annotations: given } = after.metadata;
    const later = allNodesOf(after.status);
    const isResume = pendingRequests(before).includes('resume') && !pendingRequests(after).includes('resume');
    for (const node of isResume ? Object.values(allNodesOf(before.status)) : []) {
      if (isAtBreakpoint(node) && !isAtBreakpoint(later[node.id] ?? node)) resumed.add(`${uid} ${node.name}`);
    }

    const hasExited = later[nodeId(name ?? '', exitHandlerName(name ?? ''))] !== undefined;
    if (runOf(before) !== runOf(after) && hasExited) pastExit.add(`${uid} ${runOf(after)}`);

    if (holdMsOf(given) < Infinity || isCutOff(after, at)) return;
    const hasFailedSteps = isFailure(later[name ?? '']?.phase);
    if (
      isFailure(after.status?.phase) &&
      !isFailure(before.status?.phase) &&
      !(hasFailedSteps && pastExit.has(`${uid} ${runOf(after)}`))
    )
      violate(`${name} has failed, and was not held`);
    if (
      holdOf(before.status) &&
      after.status?.conditions?.some(({ type, status }) => type === 'Held' && status !== 'True')
    )
      violate(`the hold of ${name} has ended by itself`);
  });

  ledger.onStart((execution) => {
    const workflow = runningWorkflowOf(simulation, execution);
    const step = workflow?.metadata.annotations?.[annotations.breakBefore]?.replace('step=', '');
    const { nodeName } = execution;
    const at = pathOf(nodeName).find((segment) => segment.step === step && !segment.isHook);
    if (!at || !isAwaited(simulation, execution)) return;
    if (!resumed.has(`${execution.workflow.uid} ${at.holder}${at.member}`))
      violate(`${nodeName} starts without being resumed`);
  });
}
