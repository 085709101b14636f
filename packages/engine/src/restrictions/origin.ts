import type { Workflow, WorkflowSpec } from '@tiphys/core';
import { scopeOf } from '@tiphys/spec';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';
import { privateValue, sealKeys } from './private-annotations.ts';

function originOf({ workflowTemplateRef = {}, entrypoint }: WorkflowSpec): string {
  return `${scopeOf(workflowTemplateRef)}/${entrypoint}`;
}

/** For a memoized resubmit, which has results before it has a stored spec. */
export function originAnnotation({ metadata }: Workflow, original: WorkflowSpec): Record<string, string> {
  return { [sealKeys.origin]: `${metadata.uid}/${originOf(original)}` };
}

/**
 * Throws `StepError` unless the nodes came from this template and entry point. Steps are known by name, so under another
 * one step's result would answer for a different step.
 */
export function checkOrigin({ workflow, status, nodes }: RunView, spec: WorkflowSpec): void {
  const stored = status.storedWorkflowTemplateSpec;
  const origin = stored ? originOf(stored) : privateValue(workflow, sealKeys.origin);
  if (origin === undefined ? nodes.byId.size + nodes.reusable.all.length === 0 : origin === originOf(spec)) return;
  const isSameTemplate = origin?.startsWith(`${scopeOf(spec.workflowTemplateRef ?? {})}/`);
  throw new StepError(
    `spec.${isSameTemplate ? 'entrypoint' : 'workflowTemplateRef'} is not the one that the workflow's steps ran under, ` +
      'which the templateReferencing restriction forbids. Submit the workflow anew.',
  );
}
