import { didYouMean, type Workflow } from '@tiphys/core';

/** The workflow with `name=value` texts set as its arguments. Of two with one name, the later wins. */
export function withParameters(workflow: Workflow, assignments: readonly string[]): Workflow {
  if (assignments.length === 0) return workflow;
  const parameters = new Map(workflow.spec.arguments?.parameters?.map((parameter) => [parameter.name, parameter]));
  for (const [name, value] of assignments.map(split)) {
    const { valueFrom: _, ...declared } = parameters.get(name) ?? {};
    parameters.set(name, { ...declared, name, value });
  }
  const spec = { ...workflow.spec, arguments: { ...workflow.spec.arguments, parameters: [...parameters.values()] } };
  return { ...workflow, spec };
}

/** A warning for each assignment that the workflow does not declare, which is legal but most often a slip. */
export function undeclaredParameters({ spec }: Workflow, assignments: readonly string[]): string[] {
  // Such a workflow's parameters are declared elsewhere.
  if (spec.workflowTemplateRef) return [];
  const entry = spec.templates?.find((template) => template.name === spec.entrypoint);
  const declared = [...(spec.arguments?.parameters ?? []), ...(entry?.inputs?.parameters ?? [])].map(
    ({ name }) => name,
  );
  return assignments
    .map(split)
    .filter(([name]) => !declared.includes(name))
    .map(([name]) => `the workflow declares no parameter "${name}".${didYouMean(name, declared)}`);
}

function split(assignment: string): [name: string, value: string] {
  const equals = assignment.indexOf('=');
  return [assignment.slice(0, equals), assignment.slice(equals + 1)];
}
