import type { Template } from './schema/templates.ts';

export const templateKinds = [
  'container',
  'script',
  'containerSet',
  'data',
  'resource',
  'http',
  'plugin',
  'suspend',
  'steps',
  'dag',
] as const;
export type TemplateKind = (typeof templateKinds)[number];

/** A valid template has exactly one kind. */
export function kindOf(template: Template): TemplateKind | undefined {
  return templateKinds.find((kind) => template[kind] !== undefined);
}
