import { spend } from '../budget.ts';
import { cached } from '../cache.ts';
import { Cursor } from '../cursor.ts';
import { type Datum, typeName } from '../data/datum.ts';
import { readJson } from '../data/json.ts';
import { ExpressionError, Fault } from '../errors.ts';
import { readPath } from './path.ts';
import { applyStep, type Path, type Step } from './select.ts';

const parseQuery = cached((query): Path => {
  const cursor = new Cursor(query).skipSpace();
  try {
    if (!cursor.sees('$') && !cursor.sees('@')) throw cursor.unexpected('"$"');
    const path = cursor.nested(() => readPath(cursor));
    if (!cursor.skipSpace().atEnd) throw cursor.unexpected('"." or "["');
    return path;
  } catch (error) {
    throw error instanceof ExpressionError ? new Fault(`invalid JSONPath: ${error.message}`) : error;
  }
});

/**
 * The `jsonpath()` helper. A path to one place gives that value, and fails if it is missing. A wildcard, slice, union
 * or filter gives a list, and the rest of the path applies to each element.
 */
export function jsonpath(json: string, query: string): Datum {
  const root = readJson(json);
  spend(query.length * 2);
  const { steps } = parseQuery(query);

  function follow(value: Datum, index: number, required: boolean): Datum | undefined {
    const step = steps[index];
    if (!step) return value;
    const found = applyStep(step, value, root);
    if (isSingle(step)) {
      if (found[0] !== undefined) return follow(found[0], index + 1, required);
      if (required)
        throw new Fault(`${query} matches nothing: there is no ${step.keys.join()} in the ${typeName(value)}`);
      return undefined;
    }
    if (step.kind === 'descend') return found.flatMap((item) => follow(item, index + 1, false) ?? []);
    if (typeof value !== 'object' || value === null) {
      if (required) throw new Fault(`${query} matches nothing: ${typeName(value)} has no elements`);
      return undefined;
    }
    if (picksFromResults(step, steps[index + 1])) return follow(found, index + 1, required);
    return found.map((item) => follow(item, index + 1, false) ?? null).filter((item) => item !== null);
  }

  return follow(root, 0, true) ?? null;
}

function isSingle(step: Step): step is Step & { kind: 'keys' } {
  return step.kind === 'keys' && step.keys.length === 1;
}

/** In `$.a[?(…)][0]` the index chooses among the matches. */
function picksFromResults(step: Step, next: Step | undefined): boolean {
  return step.kind !== 'all' && next !== undefined && isSingle(next) && typeof next.keys[0] === 'number';
}
