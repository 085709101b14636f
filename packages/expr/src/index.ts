// The languages within a workflow: tags, expr-lang with Sprig, `when`, `depends` and JSONPath.
//
// - An evaluation sees its `Environment` and nothing else, and ends within the limits of `budget.ts`.
// - What a tag puts in is never read again, so a value cannot become code.
// - A fault in the user's text is an `ExpressionError`, which says where it is.
export { ExpressionBudget, limits as expressionLimits, metered } from './budget.ts';
export { toText, type Value, type ValueMap } from './data/value.ts';
export {
  type Depends,
  type DependsReference,
  evaluateDepends,
  parseDepends,
  TASK_RESULTS,
  type TaskResult,
} from './depends.ts';
export { ExpressionError, UnresolvedTagError } from './errors.ts';
export { FUNCTION_NAMES } from './functions/library.ts';
export { expandedSize as regexpSize } from './go/regexp-cost.ts';
export { matches as matchesRegexp } from './go/regexp.ts';
export { sprintf } from './go/sprintf.ts';
export { checkKubectlJsonPath, kubectlJsonPath } from './jsonpath/kubectl.ts';
export { evaluate, evaluateCondition, type EvaluateOptions } from './lang/evaluate.ts';
export { checkExpression, expressionReferences, type Reference } from './lang/inspect.ts';
export { hasTags, substituteDeep } from './tags/deep.ts';
export { checkTags, plainTagsIn, referencesIn, soleTag } from './tags/references.ts';
export { isReservedName, substitute, type SubstituteOptions } from './tags/substitute.ts';
export { type Environment, layered, type Unknowns, type Variables, variablesOf } from './variables.ts';
export { evaluateWhen } from './when/when.ts';
export { escapeTags, withoutEscapes } from './tags/escape.ts';
