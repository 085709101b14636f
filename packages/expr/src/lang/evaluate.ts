import { metered } from '../budget.ts';
import { type Datum, typeName } from '../data/datum.ts';
import { exportValue, type Value } from '../data/value.ts';
import { Fault, located } from '../errors.ts';
import { builtinNamed, functionNamed } from '../functions/library.ts';
import type { Environment } from '../variables.ts';
import { Interpreter } from './interpreter.ts';
import { parseExpression } from './parser.ts';

export interface EvaluateOptions {
  /** `false` leaves out Sprig, `asInt`, `asFloat`, `toJson` and `jsonpath`, as an HTTP `successCondition` does. */
  readonly helpers?: boolean;
}

/** Evaluates expr-lang. Throws `ExpressionError`. */
export function evaluate(source: string, env: Environment, options?: EvaluateOptions): Value {
  return evaluateAs(exportValue, source, env, options);
}

/** Like `evaluate`, for an expression that must give true or false. */
export function evaluateCondition(source: string, env: Environment, options?: EvaluateOptions): boolean {
  env.unknowns?.insist(evaluate(source, env, options));
  return evaluateAs(toCondition, source, env, options);
}

/** `finish` runs on the expression's budget, and its faults are located too. */
export function evaluateAs<T>(
  finish: (result: Datum) => T,
  source: string,
  env: Environment,
  options?: EvaluateOptions,
): T {
  if (env.unknowns)
    return env.unknowns.attempt(source, env, (known) => evaluateAs(finish, source, known, options), finish);
  const root = parseExpression(source);
  const interpreter = new Interpreter(env, options?.helpers === false ? builtinNamed : functionNamed);
  try {
    return metered(env.budget, () => finish(interpreter.value(root)));
  } catch (error) {
    throw located(error, source, interpreter.at);
  }
}

function toCondition(result: Datum): boolean {
  if (typeof result === 'boolean') return result;
  throw new Fault(`the expression must give true or false, not ${typeName(result)}`);
}
