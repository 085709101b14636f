import { isFinished, type NodeStatus } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import { allNodesOf } from '../cluster/chunks.ts';
import { scriptedFailure, type Execution } from '../cluster/ledger.ts';
import type { Simulation } from '../simulation.ts';
import { isAwaited, isBeingRevised, isByController, isResetByClient, storedWorkflow, runOf } from './facts.ts';

const executedTypes: ReadonlySet<string> = new Set(['Pod', 'HTTP', 'Plugin']);

/** An attempt has one pod. What is recorded is what that attempt did, and only a retry changes it. */
export function checkResults(simulation: Simulation): void {
  const { ledger, server } = simulation;
  ledger.onStart((execution) => {
    const { workflow, nodeId, nodeName, attempt } = execution;
    const first = ledger.find(workflow.uid, nodeId, attempt);
    const stored = storedWorkflow(simulation, workflow);
    if (!first || !stored) return;
    // Only the first pod's name turns away a create that is under way, or that a deposed leader sends.
    const wasUnstoppable =
      simulation.twoLeaders.includes(execution.startedAt) || simulation.call.sentAt <= (first.podGoneAt ?? 0);
    const wasDeletedOnRequest = first.wasRobbed || !ledger.runs.counts(first) || isResetByClient(stored);
    // Neither of two leaders knows of the other's creates.
    const { podGoneAt = -1 } = first;
    const wasDeletedUnawares = simulation.twoLeaders.includes(podGoneAt) && simulation.call.sentAt <= podGoneAt;
    if (!wasUnstoppable || !(wasDeletedOnRequest || wasDeletedUnawares) || isAwaited(simulation, execution))
      simulation.violate('one result', `${nodeName} has a second pod for attempt ${attempt}`);
  });

  server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!before || !after || !isByController(write) || runOf(before) !== runOf(after) || isResetByClient(before))
      return;
    const [earlier, later] = [allNodesOf(before.status), allNodesOf(after.status)];
    for (const node of Object.values(earlier)) {
      const now = later[node.id];
      // What a memoized resubmit has yet to reach is no result of this workflow.
      if (
        !node.startedAt ||
        !isFinished(node.phase) ||
        (now && now.phase === node.phase && isSameJson(now.outputs, node.outputs))
      )
        continue;
      if (!isBeingRevised(before))
        simulation.violate(
          'one result',
          `${node.name} was ${node.phase}, and is now ${now?.phase ?? 'gone'} with no retry`,
        );
    }
    for (const node of Object.values(later)) {
      if (!executedTypes.has(node.type) || !isFinished(node.phase) || isFinished(earlier[node.id]?.phase)) continue;
      const execution = ledger
        .of(after.metadata.uid)
        .findLast((each) => each.nodeId === node.id && ledger.runs.counts(each));
      const fault = falsehoodIn(node, execution);
      if (fault)
        simulation.violate(
          'one result',
          `${node.name} is recorded as ${node.phase} (${node.message ?? 'no message'}), but ${fault}`,
        );
    }
  });
}

function falsehoodIn(node: NodeStatus, execution: Execution | undefined): string | undefined {
  const { phase, message = '', outputs, inputs, memoizationStatus, podIP } = node;
  // `checkWorkers` judges the loss of a worker.
  if (message.startsWith('pod deleted'))
    return execution?.wasRobbed || execution?.kind === 'warm' ? undefined : 'nobody else deleted its pod';
  const isScripted = phase === 'Succeeded' || message.includes(scriptedFailure) || message.includes('status.failed');
  if (!isScripted || memoizationStatus?.hit) return undefined;
  if (!execution) return 'it was not started in this run';
  if (execution.input !== inputs?.parameters?.[0]?.value) return `it ran with the input ${execution.input}`;
  if (podIP) return undefined;
  if (!execution.result || execution.result.phase !== phase)
    return `in this run it has ${execution.result?.phase ?? 'not ended'}`;
  const output = outputs?.parameters?.[0]?.value ?? outputs?.result ?? execution.result.output;
  return output === execution.result.output ? undefined : `its output was ${execution.result.output}`;
}
