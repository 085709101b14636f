import {
  containerSchema,
  dereference,
  isKind,
  isKubernetesType,
  kinds,
  own,
  templateSchema,
  type Kind,
  type Path,
  type Schema,
} from '@tiphys/core';
import { descriptions } from './descriptions.ts';

/** The kinds that people write. */
export const writtenKinds = [
  'Workflow',
  'WorkflowTemplate',
  'ClusterWorkflowTemplate',
  'CronWorkflow',
  'WorkflowEventBinding',
];

/** The path begins with the kind, and leaves out indexes and keys. */
export function descriptionOf(path: string): string {
  const found = lookUp(path);
  if (!found) throw new Error(`descriptions.ts has nothing for ${path}.`);
  return found;
}

function lookUp(path: string, known = descriptions): string | undefined {
  const names = path.split('.');
  return names.map((_, index) => own(known, names.slice(index).join('.'))).find(Boolean);
}

/** The fields that are ours to describe. Kubernetes describes those of its own types. */
export function ownFields(schema: Schema): [name: string, field: Schema][] {
  const { properties = {}, isOpen } = schema;
  if (!isOpen && isKubernetesType(schema)) return [];
  return Object.entries(properties).filter(([name]) => !isOpen || !containerSchema.properties?.[name]);
}

export interface Field {
  schema: Schema;
  description?: string;
  /** As `descriptionOf` takes it, if the fields inside are ours. */
  path?: string;
}

export function rootField(kind: string, schema?: Schema, known?: Record<string, string>): Field {
  const name = schema || isKind(kind) ? kind : 'Workflow';
  return { schema: schema ?? kinds[name as Kind].schema, description: lookUp(name, known), path: name };
}

export function childField(
  { schema, path }: Field,
  key: string | number,
  known?: Record<string, string>,
): Field | undefined {
  const named = own(schema.properties, String(key));
  const reference = typeof key === 'number' ? schema.items : (named ?? schema.additionalProperties);
  if (!reference) return undefined;
  const inner = dereference(reference);
  const isHeader = ['apiVersion', 'kind', 'metadata'].includes(String(key)) && isKind(path);
  if (path === undefined || isHeader || (named && !ownFields(schema).some(([name]) => name === key)))
    return { schema: inner };
  const here = named ? `${path}.${key}` : path;
  const within = inner === templateSchema ? 'Workflow.spec.templates' : reference.$ref ? undefined : here;
  return { schema: inner, description: named && lookUp(here, known), path: within };
}

export function fieldAt(kind: string, path: Path): Field | undefined {
  return path.reduce<Field | undefined>((field, key) => field && childField(field, key), rootField(kind));
}

export function typeOf(reference: Schema): string {
  const { type, items, additionalProperties } = reference;
  if (items) return `list of ${typeOf(items)}`;
  if (additionalProperties) return `map of ${typeOf(additionalProperties)}`;
  return reference.$ref ?? (reference['x-kubernetes-int-or-string'] ? 'integer or string' : (type ?? 'any'));
}
