import { labelSelectorTerms, SelectorError, type WorkflowSpec } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import { effectiveSpec } from '../effective-spec.ts';
import { checkHooks } from './calls.ts';
import { Catalog, findSpec, type Library, libraryOf, type TemplateName, type TemplateSource } from './catalog.ts';
import type { Context } from './context.ts';
import { GlobalOutputs } from './global-outputs.ts';
import { InputDefaults } from './input-defaults.ts';
import type { Place } from './place.ts';
import { lintLabels } from './pod-fields.ts';
import { checkPolicies } from './policies.ts';
import { checkChoice, checkDuration, checkInteger, checkNames, each, NODE_NAME } from './rules.ts';
import { Scope } from './scope.ts';
import { checkSecretUses } from './secret-uses.ts';
import { reportUnsupported, WORKFLOW_SPEC } from './support.ts';
import { SureCalls } from './sure-calls.ts';
import { checkExpressionField, checkTagsIn } from './tags.ts';
import { checkDeadlines, checkTemplate } from './template.ts';
import { TypedParameters } from './typed-parameters.ts';
import { checkArguments, checkArtifactGC, checkSupplied } from './values.ts';
import { ANY_LOCAL, workflowVariables } from './variables.ts';

export interface ValidateOptions extends TemplateSource {
  /** From the controller's configuration. */
  readonly workflowDefaults?: WorkflowSpec;
  /**
   * The resource is being read, not run. Arguments may get their values on submission, and some mistakes count as
   * errors that would not stop the workflow from starting, such as an unknown variable in an expression.
   */
  readonly lint?: boolean;
}

const POD_GC_STRATEGIES = ['OnPodCompletion', 'OnPodSuccess', 'OnWorkflowCompletion', 'OnWorkflowSuccess'];

/** `reusableAs` names the WorkflowTemplate whose spec this is. */
export function checkSpec(own: WorkflowSpec, place: Place, options: ValidateOptions, reusableAs?: TemplateName): void {
  const reference = own.workflowTemplateRef;
  const base = reference && findSpec(reference, options, place.at('workflowTemplateRef'));
  if (reference && !base) return;
  if (base && own.templates?.length) {
    const remedy = 'Move them to the WorkflowTemplate, or call it with templateRef.';
    return place
      .at('templates')
      .error(`Templates is invalid field in spec if workflow referred WorkflowTemplate reference. ${remedy}`);
  }

  const spec = effectiveSpec(own, base?.spec, options.workflowDefaults);
  const library = libraryOf(spec.templates, (base?.place ?? place).at('templates'));
  const reusable = reusableAs !== undefined;
  const context: Context = {
    lint: options.lint ?? false,
    reusable,
    spec,
    globals: new Scope([workflowVariables(spec, reusable)]),
    catalog: new Catalog(options, spec.templateDefaults),
    globalOutputs: new GlobalOutputs(),
    inputDefaults: new InputDefaults(),
    sureCalls: new SureCalls(),
    typed: new TypedParameters(),
  };
  if (reusableAs) context.catalog.alias(reusableAs, library);

  checkSettings(place, context);
  checkArguments(spec.arguments, place.at('arguments'), { incomplete: context.lint || reusable });
  context.typed.check(spec.arguments, place.at('arguments'));
  checkNames(own.templates, NODE_NAME, place.at('templates'));
  // The workflow's own templates must all be sound; of other resources' templates, only those that it can reach.
  for (const [template, at] of each(library.templates.slice(0, own.templates?.length ?? 0), library.place)) {
    context.catalog.add(template, library, at);
  }
  checkEntrypoint(library, place.at('entrypoint'), context);
  checkHooks(spec, library, place, context);
  // Lint reports every mistake, so it need hold none back.
  for (const entry of context.catalog.found())
    checkTemplate(context.lint ? entry : context.sureCalls.enter(entry), context.globals, context);
  context.sureCalls.report();
  context.inputDefaults.check(context.lint);
  context.globalOutputs.check();
  checkSecretUses(library, place, context);
}

function checkEntrypoint(library: Library, place: Place, context: Context): void {
  const { reusable } = context;
  const { entrypoint, arguments: args } = context.spec;
  if (!entrypoint) {
    if (!reusable) place.error('spec.entrypoint is required. Name the template to start with.');
  } else if (hasTags(entrypoint)) {
    context.globalOutputs.declare(undefined);
  } else {
    const entry = context.catalog.named(entrypoint, library, place);
    if (entry) context.sureCalls.called(entry);
    if (entry && !reusable) checkSupplied(entry.template, args, place, context);
  }
}

function checkSettings(place: Place, context: Context): void {
  const { templates: _templates, arguments: _arguments, ...settings } = context.spec;
  const { podGC, templateDefaults, workflowMetadata } = settings;
  reportUnsupported({ ...settings, arguments: context.spec.arguments }, WORKFLOW_SPEC, place);
  // Volumes, patches and the like are filled in for each pod, from the variables of its template.
  if (context.lint) checkTagsIn(settings, place, context.globals.with(ANY_LOCAL), context);
  if (context.lint) lintLabels(settings.podMetadata?.labels, place.at('podMetadata', 'labels'));
  checkPolicies(settings, place);
  if (templateDefaults) checkDeadlines(templateDefaults, place.at('templateDefaults'));
  checkInteger(settings.activeDeadlineSeconds, 0, place.at('activeDeadlineSeconds'));
  checkChoice(settings.shutdown, ['Stop', 'Terminate'], 'shutdown strategy', place.at('shutdown'));
  checkArtifactGC(settings.artifactGC?.strategy, place);
  checkChoice(podGC?.strategy, POD_GC_STRATEGIES, 'strategy', place.at('podGC', 'strategy'));
  checkDuration(podGC?.deleteDelayDuration, place.at('podGC', 'deleteDelayDuration'));
  checkChoice(
    settings.volumeClaimGC?.strategy,
    POD_GC_STRATEGIES.slice(2),
    'strategy',
    place.at('volumeClaimGC', 'strategy'),
  );
  for (const [claim, at] of each(settings.volumeClaimTemplates, place.at('volumeClaimTemplates'))) {
    if (!claim.metadata?.name) at.at('metadata', 'name').error('is required, for volumeMounts to refer to');
  }
  for (const [label, { expression }] of Object.entries(workflowMetadata?.labelsFrom ?? {})) {
    checkExpressionField(expression, place.at('workflowMetadata', 'labelsFrom', label, 'expression'));
  }
  try {
    labelSelectorTerms(podGC?.labelSelector ?? {});
  } catch (error) {
    if (!(error instanceof SelectorError)) throw error;
    place.at('podGC', 'labelSelector').error(error.message);
  }
}
