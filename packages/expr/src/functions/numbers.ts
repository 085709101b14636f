import { spendOnSort } from '../budget.ts';
import { type Datum, wrapInt } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { flatten } from './collections.ts';
import { anything, type Builtin, define, float, int64, type Library, numeric, rest } from './define.ts';

/** Halves go away from zero, as in Go. */
export function round(value: number): number {
  return Math.sign(value) * Math.round(Math.abs(value));
}

function aggregate(combine: (numbers: (number | bigint)[]) => Datum, ofNone: Datum): Builtin {
  return define([rest(anything, 1)], (args) => {
    const numbers = flatten(args).map(numeric.convert);
    return numbers.length > 0 ? combine(numbers) : ofNone;
  });
}

function mean(numbers: (number | bigint)[]): number {
  return numbers.reduce<number>((total, term) => total + Number(term), 0) / numbers.length;
}

function median(numbers: (number | bigint)[]): number {
  spendOnSort(numbers.length);
  const sorted = numbers.map(Number).sort((a, b) => a - b);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

function bitwise(operate: (a: bigint, b: bigint) => bigint): Builtin {
  return define([int64, int64], (a, b) => wrapInt(operate(a, b)));
}

function shiftCount(count: bigint): bigint {
  if (count < 0n) throw new Fault(`cannot shift by ${count} bits`);
  return count > 64n ? 64n : count;
}

export const NUMBERS: Library = {
  abs: define([numeric], (value) => (value < 0 ? -value : value)),
  ceil: define([float], Math.ceil),
  floor: define([float], Math.floor),
  round: define([float], round),
  max: aggregate((numbers) => numbers.reduce((a, b) => (b > a ? b : a)), null),
  min: aggregate((numbers) => numbers.reduce((a, b) => (b < a ? b : a)), null),
  mean: aggregate(mean, 0),
  median: aggregate(median, 0),
  bitand: bitwise((a, b) => a & b),
  bitor: bitwise((a, b) => a | b),
  bitxor: bitwise((a, b) => a ^ b),
  bitnand: bitwise((a, b) => a & ~b),
  bitnot: define([int64], (value) => ~value),
  bitshl: bitwise((a, b) => a << shiftCount(b)),
  bitshr: bitwise((a, b) => a >> shiftCount(b)),
  bitushr: bitwise((a, b) => BigInt.asUintN(64, a) >> shiftCount(b)),
};
