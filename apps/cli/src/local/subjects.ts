import { splitAssignment, type WorkflowSpec } from '@tiphys/core';
import { aloneWith } from '@tiphys/local';
import { specIn } from '@tiphys/plan';
import { readSources, subjectsIn, type Subject } from '../offline/project.ts';
import { parseReference } from '../run/from-template.ts';
import { folders, type Invocation } from './stored-run.ts';

/** The workflows that the files hold, or else the one template that is to run. */
export async function subjectsOf({
  files,
  from,
  entrypoint,
  namespace,
  parameter,
}: Omit<Invocation, 'index'>): Promise<Subject[]> {
  const all = subjectsIn(await readSources(files), {
    namespace,
    parameter,
    entrypoint,
    template: from ? parseReference(from) : undefined,
  });
  const isTemplate = all.some(({ document }) => document.resource?.kind?.endsWith('Template'));
  const runnable = all.filter(({ workflow: { spec } }) => spec.entrypoint ?? spec.workflowTemplateRef);
  if (runnable.length === 0) throw new Error('the workflow has no entrypoint. Name one with --entrypoint.');
  if (isTemplate && runnable.length > 1)
    throw new Error('the files hold several templates and no Workflow. Choose one with --from workflowtemplate/NAME.');
  return runnable;
}

export async function specToRun(
  { workflow, surroundings }: Subject,
  invocation: Invocation,
  name: string,
): Promise<WorkflowSpec> {
  const { only, input = [] } = invocation;
  if (only === undefined) return workflow.spec;
  const step = { step: only, inputs: new Map(input.map(splitAssignment)), run: name };
  return aloneWith({ ...specIn(surroundings, workflow), suspend: undefined }, step, surroundings, folders);
}
