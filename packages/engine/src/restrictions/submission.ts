import {
  formatPath,
  secretsOf,
  storeOf,
  type Artifact,
  type ArtifactLocation,
  type ControllerConfig,
  type Parameter,
  type Workflow,
  type WorkflowSpec,
} from '@tiphys/core';
import { StepError } from '../step-error.ts';
import { specAllowance } from './allow-list.ts';
import { closedFields } from './closed-fields.ts';

const mostNamedFields = 20;

export function isRestricted(config: ControllerConfig): boolean {
  return Boolean(config.workflowRestrictions?.templateReferencing);
}

/** The arguments whose values are text, whatever they look like, since a submitter gave them under restrictions. */
export function submittedText({ config, workflow }: { config: ControllerConfig; workflow: Workflow }): Parameter[] {
  return isRestricted(config) ? (workflow.spec.arguments?.parameters ?? []) : [];
}

/**
 * Throws `StepError` unless the workflow's own spec refers to a template, and adds to it only what a submitter may.
 * `openFields` are those that the administrator has opened.
 */
export function checkSubmission(own: WorkflowSpec, template: WorkflowSpec, openFields: readonly string[] = []): void {
  if (!own.workflowTemplateRef) {
    throw new StepError(
      'workflows must use workflowTemplateRef to be executed when the controller is in reference mode. ' +
        'Put the spec in a WorkflowTemplate, and submit that.',
    );
  }
  // The identity of an artifact GC pod cannot be opened.
  const opened = openFields.filter((field) => field !== 'artifactGC').map((field): [string, true] => [field, true]);
  const rule = { ...specAllowance, ...Object.fromEntries(opened) };
  const declared = { arguments: template.arguments };
  const closed = closedFields(rule, withoutPublicLocations(own, template), declared, ['spec']).map(formatPath);
  if (closed.length > 0) {
    const named = closed.slice(0, mostNamedFields).join(', ') + (closed.length > mostNamedFields ? ' and more' : '');
    throw new StepError(
      `${named} may not be set when using workflowTemplateRef with templateReferencing restriction. ` +
        'Set such fields in the template.',
    );
  }
  checkChoices(own, template);
}

/** A URL or a git repository that is read without credentials. */
export function isPublic(location: ArtifactLocation): boolean {
  const store = storeOf(location);
  return (store === 'http' || store === 'git') && secretsOf(location).length === 0;
}

/** An argument is laid over the template's of the same name, so it would inherit that one's credentials. */
function withoutPublicLocations(own: WorkflowSpec, template: WorkflowSpec): WorkflowSpec {
  const guarded = new Set(
    template.arguments?.artifacts
      ?.filter((artifact) => secretsOf(artifact).length > 0 || artifact.http?.headers?.length)
      .map(({ name }) => name),
  );
  const artifacts = own.arguments?.artifacts?.map((artifact): Artifact =>
    isPublic(artifact) && !guarded.has(artifact.name) ? { ...artifact, http: undefined, git: undefined } : artifact,
  );
  return { ...own, arguments: { ...own.arguments, artifacts } };
}

/** Validation lets a value with a tag pass an `enum`, since it cannot know the outcome. */
function checkChoices(own: WorkflowSpec, template: WorkflowSpec): void {
  const choices = new Map(template.arguments?.parameters?.map(({ name, enum: allowed }) => [name, allowed]));
  for (const { name, value } of own.arguments?.parameters ?? []) {
    const allowed = choices.get(name);
    if (!allowed || value === undefined || allowed.includes(value)) continue;
    throw new StepError(`parameter "${name}" must be one of ${allowed.join(', ')}`);
  }
}
