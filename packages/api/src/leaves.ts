import { formatTime, goTypes, isBigNumber, isRecord, isText, parseJson } from '@tiphys/core';
import { enums } from './generated/tables.ts';

/** A type that JSON writes as one value: a scalar, or a message with a JSON form of its own. */
export interface Leaf {
  /** Completes "must be ...". */
  expected: string;
  schema: { type?: string; format?: string };
  /** What Go sends for a field that is not set. */
  zero?: unknown;
  /** The value in its usual JSON form, or undefined if it is not of this type. */
  accept(json: unknown): unknown;
  /** Whether Go can decode a value that `accept` takes, as it was written. By default it can. */
  isExact?(json: unknown): boolean;
  toProto?(json: never): unknown;
  fromProto?(message: never): unknown;
}

export function asText(json: unknown): string | undefined {
  if (isBigNumber(json)) return json.rawJSON;
  return typeof json === 'string' || typeof json === 'number' || typeof json === 'boolean' ? String(json) : undefined;
}

function integer(format: string, least: number, most: number): Leaf {
  return {
    expected: `a whole number from ${least} to ${most}`,
    schema: { type: 'integer', format },
    zero: 0,
    accept: (json) => (Number.isInteger(json) && Number(json) >= least && Number(json) <= most ? json : undefined),
  };
}

const int32 = integer('int32', -(2 ** 31), 2 ** 31 - 1);

function time(format: (epochMs: number) => string): Leaf {
  return {
    expected: 'a time such as "2026-01-31T12:00:00Z"',
    schema: { type: 'string', format: 'date-time' },
    accept: (json) => (isText('time', json) ? json : undefined),
    toProto(json: string) {
      const epochMs = Date.parse(json);
      const seconds = Math.floor(epochMs / 1000);
      return { seconds, nanos: (epochMs - seconds * 1000) * 1e6 };
    },
    fromProto: ({ seconds, nanos = 0 }: { seconds?: number; nanos?: number }) =>
      seconds === undefined ? undefined : format(seconds * 1000 + nanos / 1e6),
  };
}

const toBytes = (json: unknown): Uint8Array => Buffer.from(JSON.stringify(json));
const fromBytes = (bytes?: Uint8Array): unknown =>
  bytes?.length ? parseJson(Buffer.from(bytes).toString()) : undefined;
const anyJson: Leaf = { expected: 'JSON', schema: {}, accept: (json) => json };
const jsonObject: Leaf = {
  expected: 'a map',
  schema: { type: 'object' },
  accept: (json) => (isRecord(json) ? json : undefined),
};

function enumeration(names: readonly string[]): Leaf {
  return {
    expected: `one of ${names.join(', ')}`,
    schema: { type: 'integer' },
    zero: 0,
    accept(json) {
      const number = names.findIndex((name, index) => json === name || json === index);
      return number < 0 ? undefined : number;
    },
  };
}

const meta = 'k8s.io.apimachinery.pkg.apis.meta.v1';
export const timeType = `${meta}.Time`;

const table: Record<string, Leaf> = {
  string: { expected: 'a string', schema: { type: 'string' }, zero: '', accept: asText, isExact: goTypes.string.takes },
  bool: {
    expected: 'true or false',
    schema: { type: 'boolean' },
    zero: false,
    accept: (json) => (typeof json === 'boolean' ? json : undefined),
  },
  int32,
  int64: integer('int64', Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  uint64: integer('uint64', 0, Number.MAX_SAFE_INTEGER),
  bytes: {
    expected: 'base64 text',
    schema: { type: 'string', format: 'byte' },
    zero: '',
    accept: (json) => (isText('bytes', json) ? json : undefined),
    toProto: (json: string) => Buffer.from(json, 'base64'),
    fromProto: (bytes: Uint8Array) => Buffer.from(bytes).toString('base64'),
  },

  [timeType]: time(formatTime),
  [`${meta}.MicroTime`]: time((epochMs) => new Date(epochMs).toISOString().replace('Z', '000Z')),
  [`${meta}.FieldsV1`]: {
    ...jsonObject,
    toProto: (json: unknown) => ({ Raw: toBytes(json) }),
    fromProto: ({ Raw }: { Raw?: Uint8Array }) => fromBytes(Raw),
  },
  'k8s.io.apimachinery.pkg.api.resource.Quantity': {
    expected: goTypes.quantity.expected,
    schema: { type: 'string' },
    zero: '0',
    // Go trims a quantity in JSON, but not in protobuf.
    accept: (json) => (goTypes.quantity.takes(json) ? asText(json)?.trim() : undefined),
    toProto: (json: string) => ({ string: json }),
    fromProto: ({ string }: { string?: string }) => string,
  },
  'k8s.io.apimachinery.pkg.util.intstr.IntOrString': {
    expected: goTypes['int-or-string'].expected,
    schema: { format: 'int-or-string' },
    accept: (json) => int32.accept(json) ?? asText(json),
    isExact: goTypes['int-or-string'].takes,
    toProto: (json: number | string) =>
      typeof json === 'number' ? { type: 0, intVal: json } : { type: 1, strVal: json },
    fromProto: ({ type, intVal = 0, strVal = '' }: { type?: number; intVal?: number; strVal?: string }) =>
      type === 1 ? strVal : intVal,
  },

  'workflow.v1alpha1.Item': {
    ...anyJson,
    toProto: (json: unknown) => ({ value: toBytes(json) }),
    fromProto: ({ value }: { value?: Uint8Array }) => fromBytes(value),
  },
  'workflow.v1alpha1.JSONSchema': {
    ...jsonObject,
    toProto: (json: unknown) => ({ value: toBytes(json) }),
    fromProto: ({ value }: { value?: Uint8Array }) => fromBytes(value),
  },
  'workflow.v1alpha1.Plugin': {
    ...jsonObject,
    expected: goTypes['one-key'].expected,
    accept: (json) => (goTypes['one-key'].takes(json) ? json : undefined),
    toProto: (json: unknown) => ({ object: { value: toBytes(json) } }),
    fromProto: ({ object }: { object?: { value?: Uint8Array } }) => fromBytes(object?.value),
  },
  'workflow.v1alpha1.Amount': {
    expected: 'a number',
    schema: { type: 'number' },
    accept: (json) => (typeof json === 'number' ? json : undefined),
    toProto: (json: number) => ({ value: String(json) }),
    fromProto: ({ value }: { value?: string }) => Number(value),
  },
};

export const leaves: ReadonlyMap<string, Leaf> = new Map([
  ...Object.entries(table),
  ...Object.entries(enums).map(([name, values]) => [name, enumeration(values)] as const),
]);
