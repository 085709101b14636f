import { annotations, finalizers, labels, owningWorkflow, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { allNodesOf } from '../cluster/chunks.ts';
import type { Execution } from '../cluster/ledger.ts';
import type { Simulation } from '../simulation.ts';
import { hasStoppedStep, isAwaited, isByController, isCutOff, storedNodeOf, storedWorkflow } from './facts.ts';

/** No pod, task result or task is labelled complete, released or removed before its step's end is stored. */
export function checkEvidence(simulation: Simulation): void {
  const { server, ledger } = simulation;
  const forbid = (execution: Execution | undefined, what: string): void => {
    if (execution && isAwaited(simulation, execution) && !wasMissed(simulation, execution))
      simulation.violate('evidence', `${what} before the end of ${execution.nodeName} is stored`);
  };

  server.onWrite(resources.pods, (write) => {
    const { before, after } = write;
    const execution = before && ledger.ofPod(before);
    if (!before || !execution || !isByController(write)) return;
    if (!after || !isProtected(after)) forbid(execution, `pod ${before.metadata.name} is let go`);
    if (before.metadata.deletionTimestamp || !write.object.metadata.deletionTimestamp) return;
    if (!storedNodeOf(simulation, execution)?.message?.startsWith('Stopping'))
      forbid(execution, `pod ${before.metadata.name} is deleted`);
    if (isToBeKept(simulation, execution))
      simulation.violate('evidence', `pod ${before.metadata.name} is deleted, though no pod GC is set`);
  });

  server.onWrite(resources.workflowTaskResults, (write) => {
    const { metadata, attempt = '' } = write.object;
    if (write.after || !isByController(write)) return;
    forbid(
      ledger.find(owningWorkflow(write.object)?.uid ?? '', metadata.annotations?.[annotations.nodeId] ?? '', attempt),
      'its task result is deleted',
    );
  });

  server.onWrite(resources.workflowTaskSets, (write) => {
    if (!isByController(write)) return;
    for (const [nodeId, { attempt = '' }] of Object.entries(write.before?.spec?.tasks ?? {})) {
      if (write.after?.spec?.tasks?.[nodeId]?.attempt === attempt) continue;
      const execution = ledger.find(owningWorkflow(write.object)?.uid ?? '', nodeId, attempt);
      if (execution && !storedNodeOf(simulation, execution)?.message?.startsWith('Stopping'))
        forbid(execution, 'its task is pruned');
    }
  });
}

/** A cutoff or a stopped step left the step without a node before its pod arrived, so no end of it will ever be stored. */
function wasMissed(simulation: Simulation, execution: Execution): boolean {
  const stored = storedWorkflow(simulation, execution.workflow);
  return (
    stored !== undefined &&
    !storedNodeOf(simulation, execution) &&
    execution.isStray === true &&
    (isCutOff(stored, simulation.timeline.now) || hasStoppedStep(stored))
  );
}

function isProtected({ metadata }: Pod): boolean {
  return (
    metadata.labels?.[labels.completed] === 'false' && metadata.finalizers?.includes(finalizers.podStatus) === true
  );
}

/** It holds the logs of a step that the status shows as having succeeded. */
function isToBeKept(simulation: Simulation, execution: Execution): boolean {
  const stored = storedWorkflow(simulation, execution.workflow);
  if (!stored || stored.spec.podGC || execution.result?.phase !== 'Succeeded') return false;
  const node = allNodesOf(stored.status)[execution.nodeId];
  return node?.phase === 'Succeeded' && !node.memoizationStatus?.hit && node.message !== 'skipped by request';
}
