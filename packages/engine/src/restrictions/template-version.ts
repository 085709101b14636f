import { hash } from 'node:crypto';
import { annotations, type WorkflowSpec } from '@tiphys/core';
import { scopeOf } from '@tiphys/spec';
import type { Process } from '../runtime/scheduler.ts';
import type { WithLibrary } from '../scope/library.ts';
import { StepError } from '../step-error.ts';

const changedMessage =
  'WorkflowSpec may not change during execution when the controller is set `templateReferencing: Secure`. ' +
  'The template was edited or deleted; retry with refreshTemplates, or submit the workflow anew.';

function isSecure({ config }: WithLibrary): boolean {
  return config.workflowRestrictions?.templateReferencing === 'Secure';
}

/** Resubmitting copies annotations, so the version names its workflow. */
function versionOf(uid: string | undefined, template: WorkflowSpec | undefined): string {
  return `${uid}/${hash('sha256', JSON.stringify(template ?? null), 'base64url')}`;
}

export function versionAnnotation(uid: string | undefined, template: WorkflowSpec | undefined): Record<string, string> {
  return { [annotations.templateVersion]: versionOf(uid, template) };
}

function recordedVersion(run: WithLibrary): string | undefined {
  const version = run.metadata('annotations')[annotations.templateVersion];
  return version?.startsWith(`${run.identity.uid}/`) ? version : undefined;
}

/** The annotation by which a workflow knows its template. Under Secure, throws `StepError` if it knew another. */
export function templateVersion(run: WithLibrary, template: WorkflowSpec | undefined): Record<string, string> {
  const version = versionOf(run.identity.uid, template);
  if (isSecure(run) && version !== (recordedVersion(run) ?? version)) throw new StepError(changedMessage);
  return versionAnnotation(run.identity.uid, template);
}

/** Under Secure, throws `StepError` if the template has changed since the workflow was prepared. */
export function* checkTemplateAtLoad(run: WithLibrary): Process {
  const reference = run.spec.workflowTemplateRef;
  if (isSecure(run) && reference) templateVersion(run, (yield* run.library.readAnew(scopeOf(reference)))?.spec);
}

/** Under Secure, each step begins with a look at the template. */
export function* checkTemplateUnchanged(run: WithLibrary): Process {
  const reference = run.spec.workflowTemplateRef;
  if (!isSecure(run) || !reference || recordedVersion(run) === undefined) return;
  const current = yield* run.library.readAnew(scopeOf(reference));
  // Not a StepError: it ends the whole workflow, whatever `continueOn` and `retryStrategy` say.
  if (versionOf(run.identity.uid, current?.spec) !== recordedVersion(run)) throw new Error(changedMessage);
}
