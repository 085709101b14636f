import { nodesOf } from '@tiphys/core';
import { Choices, planWorkflow, type ChoiceTexts, type Plan } from '@tiphys/plan';
import type { Source } from '../lint/findings.ts';
import { printable } from '../view/text.ts';
import { planAsJson, planAsText } from './plan-report.ts';
import { readSources, subjectsIn, type ProjectOptions } from './project.ts';

export interface PlanOptions extends ProjectOptions, ChoiceTexts {
  pods?: boolean;
  format?: string;
}

export function plansOf(sources: readonly Source[], options: PlanOptions): { plans: Plan[]; warnings: string[] } {
  const choices = new Choices(options);
  const all = subjectsIn(sources, options);
  // Among several, a template without an entry point is a library for the others.
  const runnable = all.filter(({ workflow: { spec } }) => spec.entrypoint ?? spec.workflowTemplateRef);
  const subjects = runnable.length > 0 ? runnable : all;
  const plans = subjects.map(({ workflow, surroundings }) => planWorkflow(workflow, surroundings, choices));
  return { plans, warnings: [...subjects.flatMap(({ warnings }) => warnings), ...choices.review()] };
}

/** Prints the plan of each workflow in the files, and returns the exit code. */
export async function planFiles(files: readonly string[], options: PlanOptions): Promise<number> {
  const { plans, warnings } = plansOf(await readSources(files), options);
  for (const warning of warnings) console.error(`tiphys: warning: ${printable(warning)}`);
  console.log(await printed(plans, options));
  // Nobody chose an Error, so it is a fault of the workflow. A container only has it from one that failed.
  const nodes = plans.flatMap(({ workflow }) => Object.values(nodesOf(workflow.status)));
  return nodes.some(({ phase, type }) => phase === 'Error' && type !== 'Container') ? 1 : 0;
}

async function printed(plans: readonly Plan[], options: PlanOptions): Promise<string> {
  const { format = 'tree', pods } = options;
  if (format === 'tree') return plans.map((plan) => planAsText(plan, options)).join(pods ? '\n---\n' : '\n\n');
  if (format === 'json') return plans.map((plan) => JSON.stringify(planAsJson(plan, options), null, 2)).join('\n\n');
  const [plan, second] = plans;
  if (!plan || second) throw new Error(`-o ${format} draws one workflow, and the files hold ${plans.length}.`);
  if (pods) throw new Error(`-o ${format} draws no pods. Leave --pods out.`);
  const { planAsMermaid, planAsSvg } = await import('./plan-drawing.ts');
  return format === 'svg' ? planAsSvg(plan) : planAsMermaid(plan);
}
