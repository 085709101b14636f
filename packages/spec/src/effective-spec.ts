import { kindOf, templateKinds, type Template, type WorkflowSpec } from '@tiphys/core';
import { overlay } from './merge.ts';

/** The spec that runs: the workflow's own over its `workflowTemplateRef`'s, over the controller's `workflowDefaults`. */
export function effectiveSpec(
  own: WorkflowSpec,
  referenced: WorkflowSpec = {},
  defaults: WorkflowSpec = {},
): WorkflowSpec {
  return overlay(overlay(defaults, referenced), own);
}

/** Fills a template from `templateDefaults`. Defaults for another kind of template are left out. */
export function applyTemplateDefaults(template: Template, defaults: Template | undefined): Template {
  if (!defaults) return template;
  const applicable = { ...defaults };
  delete applicable.name;
  for (const kind of templateKinds) if (kind !== kindOf(template)) delete applicable[kind];
  return overlay(applicable, template);
}
