import { descend, spend } from '../budget.ts';
import { type Datum, type Dict, equal, sortedEntries, sortedTexts } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { concat, unique } from '../functions/collections.ts';
import {
  anything,
  type Builtin,
  define,
  dict,
  int,
  type Library,
  list,
  optional,
  rest,
  text,
} from '../functions/define.ts';
import { keyOf } from '../lang/access.ts';
import { isEmpty, looseInt } from './casts.ts';

function chunk(size: number, items: Datum[]): Datum[][] {
  if (size < 1) throw new Fault('a chunk must hold at least one element');
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

function slice(items: Datum[], start = 0n, end = BigInt(items.length)): Datum {
  if (items.length === 0) return null;
  if (start < 0n || start > end || end > items.length) throw new Fault(`slice bounds out of range: ${start} to ${end}`);
  return items.slice(Number(start), Number(end));
}

function dictOf(keysAndValues: Datum[]): Dict {
  return new Map(chunk(2, keysAndValues).map(([key = null, value = '']) => [keyOf(key), value]));
}

function merge(target: Dict, source: Dict, overwrite: boolean, depth = 0): Dict {
  spend(target.size + source.size);
  const merged = new Map(target);
  for (const [key, value] of source) {
    const old = merged.get(key) ?? null;
    if (old instanceof Map && value instanceof Map) merged.set(key, merge(old, value, overwrite, descend(depth)));
    else if (overwrite || (isEmpty(old) && value !== null)) merged.set(key, value);
  }
  return merged;
}

function merging(overwrite: boolean): Builtin {
  return define([rest(dict, 1)], (dicts) => dicts.reduce((target, source) => merge(target, source, overwrite)));
}

function dig(args: Datum[]): Datum {
  const [fallback = null, root = null] = args.slice(-2);
  let current = root;
  for (const key of args.slice(0, -2)) {
    const next = dict.convert(current).get(text.convert(key));
    if (next === undefined) return fallback;
    current = next;
  }
  return current;
}

function select(entries: Dict, keys: string[], wanted: boolean): Dict {
  const named = new Set(keys);
  return new Map(entries.entries().filter(([key]) => named.has(key) === wanted));
}

const has = (items: Datum[], wanted: Datum): boolean => items.some((item) => equal(item, wanted));
const listOf = define([rest(anything)], (items) => items);
const append = define([list, anything], (items, item) => [...items, item]);

/** No function changes its argument: `set`, `unset` and `merge` give a new map. */
export const COLLECTIONS: Library = {
  list: listOf,
  tuple: listOf,
  append,
  push: append,
  prepend: define([list, anything], (items, item) => [item, ...items]),
  first: define([list], (items) => items.at(0) ?? null),
  last: define([list], (items) => items.at(-1) ?? null),
  rest: define([list], (items) => (items.length > 0 ? items.slice(1) : null)),
  initial: define([list], (items) => (items.length > 0 ? items.slice(0, -1) : null)),
  reverse: define([list], (items) => items.toReversed()),
  uniq: define([list], unique),
  without: define([list, rest(anything)], (items, unwanted) => items.filter((item) => !has(unwanted, item))),
  has: define([anything, anything], (item, items) => items !== null && has(list.convert(items), item)),
  compact: define([list], (items) => items.filter((item) => !isEmpty(item))),
  slice: define([list, optional(looseInt), optional(looseInt)], slice),
  concat: define([rest(list)], concat),
  chunk: define([int, list], chunk),

  dict: define([rest(anything)], dictOf),
  get: define([dict, text], (entries, key) => (entries.has(key) ? (entries.get(key) ?? null) : '')),
  set: define([dict, text, anything], (entries, key, value) => new Map(entries).set(key, value)),
  unset: define([dict, text], (entries, key) => select(entries, [key], false)),
  hasKey: define([dict, text], (entries, key) => entries.has(key)),
  pluck: define([text, rest(dict)], (key, dicts) =>
    dicts.map((entries) => entries.get(key)).filter((value) => value !== undefined),
  ),
  keys: define([rest(dict)], (dicts) => dicts.flatMap((entries) => sortedTexts(entries.keys()))),
  values: define([dict], (entries) => sortedEntries(entries).map(([, value]) => value)),
  pick: define([dict, rest(text)], (entries, keys) => select(entries, keys, true)),
  omit: define([dict, rest(text)], (entries, keys) => select(entries, keys, false)),
  merge: merging(false),
  mergeOverwrite: merging(true),
  dig: define([rest(anything, 3)], dig),
  deepCopy: define([anything], (value) => value),
};
