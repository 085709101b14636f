// The names that `tiphys plan` gives to steps, such as `test(1:unit).check`.
import {
  formatStepPath,
  nodeMatcher,
  nodesOf,
  parseStepPath,
  stepSelector,
  type NodeStatus,
  type Workflow,
} from '@tiphys/core';

function entrypointOf({ spec, status }: Workflow): string {
  return spec.entrypoint ?? status?.storedWorkflowTemplateSpec?.entrypoint ?? '';
}

/** `plan` calls the entry point by its template's name, and a node's name has the workflow's in that place. */
export function selectorFor(workflow: Workflow, step: string): string {
  const selector = stepSelector(step);
  const entrypoint = entrypointOf(workflow);
  const isFromRoot =
    parseStepPath(step)[0]?.name === entrypoint && !Object.values(nodesOf(workflow.status)).some(nodeMatcher(selector));
  return isFromRoot ? stepSelector(workflow.metadata.name + step.slice(entrypoint.length)) : selector;
}

export function stepNameOf(workflow: Workflow, { name }: Pick<NodeStatus, 'name'>): string {
  const path = parseStepPath(
    entrypointOf(workflow) + name.slice(workflow.metadata.name?.length).replace(/~{1,9}$/, ''),
  );
  return formatStepPath(path.length > 1 && path[0]?.marks.length === 0 ? path.slice(1) : path);
}
