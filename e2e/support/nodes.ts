import { isFinished, labels, nodesOf, type NodeStatus, type Workflow } from '@tiphys/core';

export function allNodes(workflow: Workflow): NodeStatus[] {
  return Object.values(nodesOf(workflow.status));
}

/** The node with this display name or full name. `WF` at the start stands for the workflow's name, as in `WF.onExit`. */
export function findNode(workflow: Workflow, name: string): NodeStatus | undefined {
  const wanted = name.replace(/^WF\b/, workflow.metadata.name ?? '');
  const found = allNodes(workflow).filter((node) => node.displayName === wanted || node.name === wanted);
  if (found.length > 1) throw new Error(`"${name}" fits several nodes: ${found.map((node) => node.name).join(', ')}`);
  return found[0];
}

/** As `findNode`, for a node that must exist. */
export function nodeOf(workflow: Workflow, name: string): NodeStatus {
  const node = findNode(workflow, name);
  if (node) return node;
  throw new Error(
    `There is no node "${name}" among: ${allNodes(workflow)
      .map((each) => each.displayName)
      .join(', ')}`,
  );
}

export function outputOf(workflow: Workflow, name: string, parameter: string): string | undefined {
  return nodeOf(workflow, name).outputs?.parameters?.find((output) => output.name === parameter)?.value;
}

/** Each node's phase by display name, with `WF` for the workflow's name and without step groups. */
export function phasesOf(workflow: Workflow): Record<string, string | undefined> {
  const shown = allNodes(workflow).filter((node) => node.type !== 'StepGroup');
  const name = workflow.metadata.name ?? '';
  return Object.fromEntries(shown.map((node) => [(node.displayName ?? node.name).replace(name, 'WF'), node.phase]));
}

export function isCompleted({ metadata, status }: Workflow): boolean {
  return isFinished(status?.phase) && metadata.labels?.[labels.completed] === 'true';
}
