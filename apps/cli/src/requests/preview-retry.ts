import type { RequestOptions, Workflow } from '@tiphys/core';
import { planRetry } from '@tiphys/engine';
import { resources } from '@tiphys/kube';
import { openTarget, type TargetOptions } from '../target.ts';
import { stepsOf, type Step } from '../view/steps.ts';
import { printable } from '../view/text.ts';

export async function previewRetry(
  name: string,
  options: RequestOptions<'retry'>,
  target: TargetOptions,
): Promise<void> {
  const { client, namespace } = await openTarget(target);
  const workflow = await client.get(resources.workflows, { namespace, name });
  console.log(describeRetry(workflow, options).join('\n'));
}

/** The plan is the controller's own, so this throws the refusal that a real retry would get. */
function describeRetry(workflow: Workflow, options: RequestOptions<'retry'>): string[] {
  if (workflow.status?.offloadNodeStatusVersion) {
    throw new Error("this workflow's steps are stored in the database, where --dry-run cannot read them.");
  }
  const plan = planRetry(workflow, options, Date.now());
  const discarded = new Set(plan.rerun.map(({ id }) => id));
  const steps = stepsOf(workflow)
    .flatMap(flatten)
    .filter(({ node }) => discarded.has(node.id));
  const lines = steps.map(({ node, remark }) => `${printable(node.name)}${remark}, now ${node.phase}`);
  return [
    ...section('Steps that would run again', lines),
    ...section('Pods that would be deleted', plan.pods.toSorted()),
    'Steps that have not started would follow. Nothing was changed.',
  ];
}

function flatten(step: Step): Step[] {
  return [step, ...step.members.flatMap(flatten)];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [`${title}: none`];
}
