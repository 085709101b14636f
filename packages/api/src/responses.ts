import { isRecord } from '@tiphys/core';
import type { Field } from './contract.ts';
import { leaves } from './leaves.ts';
import { bareField, jsonName, layoutOf } from './messages.ts';

/**
 * A response as typed clients expect it: with the fields that they require, and without any value of the wrong type.
 * One such value, stored by kubectl, would make a whole list unreadable.
 */
export function writeResponse(type: string, json: object): Record<string, unknown> {
  const layout = layoutOf(type);
  const given = json as Record<string, unknown>;
  // Nearly every value is right as it is, and copying a large workflow would cost more than checking it.
  let copy: Record<string, unknown> | undefined;
  for (const key in given) {
    const field = layout.find(key);
    const written = field ? writeField(field, given[key]) : given[key];
    if (written !== given[key]) (copy ??= { ...given })[key] = written;
  }
  for (const field of layout.always) {
    const name = jsonName(field);
    if ((copy ?? given)[name] != null) continue;
    const leaf = leaves.get(field.type);
    (copy ??= { ...given })[name] = leaf ? leaf.zero : {};
  }
  return copy ?? given;
}

function writeField({ type, shape }: Field, json: unknown): unknown {
  if (json == null) return undefined;
  if (shape === 'list') {
    if (!Array.isArray(json)) return undefined;
    const items = json.map((item) => writeValue(type, item));
    return items.every((item, index) => item === json[index]) ? json : items.filter((item) => item !== undefined);
  }
  if (shape === 'map') {
    if (!isRecord(json)) return undefined;
    const entries = Object.keys(json).map((key) => [key, writeValue(type, json[key])] as const);
    if (entries.every(([key, item]) => item === json[key])) return json;
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  }
  return writeValue(type, json);
}

function writeValue(type: string, json: unknown): unknown {
  const leaf = leaves.get(type);
  if (leaf) return leaf.accept(json);
  const bare = bareField(type);
  if (bare) return writeField(bare, json);
  return isRecord(json) ? writeResponse(type, json) : undefined;
}
