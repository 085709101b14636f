import { exitHandlerName, isFinished, owningWorkflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Execution } from '../cluster/ledger.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isBusy, isByController, mayBeMissed, pathOf, runningWorkflowOf } from './facts.ts';

/** No step starts before those that it depends on have settled, and none starts on grounds that vanish later. */
export function checkOrder(simulation: Simulation): void {
  const { ledger, server } = simulation;
  const violate = (evidence: string): void => simulation.violate('order', evidence);

  ledger.onStart((execution) => {
    const workflow = runningWorkflowOf(simulation, execution);
    if (!workflow || !isAwaited(simulation, execution)) return;
    const { name, namespace, uid } = execution.workflow;
    const claim = server.find(resources.persistentVolumeClaims, { namespace, name: `${name}-work` });
    if (claim && owningWorkflow(claim)?.uid !== uid)
      violate(`${execution.nodeName} starts on another workflow's claim`);
    for (const other of ledger.of(uid)) {
      if (!ledger.runs.counts(other)) continue;
      const isDaemon = other.plan.templates.get(other.template)?.daemon;
      const isAtWork =
        isBusy(simulation, other) || (other.isRunning && !isDaemon && !mayBeMissed(simulation, other, workflow));
      if (comesBefore(other, execution) && isAtWork) {
        violate(`${execution.nodeName} starts while ${other.nodeName} is at work`);
      } else if (comesBefore(execution, other) && !(other.run < execution.run && startsInPlace(execution))) {
        violate(`${execution.nodeName} starts after ${other.nodeName}, which depends on it`);
      }
    }
  });

  // All that follows a step waits for its node: later steps, hooks, attempts, the next holder of a lock, the workflow's end.
  server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!after || !isByController(write)) return;
    for (const execution of ledger.of(after.metadata.uid)) {
      const { isRunning, nodeId, nodeName, attempt } = execution;
      if (!isRunning || !ledger.runs.counts(execution) || isFinished(allNodesOf(before?.status)[nodeId]?.phase))
        continue;
      if (isFinished(allNodesOf(after.status)[nodeId]?.phase) && !mayBeMissed(simulation, execution, after))
        violate(`${nodeName} is recorded as ended while the pod of attempt ${attempt} runs`);
    }
  });

  server.onWrite(resources.workflows, ({ before, after }) => {
    if (!after || !isFinished(after.status?.phase) || isFinished(before?.status?.phase)) return;
    const nodes = allNodesOf(after.status);
    for (const execution of ledger.of(after.metadata.uid)) {
      const { nodeId, nodeName, result } = execution;
      const node = nodes[nodeId];
      if (
        !ledger.runs.counts(execution) ||
        (node ? node.type !== 'Skipped' : mayBeMissed(simulation, execution, after))
      )
        continue;
      violate(
        `${nodeName} ran (${result?.phase ?? 'no result'}), but is ${node?.phase ?? 'missing'} in the final status`,
      );
    }
  });
}

/** A repair starts a daemon, or a hook, again without the steps after it. */
function startsInPlace({ nodeName, plan }: Execution): boolean {
  return pathOf(nodeName).some(({ step, isHook }) => isHook || plan.steps.get(step)?.isDaemon);
}

function comesBefore(first: Execution, second: Execution): boolean {
  const exitHandler = exitHandlerName(first.workflow.name);
  if (second.nodeName.startsWith(exitHandler) && !first.nodeName.startsWith(exitHandler)) return true;
  const firstPath = pathOf(first.nodeName);
  return pathOf(second.nodeName).some(({ holder, step }, depth) => {
    const other = firstPath[depth];
    if (other?.holder !== holder || !second.plan.steps.get(step)?.after.includes(other.step)) return false;
    // The hooks of a daemon run beside the steps after it.
    return !other.isHook || !first.plan.steps.get(other.step)?.isDaemon;
  });
}
