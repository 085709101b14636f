import { descend, spend, spendOnSort, spendOnText } from '../budget.ts';
import { Fault } from '../errors.ts';

/** A value inside the interpreter. As in Go, an int (`bigint`, 64 bits) is not a float (`number`). */
export type Datum = null | boolean | string | bigint | number | Datum[] | Dict | Opaque;
export type Dict = Map<string, Datum>;

/** A Go value that has methods: a time, a duration, a version. */
export abstract class Opaque {
  abstract readonly typeName: string;
  /** What `string()` gives. */
  abstract toString(): string;
  /** What stands for it in JSON. */
  abstract toScalar(): string | bigint;
  /** A number that orders it among values of its own type, if they have an order. */
  get rank(): bigint | undefined {
    return undefined;
  }
}

export function isNumeric(value: Datum): value is bigint | number {
  return typeof value === 'bigint' || typeof value === 'number';
}

export function wrapInt(value: bigint): bigint {
  return BigInt.asIntN(64, value);
}

export function truncateToInt(value: number): bigint {
  if (!Number.isFinite(value)) throw new Fault(`${value} is not an integer`);
  return wrapInt(BigInt(Math.trunc(value)));
}

export function typeName(value: Datum): string {
  if (value === null) return 'nil';
  if (value instanceof Opaque) return value.typeName;
  if (value instanceof Map) return 'map';
  if (Array.isArray(value)) return 'array';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  return typeof value === 'bigint' ? 'int' : 'float';
}

export function sortedTexts(texts: Iterable<string>): string[] {
  const all = [...texts];
  spendOnSort(all.length);
  return all.sort(compare);
}

export function sortedEntries(dict: Dict): [string, Datum][] {
  spendOnSort(dict.size);
  return [...dict].sort(([a], [b]) => compare(a, b));
}

export function equal(a: Datum, b: Datum, depth = 0): boolean {
  const deeper = descend(depth);
  if (isNumeric(a) && isNumeric(b)) return order(a, b) === 0;
  if (typeof a === 'string' && typeof b === 'string' && a.length === b.length) spendOnText(a.length);
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index] ?? null, deeper));
  }
  if (a instanceof Map && b instanceof Map) {
    if (a.size === b.size) spend(a.size * 4);
    return (
      a.size === b.size && a.entries().every(([key, item]) => b.has(key) && equal(item, b.get(key) ?? null, deeper))
    );
  }
  if (a instanceof Opaque && b instanceof Opaque) {
    return a.typeName === b.typeName && (a.rank ?? a.toString()) === (b.rank ?? b.toString());
  }
  return a === b;
}

/** Negative, zero or positive; NaN if either is. */
export function compare(a: Datum, b: Datum): number {
  if (isNumeric(a) && isNumeric(b)) return order(a, b);
  if (typeof a === 'string' && typeof b === 'string') {
    spendOnText(Math.min(a.length, b.length));
    return order(a, b);
  }
  if (a instanceof Opaque && b instanceof Opaque && a.typeName === b.typeName) {
    if (a.rank !== undefined && b.rank !== undefined) return order(a.rank, b.rank);
  }
  throw new Fault(`cannot compare ${typeName(a)} with ${typeName(b)}${conversionHint(a, b)}`);
}

/** Nearly every variable is a string, which is the usual cause of a mismatch of types. */
export function conversionHint(a: Datum, b: Datum): string {
  const mixed = (typeof a === 'string' && isNumeric(b)) || (isNumeric(a) && typeof b === 'string');
  return mixed ? '; convert one side with asInt(), asFloat() or string()' : '';
}

function order<T extends string | number | bigint>(a: T, b: T): number {
  if (a < b) return -1;
  if (a > b) return 1;
  return a >= b ? 0 : NaN;
}
