import { descend, spendOnText } from '../budget.ts';
import { located } from '../errors.ts';
import { Time } from '../go/time.ts';
import { type Datum, Opaque, sortedEntries } from './datum.ts';
import { readJson, writeJson } from './json.ts';

/**
 * A value as callers hold it. A whole `number` counts as an int. An integer above 2^53 may come in as a `bigint`
 * or from `JSON.rawJSON`, and goes out as a `bigint`. A `Date` comes in as a time; times go out as RFC 3339 text.
 */
export type Value = null | boolean | string | number | bigint | Date | readonly Value[] | ValueMap;
export interface ValueMap {
  readonly [key: string]: Value | undefined;
}

export function isRawJson(value: unknown): value is { rawJSON: string } {
  return (JSON as JSON & { isRawJSON(value: unknown): boolean }).isRawJSON(value);
}

export function importValue(value: unknown, depth = 0): Datum {
  if (typeof value === 'string' || typeof value === 'boolean' || typeof value === 'bigint') return value;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  if (typeof value !== 'object' || value === null) return null;
  if (value instanceof Date) return Time.fromMilliseconds(value.getTime());
  if (isRawJson(value)) return readJson(value.rawJSON);
  if (Array.isArray(value)) return value.map((item) => importValue(item, descend(depth)));
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return new Map(entries.map(([key, item]) => [key, importValue(item, descend(depth))]));
}

export function exportValue(datum: Datum, depth = 0): Value {
  if (datum instanceof Opaque) return exportValue(datum.toScalar());
  if (typeof datum === 'string') spendOnText(datum.length);
  if (typeof datum === 'bigint') return Number.isSafeInteger(Number(datum)) ? Number(datum) : datum;
  if (Array.isArray(datum)) return datum.map((item) => exportValue(item, descend(depth)));
  if (datum instanceof Map) {
    return Object.fromEntries(sortedEntries(datum).map(([key, item]) => [key, exportValue(item, descend(depth))]));
  }
  return datum;
}

/** What a tag puts in the text: a string as it is, anything else as compact JSON in Go's style. */
export function toText(value: Value): string {
  if (typeof value === 'string') return value;
  if (isRawJson(value)) return value.rawJSON;
  try {
    return datumToText(importValue(value));
  } catch (error) {
    throw located(error, '', 0);
  }
}

export function datumToText(datum: Datum): string {
  const plain = datum instanceof Opaque ? datum.toScalar() : datum;
  const text = typeof plain === 'string' ? plain : writeJson(plain);
  spendOnText(text.length);
  return text;
}
