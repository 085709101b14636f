import { isFinished, nodesOf, type NodeStatus } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { isSameJson } from '../api/json.ts';
import { scriptedFailure, type Execution } from '../cluster/ledger.ts';
import type { World } from '../world.ts';
import { hasOtherItems, isAwaited, isByController, storedWorkflow, runOf } from './facts.ts';

const executedTypes: ReadonlySet<string> = new Set(['Pod', 'HTTP', 'Plugin']);

/** An attempt has one pod. What is recorded is what that attempt did, and only a retry changes it. */
export function checkResults(world: World): void {
  const { ledger, server } = world;
  ledger.onStart((execution) => {
    const { workflow, nodeId, nodeName, attempt } = execution;
    const first = ledger.find(workflow.uid, nodeId, attempt);
    if (!first || !storedWorkflow(world, workflow)) return;
    // A create has no precondition, so nothing can stop one that is under way, or that a deposed leader sends.
    const wasUnstoppable = world.hasHadTwoLeaders || world.callSentAt <= (first.podGoneAt ?? 0);
    if (!wasUnstoppable || isAwaited(world, execution))
      world.violate('one result', `${nodeName} has a second pod for attempt ${attempt}`);
  });

  server.onWrite(resources.workflows, (write) => {
    const { before, after } = write;
    if (!before || !after || !isByController(write) || runOf(before) !== runOf(after)) return;
    const [earlier, later] = [nodesOf(before.status), nodesOf(after.status)];
    for (const node of Object.values(earlier)) {
      const now = later[node.id];
      if (!isFinished(node.phase) || (now && now.phase === node.phase && isSameJson(now.outputs, node.outputs)))
        continue;
      if (!hasOtherItems(after))
        world.violate('one result', `${node.name} was ${node.phase}, and is now ${now?.phase ?? 'gone'} with no retry`);
    }
    for (const node of Object.values(later)) {
      if (!executedTypes.has(node.type) || !isFinished(node.phase) || isFinished(earlier[node.id]?.phase)) continue;
      const execution = ledger
        .of(after.metadata.uid)
        .findLast(({ nodeId, run }) => nodeId === node.id && run === runOf(after));
      const fault = falsehoodIn(node, execution);
      if (fault)
        world.violate(
          'one result',
          `${node.name} is recorded as ${node.phase} (${node.message ?? 'no message'}), but ${fault}`,
        );
    }
  });
}

function falsehoodIn(node: NodeStatus, execution: Execution | undefined): string | undefined {
  const { phase, message = '', outputs, inputs, memoizationStatus, podIP } = node;
  if (message.startsWith('pod deleted')) return execution?.wasRobbed ? undefined : 'nobody else deleted its pod';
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
