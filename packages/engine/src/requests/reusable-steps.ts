import { nodeId, type Nodes, type NodeStatus } from '@tiphys/core';
import { hasLostArtifacts, isReused, plainName } from '../graph/edges.ts';

/** An item's label has no parentheses, so this matches the numbers of attempts alone. */
const attemptNumber = /\((\d+)\)/g;

/**
 * The steps whose results a memoized resubmit may reuse, of the nodes that a client has copied from the original.
 * Each is named as a fresh run would name it, and has no edge and no start: the run decides whether it is reached.
 */
export function reusableSteps(workflowName: string, copied: Nodes): Nodes {
  const all = Object.values(copied);
  const names = new Set(all.map(plainName));
  const isSuperseded = ({ name }: NodeStatus): boolean =>
    name
      .matchAll(attemptNumber)
      .some(({ 1: number, index }) => names.has(`${name.slice(0, index)}(${Number(number) + 1})`));
  // A daemon serves only while it runs.
  const succeeded = all.filter(
    (node) => isReused(node) && !node.podIP && !hasLostArtifacts(node) && !isSuperseded(node),
  );

  // The hooks under the entry point's name are the workflow's, which fire again.
  const steps = new Set(succeeded.map(stepName).filter((name) => name !== workflowName));
  const entries = succeeded
    .filter((node) => hookOwners(copied, node).every((owner) => steps.has(owner)))
    .map((node): [string, NodeStatus] => {
      const name = stepName(node).replaceAll(attemptNumber, '(0)');
      const id = nodeId(workflowName, name);
      const { message, inputs, outputs, hostNodeName } = node;
      return [id, { id, name, type: 'Skipped', phase: 'Skipped', message, inputs, outputs, hostNodeName }];
    });
  return Object.fromEntries(entries);
}

/** An attempt stands for its step. */
function stepName(node: NodeStatus): string {
  return plainName(node).replace(/\(\d+\)$/, '');
}

/** The steps in whose hooks the node lies. A hook tells of its step, so it is reused only together with that. */
function hookOwners(nodes: Nodes, node: NodeStatus): string[] {
  const enclosing = new Set([node]);
  for (const { boundaryID = '' } of enclosing) if (nodes[boundaryID]) enclosing.add(nodes[boundaryID]);
  return [...enclosing]
    .filter(({ nodeFlag }) => nodeFlag?.hooked)
    .map(stepName)
    .map((hook) => hook.slice(0, hook.lastIndexOf(hook.endsWith('.onExit') ? '.onExit' : '.hooks.')));
}
