import type { JsonValue } from '../json.ts';

declare const described: unique symbol;

/** Where one of Argo's Go types takes less, or more, than its JSON type says. */
export type Format = 'int32' | 'uint64' | 'quantity' | 'time' | 'bytes' | 'any-string' | 'one-key' | 'known-keys';

/** The part of JSON Schema that CRDs accept, plus `$ref`. `T` is the TypeScript type of a value that fits. */
export interface Schema<T = unknown> {
  readonly type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: Schema;
  readonly items?: Schema;
  readonly $ref?: string;
  readonly format?: Format;
  /** A type of Kubernetes's, to which a later version may add fields. */
  readonly isOpen?: true;
  /** A field that Argo lacks, and that its clients therefore drop. */
  readonly isExtension?: true;
  readonly 'x-kubernetes-int-or-string'?: true;
  readonly [described]?: T;
}

export type Infer<S> = S extends Schema<infer T> ? T : never;
type Fields = Record<string, Schema>;
type Shape<Optional, Required> = { [K in keyof Optional]?: Infer<Optional[K]> } & {
  [K in keyof Required]: Infer<Required[K]>;
};

export const text: Schema<string> = { type: 'string' };
export const integer: Schema<number> = { type: 'integer' };
export const int32: Schema<number> = { type: 'integer', format: 'int32' };
export const uint64: Schema<number> = { type: 'integer', format: 'uint64' };
export const time: Schema<string> = { type: 'string', format: 'time' };
export const bytes: Schema<string> = { type: 'string', format: 'bytes' };
/** A string that may be written as a number or a boolean. */
export const anyText: Schema<string> = { type: 'string', format: 'any-string' };
export const decimal: Schema<number> = { type: 'number' };
export const flag: Schema<boolean> = { type: 'boolean' };
export const intOrText: Schema<number | string> = { 'x-kubernetes-int-or-string': true };
export const anyJson: Schema<JsonValue> = {};
export const marker: Schema<Record<string, never>> = { type: 'object', properties: {} };

export function list<T>(items: Schema<T>): Schema<T[]> {
  return { type: 'array', items };
}

export function map<T>(values: Schema<T>): Schema<Record<string, T>> {
  return { type: 'object', additionalProperties: values };
}

/** A string that only the controller writes, so its values need no check. */
export function word<T extends string>(): Schema<T> {
  return { type: 'string' };
}

export function extension<T>(schema: Schema<T>): Schema<T> {
  return { ...schema, isExtension: true };
}

export function ref<T>(name: string): Schema<T> {
  return { $ref: name };
}

export function struct<Optional extends Fields, Required extends Fields = Record<never, never>>(
  optional: Optional,
  required?: Required,
): Schema<Shape<Optional, Required>> {
  return {
    type: 'object',
    properties: { ...required, ...optional },
    ...(required && { required: Object.keys(required) }),
  };
}

/** One object with the fields of both, as Go's embedded structs appear in JSON. */
export function both<A, B>(first: Schema<A>, second: Schema<B>): Schema<A & B> {
  return {
    type: 'object',
    properties: { ...first.properties, ...second.properties },
    required: [...(first.required ?? []), ...(second.required ?? [])],
    ...(first.isOpen && { isOpen: true }),
  };
}
