import { isChunk, type NodeStatus, type Workflow, type WorkflowRequest } from '@tiphys/core';
import { readTemplates, sealOn, type Sources } from '@tiphys/engine';
import { getTemplate } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { previewRequest, type RequestPreview } from '@tiphys/plan';
import { flatten, stepsOf, type Step } from '../view/steps.ts';
import { printable } from '../view/text.ts';

/** The plan is the controller's own, so this throws the refusal that the real request would get. */
export async function describePreview(
  client: LibraryClient,
  workflow: Workflow,
  request: WorkflowRequest,
): Promise<string[]> {
  if (workflow.status?.offloadNodeStatusVersion) {
    throw new Error(
      "this workflow's steps are stored in the database, where --dry-run cannot read them. The web UI can.",
    );
  }
  const preview = previewRequest(workflow, request, Date.now(), await sourcesFor(client, workflow, request));
  const { kind } = request;
  const isRepair = kind === 'retry' || kind === 'skip';
  const stopped = kind === 'stop' ? section : unlessEmpty;
  return [
    ...(kind === 'skip' ? section('Steps that would count as succeeded', preview.chosen.map(lineOf)) : []),
    ...(kind === 'resume' ? section('Steps that would be resumed', preview.chosen.map(lineOf)) : []),
    ...stopped('Steps that would be stopped', preview.stopped.map(lineOf)),
    ...(isRepair ? describeRepair(workflow, preview) : []),
    ...(preview.note ? [printable(preview.note.replace('refreshTemplates', '--refresh-templates'))] : []),
    `${isRepair ? 'Steps that have not started would follow. ' : ''}Nothing was changed.`,
  ];
}

/** The controller's configuration may be out of the user's reach, but a workflow has a seal only under restrictions. */
export async function sourcesFor(
  client: LibraryClient,
  workflow: Workflow,
  request: WorkflowRequest,
): Promise<Sources> {
  const isRestricted = request.kind === 'skip' && sealOn(workflow) !== undefined;
  const config: Sources['config'] = isRestricted ? { workflowRestrictions: { templateReferencing: 'Strict' } } : {};
  if (request.kind !== 'retry') return { config };
  const { namespace } = workflow.metadata;
  const { refreshTemplates } = request.options;
  return {
    config,
    templates: await readTemplates(workflow, refreshTemplates, (name) => getTemplate(client, namespace, name)),
  };
}

function describeRepair(workflow: Workflow, preview: RequestPreview): string[] {
  const discarded = new Set(preview.discarded.map(({ id }) => id));
  const dropped = new Set(preview.dropped);
  const steps = stepsOf(workflow)
    .flatMap(flatten)
    .filter(({ node }) => discarded.has(node.id) && (node.type !== 'Skipped' || isChunk(node)));
  const leaving = new Set(steps.filter(({ node }) => dropped.has(node.id)).flatMap(flatten));
  const linesOf = (some: Step[]): string[] =>
    some.map(({ node, remark }) => `${printable(node.name)}${remark}, now ${node.phase}`);
  return [
    ...section('Steps that would run again', linesOf(steps.filter((step) => !leaving.has(step)))),
    ...unlessEmpty('Steps that would run for the first time', preview.added.map(printable)),
    ...unlessEmpty('Steps that would not run again', linesOf([...leaving])),
    ...unlessEmpty('Steps that hang on a value which only the run will have', preview.undecided.map(printable)),
    ...section('Pods that would be deleted', preview.pods.toSorted()),
  ];
}

function lineOf({ name, phase }: NodeStatus): string {
  return `${printable(name)}, now ${phase}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${title}:`, ...lines.map((line) => `  ${line}`)] : [`${title}: none`];
}

function unlessEmpty(title: string, lines: string[]): string[] {
  return lines.length > 0 ? section(title, lines) : [];
}
