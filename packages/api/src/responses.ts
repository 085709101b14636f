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
  const message: Record<string, unknown> = { ...json };
  for (const key in message) {
    const field = layout.find(key);
    if (field) message[key] = writeField(field, message[key]);
  }
  for (const field of layout.always) {
    const leaf = leaves.get(field.type);
    message[jsonName(field)] ??= leaf ? leaf.zero : {};
  }
  return message;
}

function writeField({ type, shape }: Field, json: unknown): unknown {
  if (json == null) return undefined;
  if (shape === 'list') {
    if (!Array.isArray(json)) return undefined;
    return json.map((item) => writeValue(type, item)).filter((item) => item !== undefined);
  }
  if (shape === 'map') {
    if (!isRecord(json)) return undefined;
    const entries = Object.entries(json).map(([key, item]) => [key, writeValue(type, item)]);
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
