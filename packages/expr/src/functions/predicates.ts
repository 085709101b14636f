import { spendOnSort } from '../budget.ts';
import { compare, type Datum } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { keyOf } from '../lang/access.ts';
import { applyBinary } from '../lang/operators.ts';
import { type Arity, bool } from './define.ts';

type Predicate = (item: Datum, index: number, accumulator?: Datum) => Datum;
type Test = (item: Datum, index: number) => boolean;

/** A built-in whose second argument is evaluated for each element of its first. */
export interface PredicateFunction extends Arity {
  run(items: Datum[], predicate: Predicate, extra: Datum | undefined): Datum;
}

function testing(run: (items: Datum[], test: Test) => Datum | undefined, min = 2): PredicateFunction {
  return {
    min,
    max: 2,
    run: (items, predicate) => run(items, (item, at) => bool.convert(predicate(item, at))) ?? null,
  };
}

function mapping(run: (results: Datum[], items: Datum[], extra?: Datum) => Datum, min = 2, max = 2): PredicateFunction {
  return {
    min,
    max,
    run: (items, predicate, extra) =>
      run(
        items.map((item, index) => predicate(item, index)),
        items,
        extra,
      ),
  };
}

export function sortBy(keys: Datum[], items: Datum[], order: Datum = 'asc'): Datum[] {
  if (order !== 'asc' && order !== 'desc') throw new Fault('the order must be "asc" or "desc"');
  const direction = order === 'asc' ? 1 : -1;
  spendOnSort(items.length);
  return items
    .map((item, index) => ({ item, key: keys[index] ?? null }))
    .sort((a, b) => direction * compare(a.key, b.key))
    .map(({ item }) => item);
}

function reduce(items: Datum[], predicate: Predicate, initial: Datum | undefined): Datum {
  const step = (accumulator: Datum, item: Datum, index: number): Datum => predicate(item, index, accumulator);
  if (initial !== undefined) return items.reduce(step, initial);
  if (items.length === 0) throw new Fault('reduce of an empty array needs an initial value');
  return items.reduce(step);
}

const position = (index: number): Datum => (index < 0 ? null : BigInt(index));

export const PREDICATE_FUNCTIONS: ReadonlyMap<string, PredicateFunction> = new Map(
  Object.entries({
    all: testing((items, test) => items.every(test)),
    any: testing((items, test) => items.some(test)),
    none: testing((items, test) => !items.some(test)),
    one: testing((items, test) => items.filter(test).length === 1),
    filter: testing((items, test) => items.filter(test)),
    count: testing((items, test) => BigInt(items.filter(test).length), 1),
    find: testing((items, test) => items.find(test)),
    findLast: testing((items, test) => items.findLast(test)),
    findIndex: testing((items, test) => position(items.findIndex(test))),
    findLastIndex: testing((items, test) => position(items.findLastIndex(test))),
    map: mapping((results) => results),
    sum: mapping((terms) => terms.reduce<Datum>((total, term) => applyBinary('+', total, term), 0n), 1),
    groupBy: mapping((keys, items) => Map.groupBy(items, (_, index) => keyOf(keys[index] ?? null))),
    sortBy: mapping(sortBy, 2, 3),
    reduce: { min: 2, max: 3, run: reduce },
  }),
);
