import { writeJson } from '../data/json.ts';
import { Fault } from '../errors.ts';
import { CONVERSIONS, toFloat, toInt } from './conversions.ts';
import { anything, type Builtin, define, type Library } from './define.ts';

const BUILTINS = new Map(Object.entries({ ...CONVERSIONS }));

const HELPERS: Library = {
  asInt: define([anything], toInt),
  asFloat: define([anything], toFloat),
  toJson: define([anything], (value) => writeJson(value)),
};

const FUNCTIONS = new Map([...BUILTINS, ...Object.entries(HELPERS)]);

/** Looks among expr-lang's own functions. */
export function builtinNamed(name: string): Builtin {
  const builtin = BUILTINS.get(name);
  if (!builtin) throw new Fault(`unknown function ${name}`);
  return builtin;
}

/** Looks among the helpers and Sprig too. */
export function functionNamed(name: string): Builtin {
  return FUNCTIONS.get(name) ?? builtinNamed(name);
}
