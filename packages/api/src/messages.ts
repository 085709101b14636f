import type { Field } from './contract.ts';
import { messages } from './generated/tables.ts';

export function fieldsOf(type: string): readonly Field[] {
  return messages[type] ?? [];
}

export function jsonName(field: Field): string {
  return field.json ?? field.name;
}

/** For a message that JSON writes as the value of its only field, that field. */
export function bareField(type: string): Field | undefined {
  return type === 'workflow.v1alpha1.ParallelSteps' ? fieldsOf(type)[0] : undefined;
}

/** A message as JSON sees it, with the fields of inline messages in their place. */
export interface JsonLayout {
  fields: readonly Field[];
  always: readonly Field[];
  /** Like Go, this falls back on a match that ignores case. */
  find(key: string): Field | undefined;
}

/** Fields that Go reads from JSON although the messages lack them. */
const jsonOnly: Record<string, readonly Field[]> = {
  'k8s.io.api.core.v1.PersistentVolumeClaim': [
    { name: 'apiVersion', type: 'string' },
    { name: 'kind', type: 'string' },
  ],
  'k8s.io.api.core.v1.PodCertificateProjection': [{ name: 'userAnnotations', type: 'string', shape: 'map' }],
};

const layouts = new Map<string, JsonLayout>();

export function layoutOf(type: string): JsonLayout {
  let layout = layouts.get(type);
  if (!layout) {
    const fields = [...fieldsOf(type), ...(jsonOnly[type] ?? [])].flatMap((field) =>
      field.inline ? layoutOf(field.type).fields : field,
    );
    const exact = new Map(fields.map((field) => [jsonName(field), field]));
    const folded = new Map(fields.map((field) => [jsonName(field).toLowerCase(), field]));
    layout = {
      fields,
      always: fields.filter((field) => field.zero === 'always'),
      find: (key) => exact.get(key) ?? folded.get(key.toLowerCase()),
    };
    layouts.set(type, layout);
  }
  return layout;
}
