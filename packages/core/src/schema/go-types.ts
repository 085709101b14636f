// Argo's clients decode a list as a whole, so one value that their Go types cannot take hides every object in it.
import { isBigNumber, isRecord, own } from '../json.ts';
import { limits } from '../limits.ts';
import { formatPath, type Path, type Problem } from '../problems.ts';
import type { Schema } from './builder.ts';
import { decode, dereference, type Decoded } from './decode.ts';
import { describeValue, isInteger, isText } from './formats.ts';

const isNumber = (value: unknown): boolean => typeof value === 'number' || isBigNumber(value);

/** Each kind of Go type, with the words that complete "must be ...". All of them take null too. */
export const goTypes = {
  any: { expected: 'anything', takes: () => true },
  string: { expected: 'a string', takes: (value) => typeof value === 'string' },
  boolean: { expected: 'true or false', takes: (value) => typeof value === 'boolean' },
  int32: { expected: 'a whole number of at most 32 bits', takes: (value) => isInteger('int32', value) },
  int64: { expected: 'a whole number', takes: (value) => isInteger('int64', value) },
  uint64: { expected: 'a whole number that is not negative', takes: (value) => isInteger('uint64', value) },
  'int-or-string': {
    expected: 'a string, or a whole number of at most 32 bits',
    takes: (value) => typeof value === 'string' || isInteger('int32', value),
  },
  quantity: {
    expected: 'a quantity such as 500m, 2G or 2Gi',
    takes: (value) => isNumber(value) || isText('quantity', value),
  },
  time: { expected: 'a time such as 2026-01-31T12:00:00Z', takes: (value) => isText('time', value) },
  bytes: { expected: 'base64 text', takes: (value) => isText('bytes', value) },
  'one-key': {
    expected: "a map with exactly one key, the plugin's name",
    takes: (value) => isRecord(value) && Object.keys(value).length === 1,
  },
  list: { expected: 'a list', takes: Array.isArray },
  map: { expected: 'a map', takes: isRecord },
} satisfies Record<string, { expected: string; takes(value: unknown): boolean }>;

export type GoType = keyof typeof goTypes;

/** `schema` must not be a reference. */
export function goTypeOf(schema: Schema): GoType {
  const { type, format } = schema;
  if (schema['x-kubernetes-int-or-string']) return 'int-or-string';
  // Argo's AnyString and Amount refuse nothing.
  if (!type || type === 'number' || format === 'any-string') return 'any';
  if (format && format !== 'known-keys') return format;
  return ({ string: 'string', boolean: 'boolean', integer: 'int64', array: 'list', object: 'map' } as const)[type];
}

export interface Undecodable extends Problem {
  value: unknown;
  /** Whether the value means the same in quotes, and can then be decoded. */
  needsQuotes: boolean;
}

/** Every value that Argo's clients cannot decode. They pass over missing fields, and unknown ones except in a step. */
export function undecodable(schema: Schema, input: unknown, root: Path = []): Undecodable[] {
  const found: Undecodable[] = [];
  const path = [...root];

  function visit(reference: Schema, value: unknown): void {
    if (value == null || path.length > limits.documentDepth) return;
    const { items, properties, additionalProperties, format } = dereference(reference);
    const type = goTypeOf(dereference(reference));
    if (!goTypes[type].takes(value)) found.push(mismatch(type, value, [...path]));
    else if (items) (value as unknown[]).forEach((item, index) => visitAt(index, items, item));
    else if (type === 'map') {
      for (const [key, child] of Object.entries(value)) {
        const field = own(properties, key) ?? additionalProperties;
        if (field) visitAt(key, field, child);
        else if (format === 'known-keys') {
          const message = `unknown field "${key}".`;
          found.push({ kind: 'error', path: [...path, key], message, value: child, needsQuotes: false });
        }
      }
    }
  }

  function visitAt(key: string | number, field: Schema, value: unknown): void {
    path.push(key);
    visit(field, value);
    path.pop();
  }

  visit(schema, input);
  return found;
}

function mismatch(type: GoType, value: unknown, path: Path): Undecodable {
  const needsQuotes =
    (type === 'string' && typeof value === 'boolean') ||
    ((type === 'string' || type === 'int-or-string') && isNumber(value));
  const hasTag = type === 'quantity' && typeof value === 'string' && value.includes('{{');
  const remedy = needsQuotes ? '. Put it in quotes.' : hasTag ? '. To use a tag, set it in podSpecPatch.' : '';
  const given = type === 'one-key' ? '' : `, but is ${describeValue(value)}`;
  return { kind: 'error', path, message: `must be ${goTypes[type].expected}${given}${remedy}`, value, needsQuotes };
}

/** `undecodable`, as problems to report. */
export function goProblems(schema: Schema, input: unknown, root: Path = []): Problem[] {
  return undecodable(schema, input, root)
    .slice(0, limits.reportedProblems)
    .map(({ kind, path, message }) => ({ kind, path, message }));
}

/** `decode` for an object as its author wrote it, which kubectl would store as it is. */
export function decodeSubmitted<T>(schema: Schema<T>, input: unknown): Decoded<T> {
  const { value, problems, warnings } = decode(schema, input);
  const named = new Set(problems.map(({ path }) => formatPath(path)));
  const more = goProblems(schema, input).filter(({ path }) => !named.has(formatPath(path)));
  return { value, warnings, problems: [...problems, ...more].slice(0, limits.reportedProblems) };
}
