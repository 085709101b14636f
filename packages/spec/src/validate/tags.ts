import { didYouMean, isRecord } from '@tiphys/core';
import {
  checkExpression,
  checkTags,
  ExpressionError,
  expressionReferences,
  FUNCTION_NAMES,
  hasTags,
  isReservedName,
  type EvaluateOptions,
  type Reference,
  referencesIn,
} from '@tiphys/expr';
import type { Context } from './context.ts';
import type { Place } from './place.ts';
import type { Scope } from './scope.ts';

const NEAR_MISSES = new Map(
  Object.entries({ input: 'inputs', output: 'outputs', step: 'steps', task: 'tasks', workflows: 'workflow' }),
);

/** Checks the tags in every string and key of a value. */
export function checkTagsIn(value: unknown, place: Place, scope: Scope, context: Context): void {
  if (!hasTags(value)) return;
  if (typeof value === 'string') {
    reporting(place.ifRun(), () => checkTags(value));
    checkReferences(referencesIn(value), place, scope, context);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) checkTagsIn(item, place.at(index), scope, context);
  } else if (isRecord(value)) {
    for (const [key, item] of Object.entries(value)) {
      checkTagsIn(key, place.at(key), scope, context);
      checkTagsIn(item, place.at(key), scope, context);
    }
  }
}

/** Checks a field that is an expression as a whole. One with tags in it cannot be read until they are replaced. */
export function checkExpressionField(source: string | undefined, place: Place, options?: EvaluateOptions): boolean {
  if (!source || hasTags(source)) return false;
  return reporting(place.ifRun(), () => checkExpression(source, options));
}

/** Like `checkExpressionField`, and checks its variables too. */
export function checkExpressionIn(source: string | undefined, place: Place, scope: Scope, context: Context): void {
  if (source && checkExpressionField(source, place))
    checkReferences(expressionReferences(source), place, scope, context);
}

/** Reports an `ExpressionError` that `check` throws, and says whether there was none. */
export function reporting(place: Place, check: () => unknown): boolean {
  try {
    check();
    return true;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    place.error(error.message + adviceFor(error));
    return false;
  }
}

function adviceFor({ reason }: ExpressionError): string {
  const [, name] = /^unknown function (.*)/.exec(reason) ?? [];
  if (name === undefined) return '';
  const advice = FUNCTION_NAMES.includes(`sprig.${name}`)
    ? ` Did you mean "sprig.${name}"?`
    : didYouMean(name, FUNCTION_NAMES);
  return advice && `.${advice}`;
}

function checkReferences(references: Reference[], place: Place, scope: Scope, context: Context): void {
  for (const reference of references) {
    const { name, inExpression, optional } = reference;
    // To an expression a missing variable is nil, and the workflow may run all the same.
    if (inExpression && (optional || !context.lint || name.startsWith('item.'))) continue;
    if (name.startsWith('workflow.outputs.') && !scope.has(name)) context.globalOutputs.require(reference, place);
    else if (isReservedName(name)) scope.check(reference, place);
    else if (context.lint) checkNearMiss(name, place, scope);
  }
}

/** `{{input.parameters.x}}` is valid, because unknown tags stay as they are, but it is hardly ever meant. */
function checkNearMiss(name: string, place: Place, scope: Scope): void {
  const meant = name.replace(/^\w+/, (word) => NEAR_MISSES.get(word) ?? word);
  if (meant !== name && scope.has(meant)) place.error(`{{${name}}} would not be replaced. Did you mean "${meant}"?`);
}
