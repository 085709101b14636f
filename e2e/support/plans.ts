import { isFailure, type NodeStatus, type Workflow } from '@tiphys/core';
import { allNodes } from './nodes.ts';

const workTypes = new Set(['Pod', 'Container', 'HTTP', 'Plugin', 'ResourceMonitor']);

/** The flags of `tiphys plan` that say what the commands of a finished workflow did. They say nothing of any other node. */
export function outcomesOf(workflow: Workflow): { fail: string[]; output: string[] } {
  const { metadata, spec, status } = workflow;
  const { entrypoint } = status?.storedWorkflowTemplateSpec ?? spec;
  const stepOf = ({ name }: NodeStatus): string => `${entrypoint}${name.slice(metadata.name?.length)}`;
  const nodes = allNodes(workflow);
  const holdsContainers = ({ id }: NodeStatus): boolean => nodes.some(({ boundaryID }) => boundaryID === id);
  const work = nodes.filter(({ type }) => workTypes.has(type));
  const output = work.flatMap((node) => {
    const { parameters = [], result, exitCode = '0' } = node.outputs ?? {};
    const values = [...parameters, { name: 'result', value: result }];
    if (isFailure(node.phase) && exitCode !== '0') values.push({ name: 'exitCode', value: exitCode });
    return values.flatMap(({ name, value }) => (value === undefined ? [] : `${stepOf(node)}.${name}=${value}`));
  });
  return { fail: work.filter((node) => isFailure(node.phase) && !holdsContainers(node)).map(stepOf), output };
}

/** Phases by node name, less the workflow's own name. */
export function phasesByName(workflow: Workflow): Record<string, string | undefined> {
  const entries = allNodes(workflow).map(({ name, phase }) => [name.slice(workflow.metadata.name?.length), phase]);
  return Object.fromEntries(entries) as Record<string, string | undefined>;
}
