export type { TemplateName, TemplateSource } from './catalog.ts';
export { type Resource, validate } from './resources.ts';
export type { ValidateOptions } from './spec.ts';
