import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { containerSchema, isKubernetesType, type Schema } from '@tiphys/core';
import { parse } from 'yaml';

const descriptions = parse(readFileSync(join(import.meta.dirname, 'descriptions.yaml'), 'utf8')) as Record<
  string,
  string
>;

/** The path begins with the kind, and leaves out indexes and keys. */
export function descriptionOf(path: string): string {
  const names = path.split('.');
  const found = names.map((_, index) => descriptions[names.slice(index).join('.')]).find(Boolean);
  if (!found) throw new Error(`descriptions.yaml has nothing for ${path}.`);
  return found;
}

/** The fields that are ours to describe. Kubernetes describes those of its own types. */
export function ownFields(schema: Schema): [name: string, field: Schema][] {
  const { properties = {}, isOpen } = schema;
  if (!isOpen && isKubernetesType(schema)) return [];
  return Object.entries(properties).filter(([name]) => !isOpen || !containerSchema.properties?.[name]);
}
