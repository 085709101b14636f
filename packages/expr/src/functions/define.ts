import { spend, spendOnText } from '../budget.ts';
import { type Datum, type Dict, isNumeric, type Opaque, truncateToInt, typeName } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import type { Environment } from '../variables.ts';

const CALL_COST = 5;

export interface Arity {
  readonly min: number;
  readonly max: number;
}

export interface Builtin extends Arity {
  call(args: readonly Datum[], env: Environment): Datum;
}

export type Library = Record<string, Builtin>;

/** Says how many arguments a parameter takes, and checks and converts them. */
interface Parameter<T> extends Arity {
  read(args: readonly Datum[], index: number, env: Environment): T;
}

export interface Type<T> extends Parameter<T> {
  readonly convert: (value: Datum) => T;
}

export function type<T>(convert: (value: Datum) => T): Type<T> {
  return { min: 1, max: 1, convert, read: (args, index) => convert(args[index] ?? null) };
}

function mismatch(wanted: string, value: Datum): never {
  throw new Fault(`expected ${wanted} but got ${typeName(value)}`);
}

export const anything = type((value) => value);
export const bool = type((value) => (typeof value === 'boolean' ? value : mismatch('true or false', value)));
export const text = type((value) => (typeof value === 'string' ? value : mismatch('a string', value)));
export const list = type((value) => (Array.isArray(value) ? value : mismatch('an array', value)));
export const dict = type((value): Dict => (value instanceof Map ? value : mismatch('a map', value)));
export const numeric = type((value) => (isNumeric(value) ? value : mismatch('a number', value)));
export const float = type((value) => Number(numeric.convert(value)));
export const int64 = type((value) => (typeof value === 'bigint' ? value : truncateToInt(float.convert(value))));
/** An integer that is a count or a position. */
export const int = type((value) => Number(int64.convert(value)));

export function instance<T extends Opaque>(kind: abstract new (...args: never[]) => T, wanted: string): Type<T> {
  return type((value) => (value instanceof kind ? value : mismatch(wanted, value)));
}

export function optional<T>({ convert }: Type<T>): Parameter<T | undefined> {
  return { min: 0, max: 1, read: (args, index) => (index < args.length ? convert(args[index] ?? null) : undefined) };
}

export function rest<T>({ convert }: Type<T>, min = 0): Parameter<T[]> {
  return { min, max: Infinity, read: (args, index) => args.slice(index).map((arg) => convert(arg)) };
}

/** Takes no argument, and so goes last. */
export const environment: Parameter<Environment> = { min: 0, max: 0, read: (_args, _index, env) => env };

type Arguments<Parameters> = { [Index in keyof Parameters]: Parameters[Index] extends Parameter<infer T> ? T : never };

/** A function that pays for the size of its arguments and result. One that does more than linear work pays the rest itself. */
export function define<const Parameters extends readonly Parameter<unknown>[]>(
  parameters: Parameters,
  body: (...args: Arguments<Parameters>) => Datum,
): Builtin {
  return {
    min: parameters.reduce((total, { min }) => total + min, 0),
    max: parameters.reduce((total, { max }) => total + max, 0),
    call(args, env) {
      spend(CALL_COST);
      args.forEach(spendOn);
      const values = parameters.map((parameter, index) => parameter.read(args, index, env));
      const result = body(...(values as Arguments<Parameters>));
      spendOn(result);
      return result;
    },
  };
}

function spendOn(value: Datum): void {
  if (typeof value === 'string') spendOnText(value.length);
  else if (Array.isArray(value)) spend(value.length);
  else if (value instanceof Map) spend(value.size * 3);
}

export function checkArity(name: string, { min, max }: Arity, count: number): void {
  if (count >= min && count <= max) return;
  const range = max === Infinity ? `at least ${min}` : [...new Set([min, max])].join(' to ');
  throw new Fault(`${name} takes ${range} ${/\b1$/.test(range) ? 'argument' : 'arguments'}, not ${count}`);
}
