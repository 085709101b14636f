import { isRecord, limits } from '@tiphys/core';
import type { Field } from './contract.ts';
import { leaves } from './leaves.ts';
import { bareField, jsonName, layoutOf } from './messages.ts';
import { isDeeperThan } from './requests.ts';

/**
 * A response as typed clients expect it: with the fields that they require, and without any value that they cannot
 * decode or that is nested too deep to write. One such value in a stored object would make a whole list unreadable.
 */
export function writeResponse(type: string, json: object): Record<string, unknown> {
  // A response wraps its objects in a few levels more.
  return writeMessage(type, json, limits.documentDepth + 4);
}

function writeMessage(type: string, json: object, levelsLeft: number): Record<string, unknown> {
  const layout = layoutOf(type);
  const given = json as Record<string, unknown>;
  // Go passes over unknown keys, except in a step.
  const isClosed = type === 'workflow.v1alpha1.WorkflowStep';
  // Nearly every value is right as it is, and copying a large workflow would cost more than checking it.
  let copy: Record<string, unknown> | undefined;
  for (const key in given) {
    const field = layout.find(key);
    const written = field ? writeField(field, given[key], levelsLeft - 1) : unlessDeep(given[key], levelsLeft);
    if (isClosed && (!field || jsonName(field) !== key)) delete (copy ??= { ...given })[key];
    else if (written !== given[key]) (copy ??= { ...given })[key] = written;
  }
  for (const field of layout.always) {
    const name = jsonName(field);
    if ((copy ?? given)[name] != null) continue;
    const leaf = leaves.get(field.type);
    (copy ??= { ...given })[name] = leaf ? leaf.zero : {};
  }
  return copy ?? given;
}

function writeField({ type, shape }: Field, json: unknown, levelsLeft: number): unknown {
  if (json == null) return undefined;
  if (shape === 'list') {
    if (!Array.isArray(json)) return undefined;
    const items = json.map((item) => writeValue(type, item, levelsLeft - 1));
    return items.every((item, index) => item === json[index]) ? json : items.filter((item) => item !== undefined);
  }
  if (shape === 'map') {
    if (!isRecord(json)) return undefined;
    const entries = Object.keys(json).map((key) => [key, writeValue(type, json[key], levelsLeft - 1)] as const);
    if (entries.every(([key, item]) => item === json[key])) return json;
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  }
  return writeValue(type, json, levelsLeft);
}

function writeValue(type: string, json: unknown, levelsLeft: number): unknown {
  const leaf = leaves.get(type);
  if (leaf) return unlessDeep(leaf.accept(json), levelsLeft);
  const bare = bareField(type);
  if (bare) return writeField(bare, json, levelsLeft);
  return isRecord(json) && levelsLeft > 0 ? writeMessage(type, json, levelsLeft) : undefined;
}

function unlessDeep(json: unknown, levelsLeft: number): unknown {
  return isDeeperThan(json, levelsLeft) ? undefined : json;
}
