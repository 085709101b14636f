import { isRecord } from '@tiphys/core';
import { invalid } from './failures.ts';

type Fields = Record<string, unknown>;

/** A copy as it would come back from the wire: without `undefined`, and with nodes and tasks sorted by their IDs. */
export function copy<T>(value: T, isSorted = false): T {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => copy(item)) as T;
  const copied: Fields = {};
  const keys = Object.keys(value);
  for (const key of isSorted ? keys.sort() : keys) {
    const field = (value as Fields)[key];
    if (field !== undefined) copied[key] = copy(field, key === 'nodes' || key === 'tasks');
  }
  return copied as T;
}

/** Like `copy`, but shares the fields that are the stored object's own. A spec is large, and seldom changes. */
export function copyChanges<T extends object>(given: T, stored: T): T {
  const copied = { ...given };
  for (const key in given) if (given[key] !== stored[key]) copied[key] = copy(given[key]);
  return copied;
}

export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => isSameJson(item, b[at]));
  for (const key in a) if (!isSameJson((a as Fields)[key], (b as Fields)[key])) return false;
  for (const key in b) if (!(key in a) && (b as Fields)[key] !== undefined) return false;
  return true;
}

const deleteFromList = '$deleteFromPrimitiveList/';

/** RFC 7386, with the one directive of a strategic merge patch that Tiphys sends. */
export function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const merged: Fields = isRecord(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (key.startsWith(deleteFromList)) {
      const field = key.slice(deleteFromList.length);
      const kept = (merged[field] as unknown[] | undefined)?.filter((item) => !(value as unknown[]).includes(item));
      merged[field] = kept?.length ? kept : undefined;
    } else if (value !== undefined) {
      merged[key] = value === null ? undefined : mergePatch(merged[key], value);
    }
  }
  return merged;
}

/** RFC 6902's `test`, `add` and `remove`, on the fields of objects. */
export function jsonPatch(target: object, operations: readonly object[]): unknown {
  const patched = copy(target);
  for (const { op, path, value } of operations as { op: string; path: string; value?: unknown }[]) {
    const [, ...keys] = path.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const last = keys.pop() ?? '';
    const parent = keys.reduce<unknown>((outer, key) => (isRecord(outer) ? outer[key] : undefined), patched);
    if (isRecord(parent) && op === 'add') parent[last] = copy(value);
    else if (isRecord(parent) && op === 'remove' && last in parent) delete parent[last];
    else if (!isRecord(parent) || op !== 'test' || !isSameJson(parent[last], value))
      throw invalid(`cannot ${op} ${path}`);
  }
  return patched;
}
