import { spend } from '../budget.ts';
import { wrapInt } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { parseInteger } from '../functions/conversions.ts';
import {
  anything,
  type Builtin,
  define,
  float,
  int,
  int64,
  type Library,
  optional,
  rest,
  text,
} from '../functions/define.ts';
import { display } from '../go/display.ts';
import { looseFloat, looseInt } from './casts.ts';

/** The `…f` functions work in decimal, so that `addf(0.1, 0.2)` is 0.3. This is their fixed point. */
const PLACES = 340;
const ONE = 10n ** BigInt(PLACES);
const QUOTIENT_UNIT = 10n ** 16n;

function toDecimal(value: number): bigint {
  if (!Number.isFinite(value)) throw new Fault(`${value} is not a decimal number`);
  spend(150);
  const [digits = '', exponent] = value.toExponential().split('e');
  const [whole, fraction = ''] = digits.split('.');
  return BigInt(whole + fraction) * 10n ** BigInt(PLACES + Number(exponent) - fraction.length);
}

function decimal(operate: (a: bigint, b: bigint) => bigint, min = 1): Builtin {
  return define([rest(looseFloat, min)], ([first = 0, ...others]) =>
    others.reduce((total, term) => Number(`${operate(toDecimal(total), toDecimal(term))}e-${PLACES}`), first),
  );
}

/** Rounds to 16 places, halves away from zero. */
function divideDecimals(a: bigint, b: bigint): bigint {
  const doubled = (2n * a * QUOTIENT_UNIT) / nonZero(b);
  return ((doubled + (doubled < 0n ? -1n : 1n)) / 2n) * (ONE / QUOTIENT_UNIT);
}

function nonZero(divisor: bigint): bigint {
  if (divisor === 0n) throw new Fault('division by zero');
  return divisor;
}

function round(value: number, places: number, threshold = 0.5): number {
  const scaled = value * 10 ** places;
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / 10 ** places;
}

/** From `start` up or down to `stop`, which is left out. */
function untilStep(start: bigint, stop: bigint, step: bigint): bigint[] {
  const length = step === 0n ? 0 : Math.max(0, Math.ceil(Number(stop - start) / Number(step)));
  spend(length * 4);
  return Array.from({ length }, (_, index) => start + BigInt(index) * step);
}

function seq(bounds: bigint[]): string {
  const [start = 1n] = bounds.length > 1 ? bounds : [];
  const end = bounds.at(-1);
  if (end === undefined || bounds.length > 3) return '';
  const direction = end < start ? -1n : 1n;
  return untilStep(start, end + direction, bounds.length === 3 ? (bounds[1] ?? 0n) : direction).join(' ');
}

const max = define([rest(looseInt, 1)], (values) => values.reduce((a, b) => (b > a ? b : a)));

export const NUMBERS: Library = {
  atoi: define([text], (digits) => parseInteger(digits) ?? 0n),
  int: define([looseInt], (value) => value),
  int64: define([looseInt], (value) => value),
  float64: define([looseFloat], (value) => value),
  toDecimal: define([anything], (octal) => (/^[0-7]{1,21}$/.test(display(octal)) ? BigInt(`0o${display(octal)}`) : 0n)),
  add: define([rest(looseInt)], (terms) => terms.reduce((a, b) => wrapInt(a + b), 0n)),
  add1: define([looseInt], (value) => wrapInt(value + 1n)),
  sub: define([looseInt, looseInt], (a, b) => wrapInt(a - b)),
  mul: define([rest(looseInt, 1)], (factors) => factors.reduce((a, b) => wrapInt(a * b))),
  div: define([looseInt, looseInt], (a, b) => wrapInt(a / nonZero(b))),
  mod: define([looseInt, looseInt], (a, b) => a % nonZero(b)),
  max,
  biggest: max,
  min: define([rest(looseInt, 1)], (values) => values.reduce((a, b) => (b < a ? b : a))),
  addf: decimal((a, b) => a + b, 0),
  add1f: define([looseFloat], (value) => Number(`${toDecimal(value) + ONE}e-${PLACES}`)),
  subf: decimal((a, b) => a - b),
  mulf: decimal((a, b) => (a * b) / ONE),
  divf: decimal(divideDecimals),
  maxf: define([rest(looseFloat, 1)], (values) => values.reduce((a, b) => Math.max(a, b))),
  minf: define([rest(looseFloat, 1)], (values) => values.reduce((a, b) => Math.min(a, b))),
  ceil: define([looseFloat], Math.ceil),
  floor: define([looseFloat], Math.floor),
  round: define([looseFloat, int, optional(float)], round),
  until: define([int64], (count) => untilStep(0n, count, count < 0n ? -1n : 1n)),
  untilStep: define([int64, int64, int64], untilStep),
  seq: define([rest(int64)], seq),
};
