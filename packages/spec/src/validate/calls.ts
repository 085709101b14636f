import { type LifecycleHook, limits, type WorkflowStep } from '@tiphys/core';
import { evaluateWhen, hasTags } from '@tiphys/expr';
import type { Entry, Library } from './catalog.ts';
import type { Context } from './context.ts';
import type { Place } from './place.ts';
import { checkInteger, fieldsSet, integerOf } from './rules.ts';
import type { Scope, Sibling } from './scope.ts';
import { checkExpressionField, checkTagsIn, reporting } from './tags.ts';
import { checkArguments, checkSupplied, lintStrayArguments } from './values.ts';
import { itemVariables, LOOP_FIELDS, stepVariables } from './variables.ts';

type Call = Pick<WorkflowStep, 'template' | 'templateRef' | 'inline' | 'arguments'>;

/** A step or task, with the template that it runs if that is known. */
export interface ResolvedStep<Step extends WorkflowStep = WorkflowStep> extends Sibling {
  readonly step: Step;
  readonly callee: Entry | undefined;
  readonly library: Library;
  readonly place: Place;
  /** The step in Argo's words, such as `templates.main.tasks.build`. */
  readonly named: string;
}

/** Checks a template that stands inside a step, and so sees that step's variables. */
export type CheckInline = (entry: Entry, scope: Scope) => void;

/** The template that a step, hook or entrypoint runs, unless it is missing or a tag chooses it. */
export function findCallee(call: Call, library: Library, place: Place, context: Context): Entry | undefined {
  const { template, templateRef, inline } = call;
  const { catalog } = context;
  const given = fieldsSet(call, ['template', 'templateRef', 'inline']);
  if (given.length !== 1) {
    place.error(
      given.length === 0 ? 'needs one of template, templateRef and inline' : `has ${given.join(' and ')}. Keep one.`,
    );
    return undefined;
  }
  if (inline) return catalog.inline(inline, library, place.at('inline'));
  if (hasTags(template ?? '') || hasTags(templateRef)) {
    context.globalOutputs.declare(undefined);
    return undefined;
  }
  if (templateRef) return catalog.referenced(templateRef, place.at('templateRef'));
  return catalog.named(template ?? '', library, place.at('template'));
}

export function resolveStep<Step extends WorkflowStep>(
  step: Step,
  library: Library,
  { place, named }: Pick<ResolvedStep, 'place' | 'named'>,
  context: Context,
): ResolvedStep<Step> {
  const callee = findCallee(step, library, step.template ? place.named(named) : place, context);
  return { step, callee, variables: callee?.variables ?? stepVariables(undefined), library, place, named };
}

/** `scope` is what the step sees as it starts. Its hooks see `hookScope`, which has the step itself in it. */
export function checkStep(
  { step, callee, library, place: own, named }: ResolvedStep,
  { scope, hookScope }: { scope: Scope; hookScope: Scope },
  context: Context,
  checkInline: CheckInline,
): void {
  const { hooks, inline, withItems, withParam, withSequence, when, ...perItem } = step;
  const isOptional = mayNotMatter(step);
  const place = isOptional ? own.optional() : own;
  if (callee && !isOptional) context.sureCalls.called(callee);
  const item = itemVariables(step);
  checkLoop(step, place);
  checkTagsIn({ withItems, withParam, withSequence }, place, scope, context);
  checkTagsIn(perItem, place, scope.with(item), context);
  checkTagsIn(
    when,
    (mayNotMatter({ ...step, when: undefined }) ? place : own).at('when').ifRun(),
    scope.with(item),
    context,
  );
  checkTagsIn(hooks, place.at('hooks').optional(), hookScope.with(item), context);
  checkArguments(step.arguments, place.at('arguments'));
  context.typed.check(step.arguments, place.at('arguments'));
  if (callee)
    checkSupplied(callee.template, step.arguments, place.named(`${named} templates.${callee.template.name}`), context);
  if (callee && context.lint) lintStrayArguments(callee.template, step.arguments, place);
  if (callee && inline) checkInline({ ...callee, place: place.at('inline') }, scope.with(item));
  checkHooks(step, library, place, context);
  if (context.lint && when && !hasTags(when)) reporting(place.at('when'), () => evaluateWhen(when));
}

/** Whether the step may be left out, or may fail without failing its workflow. */
function mayNotMatter({ when, withParam, continueOn, depends }: WorkflowStep & { depends?: string }): boolean {
  return Boolean(when || withParam || continueOn || depends?.match(/[.|!]/));
}

/** The hooks and exit handler of a step or a workflow. One without arguments gets the workflow's. */
export function checkHooks(
  { hooks = {}, onExit }: { hooks?: Record<string, LifecycleHook>; onExit?: string },
  library: Library,
  place: Place,
  context: Context,
): void {
  function checkInputsOf(callee: Entry | undefined, args: Call['arguments'], at: Place): void {
    if (callee && (args || !context.reusable))
      checkSupplied(callee.template, args ?? context.spec.arguments, at.ifRun(), context);
  }

  if (onExit && !hasTags(onExit)) {
    const callee = context.catalog.named(onExit, library, place.at('onExit'));
    checkInputsOf(callee, undefined, place.at('onExit'));
  }
  for (const [name, hook] of Object.entries(hooks)) {
    const at = hook.expression ? place.at('hooks', name).optional() : place.at('hooks', name);
    if (name !== 'exit' && !hook.expression)
      at.error('Expression required. Only the hook named "exit" runs without one.');
    checkExpressionField(hook.expression, at.at('expression'));
    checkArguments(hook.arguments, at.at('arguments'));
    context.typed.check(hook.arguments, at.at('arguments'));
    const callee = findCallee(hook, library, at, context);
    checkInputsOf(callee, hook.arguments, at);
  }
}

function checkLoop(step: WorkflowStep, place: Place): void {
  const [field, second] = fieldsSet(step, LOOP_FIELDS);
  if (!field) return;
  if (second) return place.at(second).error('only one of withItems, withParam, withSequence can be specified');
  const at = place.at(field);
  const size = step.withSequence ? sequenceSize(step.withSequence, at) : (step.withItems?.length ?? 0);
  if (size > limits.loopItems)
    at.error(`has ${size} items, and the limit is ${limits.loopItems}. Give each step a batch.`);
  if (step.withParam && !hasTags(step.withParam) && !step.when && !isJsonList(step.withParam)) {
    at.error('withParam value could not be parsed as a JSON list. Write it like ["a", "b"], or use withItems.');
  }
}

function sequenceSize({ count, start = 0, end }: NonNullable<WorkflowStep['withSequence']>, place: Place): number {
  if (count !== undefined && end !== undefined) place.error('only one of count or end can be defined in withSequence');
  if (count === undefined && end === undefined) place.error('neither end nor count was specified in withSequence');
  checkInteger(count, 0, place.at('count'));
  checkInteger(start, -Infinity, place.at('start'));
  checkInteger(end, -Infinity, place.at('end'));
  const [first, last] = [integerOf(start), integerOf(end)];
  return integerOf(count) ?? (first === undefined || last === undefined ? 0 : Math.abs(last - first) + 1);
}

function isJsonList(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return value === null || Array.isArray(value);
  } catch {
    return false;
  }
}
