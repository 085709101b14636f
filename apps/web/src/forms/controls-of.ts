// The control that suits a parameter's schema. The server checks the value, so this only helps to get it right.
import { isRecord } from '@tiphys/core';
import type { FormParameter } from './parameters.ts';

export interface Control {
  choices?: string[];
  /** The attributes of an `input`. Without them or choices it is a text area. */
  input?: { type: 'number' | 'date' | 'email'; min?: number; max?: number; step?: number | 'any' };
  /** The description, and the rules in words. */
  hint?: string;
}

const nouns: Record<string, string> = {
  integer: 'A whole number',
  number: 'A number',
  array: 'A JSON list',
  object: 'A JSON object',
};
const rules = {
  minimum: 'at least %',
  exclusiveMinimum: 'above %',
  maximum: 'at most %',
  exclusiveMaximum: 'below %',
  multipleOf: 'a multiple of %',
  minLength: 'of % characters or more',
  maxLength: 'of % characters or fewer',
  format: 'in the format %',
  pattern: 'matching %',
  minItems: 'of % items or more',
  maxItems: 'of % items or fewer',
  required: 'with %',
};

const asText = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

export function controlOf({ schema, enum: listed, description }: FormParameter): Control {
  if (!isRecord(schema)) return { choices: listed, hint: description };
  const { type, format, minimum, maximum } = schema;
  const asked = Object.entries(rules).flatMap(([keyword, words]) =>
    schema[keyword] === undefined ? [] : words.replace('%', () => [schema[keyword]].flat().map(asText).join(', ')),
  );
  const noun = nouns[asText(type ?? '')] ?? (asked.length > 0 ? 'Text' : '');
  const about = description ?? (typeof schema.description === 'string' ? schema.description : undefined);
  const hint = [about, noun && `${[noun, ...asked].join(', ')}.`].filter(Boolean).join(' ') || undefined;

  const allowed = Array.isArray(schema.enum) ? schema.enum : type === 'boolean' ? [true, false] : undefined;
  if (listed ?? allowed) return { choices: listed ?? allowed?.map(asText), hint };
  if (type === 'integer' || type === 'number') {
    const bound = (limit: unknown, round: (value: number) => number): number | undefined =>
      typeof limit !== 'number' ? undefined : type === 'integer' ? round(limit) : limit;
    const range = { min: bound(minimum, Math.ceil), max: bound(maximum, Math.floor) };
    return { input: { type: 'number', step: type === 'integer' ? 1 : 'any', ...range }, hint };
  }
  const inputType = type === 'string' && (format === 'date' || format === 'email') ? format : undefined;
  return { input: inputType && { type: inputType }, hint };
}

/** An `input` shows nothing for a value that it cannot read, such as a tag. */
export function canShow({ input }: Control, value: string): boolean {
  if (!input) return false;
  const pattern =
    input.type === 'number' ? /^-?[\d.]+(e[-+]?\d+)?$/i : input.type === 'date' ? /^\d{4}-\d\d-\d\d$/ : /^[^\s{]*$/;
  return value === '' || pattern.test(value);
}
