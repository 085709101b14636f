import { compare, type Datum, equal, isNumeric, truncateToInt } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { display } from '../go/display.ts';
import { matches } from '../go/regexp.ts';

/** The right operand is evaluated only if it is asked for. */
export type Operator = (left: Datum, right: () => Datum) => Datum;

function refuse(value: Datum, wanted: string): never {
  throw new Fault(`'${display(value).slice(0, 60)}' is not ${wanted}`);
}

const number = (value: Datum): number => (isNumeric(value) ? Number(value) : refuse(value, 'a number'));
const bool = (value: Datum): boolean => (typeof value === 'boolean' ? value : refuse(value, 'true or false'));
const text = (value: Datum): string => (typeof value === 'string' ? value : refuse(value, 'a string'));
const bits = (value: Datum): bigint => truncateToInt(number(value));
const shift = (value: Datum): bigint => BigInt(Math.min(64, Math.max(0, Number(bits(value)))));

function add(left: Datum, right: Datum): Datum {
  if (typeof left === 'string' || typeof right === 'string') return display(left) + display(right);
  return number(left) + number(right);
}

function order(left: Datum, right: Datum): number {
  if (isNumeric(left) && isNumeric(right)) return compare(left, right);
  return typeof left === 'string' ? compare(left, text(right)) : compare(number(left), number(right));
}

const isIn: Operator = (left, right) => [right()].flat().some((item) => equal(left, item));

/** From the loosest to the tightest. `a ? b` gives nil if `a` is false, and `:` then replaces the nil. */
export const LEVELS: readonly Record<string, Operator>[] = [
  { '?': (a, b) => (bool(a) ? b() : null), ':': (a, b) => a ?? b(), '??': (a, b) => a ?? b() },
  { '||': (a, b) => bool(a) || bool(b()) },
  { '&&': (a, b) => bool(a) && bool(b()) },
  {
    '==': (a, b) => equal(a, b()),
    '!=': (a, b) => !equal(a, b()),
    '<': (a, b) => order(a, b()) < 0,
    '>': (a, b) => order(a, b()) > 0,
    '<=': (a, b) => order(a, b()) <= 0,
    '>=': (a, b) => order(a, b()) >= 0,
    '=~': (a, b) => matches(text(b()), text(a)),
    '!~': (a, b) => !matches(text(b()), text(a)),
    in: isIn,
    IN: isIn,
  },
  {
    '&': (a, b) => Number(bits(a) & bits(b())),
    '|': (a, b) => Number(bits(a) | bits(b())),
    '^': (a, b) => Number(bits(a) ^ bits(b())),
  },
  {
    '<<': (a, b) => Number(BigInt.asUintN(64, bits(a) << shift(b()))),
    '>>': (a, b) => Number(BigInt.asUintN(64, bits(a)) >> shift(b())),
  },
  { '+': (a, b) => add(a, b()), '-': (a, b) => number(a) - number(b()) },
  {
    '*': (a, b) => number(a) * number(b()),
    '/': (a, b) => number(a) / number(b()),
    '%': (a, b) => number(a) % number(b()),
  },
  { '**': (a, b) => number(a) ** number(b()) },
];

export const PREFIXES: Record<string, (operand: Datum) => Datum> = {
  '!': (operand) => !bool(operand),
  '-': (operand) => -number(operand),
  '~': (operand) => Number(~bits(operand)),
};
