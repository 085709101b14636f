import { isRecord, own } from '@tiphys/core';

export type Side = 'mine' | 'theirs';

/** A place that both sides have changed, each in another way. A side that has removed it is undefined. */
export interface Conflict extends Record<Side, unknown> {
  /** Such as `spec.templates[main].container.image`. */
  place: string;
}

export interface Merged<T> {
  value: T;
  /** Those that no choice has settled. `value` has my side of them. */
  conflicts: Conflict[];
}

/** Puts together two edits of one object. The items of a list are matched by name, where all have one. */
export function merge<T>(base: T, mine: T, theirs: T, choices: ReadonlyMap<string, Side> = new Map()): Merged<T> {
  const conflicts: Conflict[] = [];

  function at(place: string, was: unknown, my: unknown, their: unknown): unknown {
    if (isSame(my, was) || isSame(my, their)) return their;
    if (isSame(their, was)) return my;
    if (isRecord(my) && isRecord(their)) {
      const old = isRecord(was) ? was : {};
      const merged = [...new Set([...Object.keys(my), ...Object.keys(their)])].map(
        (key) => [key, at(place ? `${place}.${key}` : key, own(old, key), own(my, key), own(their, key))] as const,
      );
      return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
    }
    const [oldItems, myItems, theirItems] = [was ?? [], my, their].map(byName);
    const names = oldItems && myItems && theirItems && mergedOrder(oldItems, myItems, theirItems);
    if (names) {
      const items = names.map((name) =>
        at(`${place}[${name}]`, oldItems.get(name), myItems.get(name), theirItems.get(name)),
      );
      return items.filter((item) => item !== undefined);
    }
    if (!choices.has(place)) conflicts.push({ place, mine: my, theirs: their });
    return choices.get(place) === 'theirs' ? their : my;
  }

  return { value: at('', base, mine, theirs) as T, conflicts };
}

type Items = ReadonlyMap<string, unknown>;

function byName(list: unknown): Items | undefined {
  if (!Array.isArray(list)) return undefined;
  const items = new Map(
    list.flatMap((item) => (isRecord(item) && typeof item.name === 'string' ? [[item.name, item]] : [])),
  );
  return items.size === list.length ? items : undefined;
}

/** Undefined if one side's order would be lost. */
function mergedOrder(was: Items, mine: Items, theirs: Items): string[] | undefined {
  const common = (a: Items, b: Items): string[] => [...a.keys()].filter((name) => b.has(name));
  const keepsOrder = (side: Items): boolean => isSame(common(side, was), common(was, side));
  const [first, second] = keepsOrder(theirs) ? [mine, theirs] : [theirs, mine];
  if (!keepsOrder(second)) return undefined;
  // An item that only one side has goes after the item that it follows there.
  const names = [...first.keys()];
  let previous = -1;
  for (const name of second.keys()) {
    if (!first.has(name)) names.splice(previous + 1, 0, name);
    previous = names.indexOf(name);
  }
  return names;
}

/** Whether two JSON values are equal, whatever the order of their keys. */
export function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isRecord(a) || !isRecord(b)) return JSON.stringify(a) === JSON.stringify(b);
  return [...Object.keys(a), ...Object.keys(b).filter((key) => !Object.hasOwn(a, key))].every((key) =>
    isSame(own(a, key), own(b, key)),
  );
}
