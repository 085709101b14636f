import { didYouMean, type Template, templateKinds } from '@tiphys/core';
import { expressionReferences } from '@tiphys/expr';
import type { Entry } from './catalog.ts';
import type { Context } from './context.ts';
import { checkDag } from './dag.ts';
import { checkInputs, checkOutputs } from './inputs-outputs.ts';
import { checkLeaf } from './leaves.ts';
import { hasTaggedNames } from './member-names.ts';
import type { Place } from './place.ts';
import { checkPolicies } from './policies.ts';
import { checkDuration, checkInteger, fieldsSet } from './rules.ts';
import type { Scope } from './scope.ts';
import { checkSteps } from './steps.ts';
import { reportUnsupported, TEMPLATE } from './support.ts';
import { checkExpressionField, checkTagsIn } from './tags.ts';
import { ANY_SIBLING, isLeaf, OWN_OUTPUTS, templateVariables } from './variables.ts';
import { checkWarm } from './warm.ts';

export function checkTemplate(entry: Entry, outer: Scope, context: Context): void {
  const { written, template, place } = entry;
  const kinds = templateKinds.filter((kind) => template[kind] !== undefined);
  if (kinds.length === 0) return place.error(`template type unspecified. Choose one of: ${templateKinds.join(', ')}`);
  if (kinds.length > 1) return place.error(`multiple template types specified: ${kinds.join(' and ')}. Keep one.`);

  const { steps, dag, inputs: _inputs, outputs: _outputs, metrics, volumes, ...body } = template;
  const scope = outer.with(templateVariables(template));
  const checkInline = (inline: Entry, around: Scope): void => checkTemplate(inline, around, context);
  checkInputs(template, place.at('inputs'), scope, context);
  checkTagsIn(body, place, scope, context);
  checkPolicies(template, place);
  checkLimits(written, place);
  checkWarm(template.metadata?.annotations, place.at('metadata', 'annotations'));
  checkFailureStrategy(template, place.at('failureStrategy'));
  reportUnsupported(written, TEMPLATE, place);

  let finalScope = scope.with(hasTaggedNames(template) && !isLeaf(template) ? ANY_SIBLING : undefined);
  if (steps) finalScope = checkSteps(steps, entry, finalScope, context, checkInline);
  else if (dag) finalScope = checkDag(dag, entry, finalScope, context, checkInline);
  else checkLeaf(template, place, context);
  checkOutputs(template, place.at('outputs'), finalScope, context);
  checkTagsIn({ metrics, volumes }, place, finalScope.with(OWN_OUTPUTS), context);
}

/** On the template as written: `templateDefaults` gives these fields to templates of every kind. */
function checkLimits(template: Template, place: Place): void {
  checkDeadlines(template, place);
  if (template.suspend && template.timeout)
    place.at('timeout').error('a suspend template does not support timeout. Use suspend.duration.');
  if (isLeaf(template)) {
    if (template.parallelism !== undefined)
      place.at('parallelism').error('parallelism is only valid for steps and dag templates');
    if (template.failureStrategy)
      place.at('failureStrategy').error('failureStrategy is only valid for steps and dag templates');
    return;
  }
  for (const field of fieldsSet(template, ['activeDeadlineSeconds', 'timeout'])) {
    place.at(field).error(`${field} is only valid for leaf templates. Set it on the templates that this one calls.`);
  }
}

const COUNTS = ['failed', 'succeeded', 'total'];

function checkFailureStrategy({ failureStrategy: { when } = {} }: Template, place: Place): void {
  if (!when || !checkExpressionField(when, place.at('when'))) return;
  for (const { name } of expressionReferences(when)) {
    if (COUNTS.includes(name) || /^(inputs|workflow)(\.|$)/.test(name) || when.includes(`let ${name}`)) continue;
    place.at('when').error(`unknown variable ${name}.${didYouMean(name, COUNTS) || ` Use ${COUNTS.join(', ')}.`}`);
  }
}

export function checkDeadlines({ activeDeadlineSeconds, timeout, pendingTimeout }: Template, place: Place): void {
  checkInteger(activeDeadlineSeconds, 0, place.at('activeDeadlineSeconds'));
  checkDuration(timeout, place.at('timeout'));
  checkDuration(pendingTimeout, place.at('pendingTimeout'));
}
