// `refreshTemplates`: a retry puts today's WorkflowTemplates in place of the copies that the workflow stored at its start.
import { formatProblems, type Template, type Workflow, type WorkflowSpec } from '@tiphys/core';
import { effectiveSpec, hookTargets, scopeOf, targetsOf, validate, type Target } from '@tiphys/spec';
import { looksAlike } from '../restrictions/canonical.ts';
import { storedReferences } from '../restrictions/reload.ts';
import { checkSubmission, isRestricted } from '../restrictions/submission.ts';
import { versionAnnotation } from '../restrictions/template-version.ts';
import type { Sources } from './applied.ts';
import { Refusal } from './refusal.ts';
import type { TodaysTemplates } from './todays-templates.ts';

/** Checks the workflow as its submission would be checked today. Throws `Refusal` or `StepError`. */
export function withTodaysTemplates(workflow: Workflow, { config, openFields, templates }: Sources): Workflow {
  const { metadata, spec: own, status = {} } = workflow;
  const specOf = (scope: string): WorkflowSpec | undefined => {
    const { spec, fault } = templates?.get(scope) ?? {};
    if (fault) throw new Refusal(`the template ${scope} cannot be read: ${fault}`);
    return spec;
  };
  const workflowDefaults = config.workflowDefaults?.spec;
  const problems = validate(
    { ...workflow, kind: 'Workflow' },
    {
      workflowDefaults,
      getTemplate(name) {
        const spec = specOf(scopeOf(name));
        return spec && { spec };
      },
    },
  ).filter(({ kind }) => kind === 'error');
  if (problems.length > 0) throw new Refusal(`today's templates are invalid: ${formatProblems(problems)}`);

  const referenced = own.workflowTemplateRef && specOf(scopeOf(own.workflowTemplateRef));
  if (isRestricted(config)) checkSubmission(own, referenced ?? {}, openFields);
  const { suspend, shutdown } = own;
  const spec = referenced && { ...effectiveSpec(own, referenced, workflowDefaults), suspend, shutdown };
  const known = storedReferences(status).map((templateRef) => ({ templateRef }));
  const version = isRestricted(config) && versionAnnotation(metadata.uid, referenced);
  return {
    ...workflow,
    metadata: { ...metadata, annotations: { ...metadata.annotations, ...version } },
    status: { ...status, storedWorkflowTemplateSpec: spec, storedTemplates: reachable(spec ?? own, known, specOf) },
  };
}

/** The templates of other resources that the spec leads to. `known` are those that a tag has led to before. */
function reachable(
  spec: WorkflowSpec,
  known: readonly Target[],
  specOf: (scope: string) => WorkflowSpec | undefined,
): Record<string, Template> | undefined {
  const stored = new Map<string, Template>();
  const seen = new Set<Template>();
  const pending = [{ template: spec.entrypoint }, ...hookTargets(spec), ...known].map((target: Target) => ({
    target,
    callerScope: '',
  }));
  for (const { target, callerScope } of pending) {
    const scope = target.templateRef ? scopeOf(target.templateRef) : callerScope;
    const name = target.templateRef?.template ?? target.template;
    const template = target.inline ?? (scope ? specOf(scope) : spec)?.templates?.find((each) => each.name === name);
    if (!template || seen.has(template)) continue;
    seen.add(template);
    if (scope && !target.inline) stored.set(`${scope}/${name}`, template);
    for (const inner of targetsOf(template)) pending.push({ target: inner, callerScope: scope });
  }
  return stored.size > 0 ? Object.fromEntries(stored) : undefined;
}

/** For a retry that does not refresh: which of its copies are out of date, if any. */
export function noteOnChanges(
  { spec: own, status = {} }: Workflow,
  today: TodaysTemplates | undefined,
): string | undefined {
  const changed = new Set<string>();
  for (const reference of storedReferences(status)) {
    const scope = scopeOf(reference);
    const templates = today?.get(scope)?.spec?.templates;
    const copy = status.storedTemplates?.[`${scope}/${reference.template}`];
    const current = templates?.find(({ name }) => name === reference.template);
    if (templates && !looksAlike(copy, current)) changed.add(reference.name ?? '');
  }
  const stored = status.storedWorkflowTemplateSpec;
  const current = own.workflowTemplateRef && today?.get(scopeOf(own.workflowTemplateRef))?.spec;
  if (stored && current && differs(own, stored, current)) changed.add(own.workflowTemplateRef?.name ?? '');
  if (changed.size === 0) return undefined;
  const named = Array.from(changed, (name) => `"${name}"`).join(', ');
  const lead = changed.size > 1 ? `The templates ${named} have` : `The template ${named} has`;
  return `${lead} changed since the workflow started. This retry runs the stored copy; refreshTemplates would run today's.`;
}

/** The stored spec has the workflow's own and the defaults worked in, so only what the template sets can be compared. */
function differs(own: WorkflowSpec, stored: WorkflowSpec, current: WorkflowSpec): boolean {
  const { suspend: _suspend, templates = [], ...settings } = current;
  const byName = new Map(stored.templates?.map((template) => [template.name, template]));
  const isOverlaid = ({ name }: Template): boolean => own.templates?.some((each) => each.name === name) === true;
  return (
    templates.some((template) => !isOverlaid(template) && !looksAlike(template, byName.get(template.name))) ||
    !looksAlike(effectiveSpec(own, settings, stored), effectiveSpec(own, stored))
  );
}
