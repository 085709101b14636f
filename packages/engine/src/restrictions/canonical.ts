import { isRecord } from '@tiphys/core';

/** Says whether a field is left out. `isEmpty` is true of `""`, `0`, `false`, `[]` and `{}`. */
type Omission = (field: string, isEmpty: boolean) => boolean;

const emptyTexts: ReadonlySet<string> = new Set(['""', '0', 'false', '[]', '{}']);

function canonical(value: unknown, omits: Omission): string {
  if (typeof value === 'string') return JSON.stringify(value.toWellFormed());
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, omits)).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(value ?? null);
  let fields = '';
  for (const field of Object.keys(value).sort()) {
    const text = canonical(value[field], omits);
    if (text !== 'null' && !omits(field, emptyTexts.has(text))) fields += `${JSON.stringify(field)}:${text},`;
  }
  return `{${fields}}`;
}

/** Equal for two values that differ only as the API server may make them: in the order of fields, and in nulls. */
export function exactText(value: unknown): string {
  return canonical(value, () => false);
}

/** The fields of a node that mean something when they are empty. Argo's Go types keep those, and no others for certain. */
const meaningfulWhenEmpty: ReadonlySet<string> = new Set([
  'value',
  'default',
  'result',
  'supplied',
  'mode',
  'raw',
  'none',
  'zip',
  'tar',
  'compressionLevel',
]);

/** A stock client drops these. The engine takes them from the templates that it has stored, and never from a node. */
const extensions: ReadonlySet<string> = new Set(['schema', 'secretKeyRef', 'failureStrategy']);

/** Equal for a node and the same node after a stock client has decoded and encoded it. */
export function nodeText(value: unknown): string {
  return canonical(value, (field, isEmpty) => extensions.has(field) || (isEmpty && !meaningfulWhenEmpty.has(field)));
}

/** Go writes a quantity anew, `0.5` as `500m`. */
const quantities: ReadonlySet<string> = new Set(['limits', 'requests', 'sizeLimit', 'divisor']);

/** Whether two values look alike after a stock client's round trip. It overlooks too much to decide what is believed. */
export function looksAlike(a: unknown, b: unknown): boolean {
  const omits: Omission = (field, isEmpty) => isEmpty || quantities.has(field) || extensions.has(field);
  return canonical({ value: a }, omits) === canonical({ value: b }, omits);
}
