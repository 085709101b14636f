import type { RequestOptions, Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { previewRetry } from '@tiphys/plan';
import { openTarget, type TargetOptions } from '../target.ts';
import { stepsOf, type Step } from '../view/steps.ts';
import { printable } from '../view/text.ts';

export async function printRetryPreview(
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
  const preview = previewRetry(workflow, options, Date.now());
  const discarded = new Set(preview.discarded.map(({ id }) => id));
  const dropped = new Set(preview.dropped);
  const steps = stepsOf(workflow)
    .flatMap(flatten)
    .filter(({ node }) => discarded.has(node.id) && node.type !== 'Skipped');
  const leaving = new Set(steps.filter(({ node }) => dropped.has(node.id)).flatMap(flatten));
  const linesOf = (some: Step[]): string[] =>
    some.map(({ node, remark }) => `${printable(node.name)}${remark}, now ${node.phase}`);
  const unlessEmpty = (title: string, lines: string[]): string[] => (lines.length > 0 ? section(title, lines) : []);
  return [
    ...section('Steps that would run again', linesOf(steps.filter((step) => !leaving.has(step)))),
    ...unlessEmpty('Steps that would run for the first time', preview.added.map(printable)),
    ...unlessEmpty('Steps that would not run again', linesOf([...leaving])),
    ...unlessEmpty('Steps that hang on a value which only the run will have', preview.undecided.map(printable)),
    ...section('Pods that would be deleted', preview.pods.toSorted()),
    'Steps that have not started would follow. Nothing was changed.',
  ];
}

function flatten(step: Step): Step[] {
  return [step, ...step.members.flatMap(flatten)];
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [`${title}: none`];
}
