import { descend, spend } from '../budget.ts';
import { type Datum, equal, isNumeric, sortedEntries, sortedTexts, typeName } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { characters, keyOf } from '../lang/access.ts';
import { define, dict, int, type Library, list, optional, rest, text } from './define.ts';
import { sortBy } from './predicates.ts';

export function flatten(items: Datum[], depth = 0): Datum[] {
  const flat = items.flatMap((item) => (Array.isArray(item) ? flatten(item, descend(depth)) : [item]));
  spend(2 * (items.length + flat.length));
  return flat;
}

export function concat(lists: Datum[][]): Datum[] {
  return lists.flat();
}

export function unique(items: Datum[]): Datum[] {
  spend(items.length * 4);
  const scalars = new Set<Datum>();
  const others: Datum[] = [];
  return items.filter((item) => {
    if (typeof item === 'object' && item !== null) {
      return !others.some((other) => equal(other, item)) && others.push(item) > 0;
    }
    const key = typeof item === 'number' && Number.isInteger(item) ? BigInt(item) : item;
    return !scalars.has(key) && Boolean(scalars.add(key));
  });
}

function length(value: Datum): bigint {
  if (typeof value === 'string') return BigInt(characters(value).length);
  if (Array.isArray(value)) return BigInt(value.length);
  if (value instanceof Map) return BigInt(value.size);
  throw new Fault(`${typeName(value)} has no length`);
}

/** Like `collection[key]`, but nil where that would fail. */
function get(collection: Datum, key: Datum): Datum {
  if (collection instanceof Map) return collection.get(keyOf(key)) ?? null;
  const items = typeof collection === 'string' ? characters(collection) : collection;
  return Array.isArray(items) && isNumeric(key) ? (items.at(Number(key)) ?? null) : null;
}

function pairOf(value: Datum): [string, Datum] {
  const pair = list.convert(value);
  if (pair.length !== 2) throw new Fault(`a pair has 2 elements, not ${pair.length}`);
  return [keyOf(pair[0] ?? null), pair[1] ?? null];
}

function take(items: Datum[], count: number): Datum[] {
  if (count < 0) throw new Fault(`cannot take ${count} elements`);
  return items.slice(0, count);
}

/** `len`, `first`, `last` and `get` cost nothing for the size of a list, so that loops can use them. */
const unmetered = (count: number, call: (a: Datum, b: Datum) => Datum): Library[string] => ({
  min: count,
  max: count,
  call: ([a = null, b = null]) => call(a, b),
});

export const COLLECTIONS: Library = {
  len: unmetered(1, length),
  get: unmetered(2, get),
  first: unmetered(1, (items) => get(items, 0n)),
  last: unmetered(1, (items) => get(items, -1n)),
  take: define([list, int], take),
  reverse: define([list], (items) => items.toReversed()),
  uniq: define([list], unique),
  concat: define([rest(list, 1)], concat),
  flatten: define([list], flatten),
  sort: define([list, optional(text)], (items, order) => sortBy(items, items, order)),
  keys: define([dict], (entries) => sortedTexts(entries.keys())),
  values: define([dict], (entries) => sortedEntries(entries).map(([, value]) => value)),
  toPairs: define([dict], sortedEntries),
  fromPairs: define([list], (pairs) => new Map(pairs.map(pairOf))),
};
