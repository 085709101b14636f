import { formatPath, isRecord, limits, type Path } from '@tiphys/core';
import type { Field } from './contract.ts';
import { asText, leaves } from './leaves.ts';
import { bareField, jsonName, layoutOf } from './messages.ts';

export class MessageError extends Error {
  override readonly name = 'MessageError';
  constructor(path: Path, problem: string, options?: ErrorOptions) {
    super(`${path.length > 0 ? `${formatPath(path)}:` : 'the request'} ${problem}`, options);
  }
}

/**
 * Checks the types in a request, and drops the nulls and zeros that stand for "not set". So one workflow comes out the
 * same whichever client sent it and over whichever transport. Unknown keys stay, for validation to name.
 */
export function readRequest(type: string, json: unknown): Record<string, unknown> {
  if (isDeeperThan(json, limits.documentDepth)) {
    throw new MessageError([], `is nested deeper than ${limits.documentDepth} levels`);
  }
  return readMessage(type, json, []);
}

export function isDeeperThan(json: unknown, levels: number): boolean {
  if (typeof json !== 'object' || json === null) return false;
  return levels <= 0 || Object.values(json).some((value) => isDeeperThan(value, levels - 1));
}

function readMessage(type: string, json: unknown, path: Path): Record<string, unknown> {
  if (!isRecord(json)) throw new MessageError(path, 'must be a map');
  const layout = layoutOf(type);
  const entries: [string, unknown][] = [];
  for (const [key, given] of Object.entries(json)) {
    if (given == null) continue;
    const field = layout.find(key);
    const value = field ? readField(field, takesAnyString(type, field) ? quoted(given) : given, [...path, key]) : given;
    if (!field || !isUnset(field, value)) entries.push([field ? jsonName(field) : key, value]);
  }
  return Object.fromEntries(entries);
}

/** Whether Argo's type for the field is AnyString, which protobuf calls a string. */
function takesAnyString(type: string, { name }: Field): boolean {
  if (type === 'workflow.v1alpha1.ValueFrom') return name === 'default';
  return type === 'workflow.v1alpha1.Parameter' && ['value', 'default', 'enum', 'description'].includes(name);
}

function quoted(json: unknown): unknown {
  return Array.isArray(json) ? json.map(quoted) : (asText(json) ?? json);
}

function readField({ type, shape }: Field, json: unknown, path: Path): unknown {
  if (shape === 'list') {
    if (!Array.isArray(json)) throw new MessageError(path, 'must be a list');
    return json.map((item, index) => readValue(type, item, [...path, index]));
  }
  if (shape === 'map') {
    if (!isRecord(json)) throw new MessageError(path, 'must be a map');
    return Object.fromEntries(Object.entries(json).map(([key, item]) => [key, readValue(type, item, [...path, key])]));
  }
  return readValue(type, json, path);
}

function readValue(type: string, json: unknown, path: Path): unknown {
  const leaf = leaves.get(type);
  if (!leaf) {
    const bare = bareField(type);
    return bare ? readField(bare, json ?? [], path) : readMessage(type, json, path);
  }
  const value = leaf.accept(json ?? leaf.zero ?? null);
  if (value === undefined) throw new MessageError(path, `must be ${leaf.expected}`);
  if (json != null && leaf.isExact?.(json) === false) {
    throw new MessageError(path, `must be ${leaf.expected}. Put it in quotes.`);
  }
  return value;
}

function isUnset({ type, shape, zero }: Field, value: unknown): boolean {
  if (zero === 'keep') return false;
  const leaf = shape ? undefined : leaves.get(type);
  return leaf ? value === leaf.zero : Object.keys(value as object).length === 0;
}
