import { formatTime } from '@tiphys/core';
import type { Field } from './contract.ts';
import { leaves, timeType } from './leaves.ts';
import { jsonName, layoutOf } from './messages.ts';

export interface QueryKey {
  /** Such as `listOptions.labelSelector`. */
  key: string;
  field: Field;
}

/** The keys by which a query string can fill a request. */
export function queryKeys(type: string): QueryKey[] {
  return layoutOf(type).fields.flatMap((field) => {
    const key = jsonName(field);
    if (leaves.has(field.type)) return { key, field };
    return queryKeys(field.type).map((inner) => ({ ...inner, key: `${key}.${inner.key}` }));
  });
}

/** A query string as the JSON of a request. Other keys are ignored, and `readRequest` refuses a bad value. */
export function readQuery(keys: readonly QueryKey[], query: URLSearchParams): Record<string, unknown> {
  const request: Record<string, unknown> = {};
  for (const { key, field } of keys) {
    const values = textsOf(key, field, query).map((text) => valueOf(field, text));
    if (values.length === 0) continue;
    let parent = request;
    for (const name of key.split('.').slice(0, -1)) parent = (parent[name] ??= {}) as Record<string, unknown>;
    parent[jsonName(field)] = field.shape === 'list' ? values : values.at(-1);
  }
  return request;
}

function textsOf(key: string, field: Field, query: URLSearchParams): string[] {
  // Clients generated from Argo's OpenAPI document give a time as a message.
  const seconds = field.type === timeType ? query.get(`${key}.seconds`) : null;
  if (seconds) return [/^\d{1,11}$/.test(seconds) ? formatTime(Number(seconds) * 1000) : 'invalid'];
  return query.getAll(key).filter((text) => text !== '');
}

function valueOf(field: Field, text: string): unknown {
  const type = leaves.get(field.type)?.schema.type;
  if (type === 'boolean' && /^(true|false|1|0)$/i.test(text)) return /^(true|1)$/i.test(text);
  return type === 'integer' && !Number.isNaN(Number(text)) ? Number(text) : text;
}
