import { answerTo, splitAssignment, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { resources, sendRequest } from '@tiphys/kube';
import { openTarget, type TargetOptions } from '../target.ts';
import { printable } from '../view/text.ts';
import { selectorFor } from './step-names.ts';

interface AskOptions extends TargetOptions {
  step?: string;
  dryRun?: boolean;
}

/** Sends a request and, once the controller has applied it, prints `Workflow NAME RESULT`. */
export async function ask(name: string, given: WorkflowRequest, options: AskOptions, result: string): Promise<void> {
  const { client, namespace } = await openTarget(options);
  const ref = { namespace, name };
  const read = (): Promise<Workflow> => client.get(resources.workflows, ref);
  const request = options.step === undefined ? given : forStep(given, selectorFor(await read(), options.step));
  if (options.dryRun) {
    const { describePreview } = await import('./preview.ts');
    return console.log((await describePreview(client, await read(), request)).join('\n'));
  }
  const note = answerTo(await sendRequest(client, ref, request), request.kind)?.message;
  console.log(`Workflow ${name} ${result}`);
  if (note) console.error(printable(note.replace('refreshTemplates', '--refresh-templates')));
}

export function forStep<T extends WorkflowRequest>(request: T, selector: string): T {
  const more = 'nodeFieldSelector' in request.options && request.options.nodeFieldSelector;
  const nodeFieldSelector = more ? `${selector},${more}` : selector;
  return { ...request, options: { ...request.options, nodeFieldSelector } };
}

export function valuesOf(assignments: readonly string[] | undefined): Record<string, string> | undefined {
  return assignments && Object.fromEntries(assignments.map(splitAssignment));
}
