import { writeJson } from '../data/json.ts';
import { Fault } from '../errors.ts';
import { jsonpath } from '../jsonpath/query.ts';
import { REFUSED_SPRIG, SPRIG } from '../sprig/index.ts';
import { COLLECTIONS } from './collections.ts';
import { CONVERSIONS, toFloat, toInt } from './conversions.ts';
import { DATES } from './dates.ts';
import { anything, type Builtin, define, type Library, text } from './define.ts';
import { NUMBERS } from './numbers.ts';
import { PREDICATE_FUNCTIONS } from './predicates.ts';
import { STRINGS } from './strings.ts';

const BUILTINS = new Map(Object.entries({ ...CONVERSIONS, ...STRINGS, ...NUMBERS, ...COLLECTIONS, ...DATES }));

const HELPERS: Library = {
  asInt: define([anything], toInt),
  asFloat: define([anything], toFloat),
  toJson: define([anything], (value) => writeJson(value)),
  jsonpath: define([text, text], jsonpath),
};

const FUNCTIONS = new Map([...BUILTINS, ...Object.entries(HELPERS), ...SPRIG]);

export const FUNCTION_NAMES: readonly string[] = [...FUNCTIONS.keys(), ...PREDICATE_FUNCTIONS.keys()];

/** Looks among expr-lang's own functions. */
export function builtinNamed(name: string): Builtin {
  const builtin = BUILTINS.get(name);
  if (builtin) return builtin;
  throw new Fault(
    FUNCTIONS.has(name) ? `${name} is not available here; only expr-lang's built-ins are` : `unknown function ${name}`,
  );
}

/** Looks among the helpers and Sprig too. */
export function functionNamed(name: string): Builtin {
  const refusal = REFUSED_SPRIG.get(name);
  if (refusal) throw new Fault(`${name} is not supported, because ${refusal}; do this in a step`);
  return FUNCTIONS.get(name) ?? builtinNamed(name);
}
