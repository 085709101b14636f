import { isRecord, own, parseJson, type KubernetesObject } from '@tiphys/core';
import { withMetadata } from './marks.ts';
import type { MergeSchema } from './merge-schema.ts';

type Fields = Record<string, unknown>;

/** Shared with kubectl, so that either can take over from the other. */
const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';

export function withLastApplied(manifest: KubernetesObject): KubernetesObject {
  const { [lastApplied]: _, ...annotations } = manifest.metadata.annotations ?? {};
  const recorded = { ...manifest, metadata: { ...manifest.metadata, annotations } };
  return withMetadata(manifest, 'annotations', { [lastApplied]: `${JSON.stringify(recorded)}\n` });
}

export function lastAppliedOf({ metadata }: KubernetesObject): unknown {
  try {
    return parseJson(metadata.annotations?.[lastApplied] || '{}');
  } catch (error) {
    throw new Error(`the annotation ${lastApplied} of "${metadata.name}" is not JSON. Remove it.`, { cause: error });
  }
}

/**
 * The patch of a client-side apply: it sets all that the manifest has, removes what the last one had besides, and leaves
 * alone what others have set. With a schema it is a strategic merge patch, and without one a JSON merge patch.
 */
export function applyPatch(before: unknown, manifest: object, schema: MergeSchema | undefined): Fields {
  const earlier = isRecord(before) ? before : {};
  const patch = new Map<string, unknown>();
  for (const name of Object.keys(earlier)) patch.set(name, null);
  for (const [name, value] of Object.entries(manifest)) {
    const field = schema?.field(name);
    const old = own(earlier, name);
    if (value === undefined) continue;
    if (isRecord(value)) {
      patch.set(name, applyPatch(old, value, field));
    } else if (!Array.isArray(value) || !field?.merges) {
      patch.set(name, value);
    } else if (field.mergeKey) {
      patch.set(name, keyedListPatch(itemsOf(old), value, field, field.mergeKey));
    } else {
      patch.set(name, value);
      const removed = itemsOf(old).filter((item) => !value.includes(item));
      if (removed.length > 0) patch.set(`$deleteFromPrimitiveList/${name}`, removed);
    }
  }
  if (schema?.retainsKeys)
    patch.set(
      '$retainKeys',
      [...patch].flatMap(([name, value]) => (value === null ? [] : [name])),
    );
  return Object.fromEntries(patch);
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function keyedListPatch(before: unknown[], items: unknown[], schema: MergeSchema, mergeKey: string): unknown[] {
  const keyOf = (item: unknown): unknown => (isRecord(item) ? own(item, mergeKey) : undefined);
  const earlier = new Map(before.map((item) => [keyOf(item), item]));
  const kept = new Set(items.map(keyOf));
  const removed = [...earlier.keys()].filter((key) => !kept.has(key));
  return [
    ...items.map((item) => (isRecord(item) ? applyPatch(earlier.get(keyOf(item)), item, schema) : item)),
    ...removed.map((key) => ({ [mergeKey]: key, $patch: 'delete' })),
  ];
}
