import { annotations, isFailure, isFinished, labels, owningWorkflow, type Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { queueIn, stepKey, type WorkerTaskSet } from '@tiphys/step-protocol/workers';
import { allNodesOf } from '../cluster/chunks.ts';
import { scriptedFailure } from '../cluster/ledger.ts';
import { workerSettingsOf } from '../cluster/worker-workload.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isByController, storedWorkflow } from './facts.ts';

const workerLoss = /^(pod deleted|Evicted|wait: the executor ended|main: Error \(exit code 143\))/;

/** A warm step stays in the queue until its end is stored, and a worker that is lost costs one step at most. */
export function checkWorkers(simulation: Simulation): void {
  const { server, ledger } = simulation;
  server.onWrite(resources.workflowTaskSets, (write) => {
    if (!isByController(write)) return;
    const kept = new Set(queueIn(write.after as WorkerTaskSet).steps.map(stepKey));
    for (const step of queueIn(write.before as WorkerTaskSet).steps.filter((each) => !kept.has(stepKey(each)))) {
      const nodeId = step.annotations[annotations.nodeId] ?? '';
      const execution = ledger.findLast(owningWorkflow(write.object)?.uid ?? '', nodeId, step.attempt);
      if (execution?.ranIn && isAwaited(simulation, execution) && !execution.isStray)
        simulation.violate('evidence', `${execution.nodeName} leaves the queue before its end is stored`);
    }
  });

  const losses = new Map<string | undefined, string>();
  server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!before || !after || !isByController(write)) return;
    const [earlier, later] = [allNodesOf(before.status), allNodesOf(after.status)];
    for (const execution of ledger.of(after.metadata.uid)) {
      const { kind, nodeId, nodeName, worker = '' } = execution;
      const { phase, message = '' } = later[nodeId] ?? {};
      if (kind !== 'warm' || !ledger.runs.counts(execution) || isFinished(earlier[nodeId]?.phase)) continue;
      if (!isFailure(phase) || message.includes(scriptedFailure) || !workerLoss.test(message)) continue;
      const other = losses.get(worker);
      if (!ledger.harmed.has(worker))
        simulation.violate('workers', `${nodeName} ends with "${message}", though its worker was well`);
      else if (other && !ledger.overwritten.has(worker))
        simulation.violate('workers', `the loss of ${worker} fails ${other} and ${nodeName}`);
      losses.set(worker, nodeName);
    }
  });
}

/** What is left of workers and their steps that must not stay. */
export function workersLeft(simulation: Simulation): string[] {
  const { server } = simulation;
  const taskSets = (server.all(resources.workflowTaskSets) as WorkerTaskSet[]).filter(
    ({ metadata }) => metadata.labels?.[labels.component],
  );
  return [
    ...taskSets.flatMap((each) =>
      each.spec?.queue
        ? queueIn(each).steps.map(({ name }) => `${name} is left in the queue`)
        : `the TaskSet ${each.metadata.name} is left`,
    ),
    ...server.all(resources.pods).flatMap((pod) => {
      const fault = workerSettingsOf(pod) && whyNotLeft(simulation, pod);
      return fault ? `the worker ${pod.metadata.name} is left, though ${fault}` : [];
    }),
  ];
}

function whyNotLeft(simulation: Simulation, pod: Pod): string | undefined {
  const owner = owningWorkflow(pod);
  const workflow = owner && storedWorkflow(simulation, owner);
  if (!workflow) return 'its workflow is gone';
  if (pod.status?.phase !== 'Succeeded' && pod.status?.phase !== 'Failed') return 'it has not ended';
  if (pod.metadata.labels?.[labels.completed] !== 'true') return 'it was never labelled complete';
  const { strategy = 'none' } = workflow.spec.podGC ?? {};
  const isCollected =
    strategy.endsWith('Completion') || (strategy === 'OnWorkflowSuccess' && workflow.status?.phase === 'Succeeded');
  return isCollected ? `pod GC is ${strategy}` : undefined;
}
