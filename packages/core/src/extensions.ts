import { isRecord, own } from './json.ts';
import type { Path } from './problems.ts';
import type { Schema } from './schema/builder.ts';
import { dereference } from './schema/decode.ts';

/** One use of a field that Argo lacks. */
export interface Extension {
  /** It ends with the field. */
  path: Path;
  /** The object that has the field. */
  owner: Record<string, unknown>;
}

/** Every use in a value, which need not fit its schema. */
export function extensionsIn(schema: Schema, value: unknown): Extension[] {
  const found: Extension[] = [];
  const path: (string | number)[] = [];
  function visit(reference: Schema | undefined, inner: unknown, key: string | number): void {
    if (!reference || typeof inner !== 'object' || inner === null) return;
    path.push(key);
    walk(dereference(reference), inner);
    path.pop();
  }
  function walk({ isOpen, items, properties, additionalProperties }: Schema, inner: unknown): void {
    if (Array.isArray(inner)) inner.forEach((item, index) => visit(items, item, index));
    // Kubernetes's types have none.
    if (isOpen || !isRecord(inner)) return;
    for (const key of Object.keys(inner)) {
      const field = own(properties, key) ?? additionalProperties;
      if (!field?.isExtension) visit(field, inner[key], key);
      else if (inner[key] != null) found.push({ path: [...path, key], owner: inner });
    }
  }
  walk(schema, value);
  return found;
}
