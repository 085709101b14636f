import { metered } from '../budget.ts';
import { isRawJson } from '../data/value.ts';
import type { Environment } from '../variables.ts';
import { substitute, type SubstituteOptions } from './substitute.ts';

const taggedObjects = new WeakMap<object, boolean>();

/** Whether any string or key in parsed data may hold a tag. The answer is remembered, so the data must not change. */
export function hasTags(value: unknown): boolean {
  if (typeof value === 'string') return value.includes('{{');
  if (typeof value !== 'object' || value === null || isRawJson(value)) return false;
  let tagged = taggedObjects.get(value);
  if (tagged === undefined) {
    tagged = Array.isArray(value)
      ? value.some(hasTags)
      : Object.entries(value).some(([key, item]) => hasTags(key) || hasTags(item));
    taggedObjects.set(value, tagged);
  }
  return tagged;
}

/** Substitutes in every string and key of parsed data. What does not change is shared with the input. */
export function substituteDeep<T>(value: T, env: Environment, options?: SubstituteOptions): T {
  function visit(node: unknown): unknown {
    if (typeof node === 'string') return substitute(node, env, options);
    if (!hasTags(node)) return node;
    if (Array.isArray(node)) {
      const items = node.map(visit);
      return items.every((item, index) => item === node[index]) ? node : items;
    }
    let changed = false;
    const entries = Object.entries(node as object).map(([key, item]) => {
      const entry = [substitute(key, env, options), visit(item)] as const;
      changed ||= entry[0] !== key || entry[1] !== item;
      return entry;
    });
    return changed ? Object.fromEntries(entries) : node;
  }
  return metered(env.budget, () => visit(value)) as T;
}
