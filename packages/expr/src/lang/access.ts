import { spend, spendOnText } from '../budget.ts';
import { type Datum, isNumeric, typeName } from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { display } from '../go/display.ts';

/** Maps have string keys; other keys, such as those that `groupBy` makes, stand for their text. */
export function keyOf(key: Datum): string {
  spend(3);
  return display(key);
}

export function characters(text: string): string[] {
  spendOnText(text.length * 4);
  return Array.from(text);
}

export function member(target: Datum, key: Datum): Datum {
  if (target instanceof Map) return target.get(keyOf(key)) ?? null;
  if (!isNumeric(key) || !(Array.isArray(target) || typeof target === 'string')) {
    const hint = typeof target === 'string' ? '; if it holds JSON, read it with fromJSON() or jsonpath()' : '';
    throw new Fault(`cannot fetch ${keyOf(key)} from ${typeName(target)}${hint}`);
  }
  const items = typeof target === 'string' ? characters(target) : target;
  const item = items.at(Number(key));
  if (item === undefined) throw new Fault(`index out of range: ${key} (the length is ${items.length})`);
  return item;
}

export function slice(target: Datum, from: Datum | undefined, to: Datum | undefined): Datum {
  const [start, end] = [from, to].map((bound) => {
    if (bound === undefined) return undefined;
    if (!isNumeric(bound)) throw new Fault(`the bounds of a slice must be integers, not ${typeName(bound)}`);
    return Number(bound);
  });
  if (typeof target === 'string') return characters(target).slice(start, end).join('');
  if (!Array.isArray(target)) throw new Fault(`cannot slice ${typeName(target)}`);
  const part = target.slice(start, end);
  spend(part.length);
  return part;
}
