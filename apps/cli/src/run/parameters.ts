import { didYouMean, splitAssignment, type Workflow } from '@tiphys/core';

/** A warning for each assignment that the workflow does not declare, which is legal but most often a slip. */
export function undeclaredParameters({ spec }: Workflow, assignments: readonly string[]): string[] {
  // Such a workflow's parameters are declared elsewhere.
  if (spec.workflowTemplateRef) return [];
  const entry = spec.templates?.find((template) => template.name === spec.entrypoint);
  const declared = [...(spec.arguments?.parameters ?? []), ...(entry?.inputs?.parameters ?? [])].map(
    ({ name }) => name,
  );
  return assignments
    .map(splitAssignment)
    .filter(([name]) => !declared.includes(name))
    .map(([name]) => `the workflow declares no parameter "${name}".${didYouMean(name, declared)}`);
}
