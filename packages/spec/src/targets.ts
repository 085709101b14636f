import type { Template, TemplateRef, WorkflowSpec } from '@tiphys/core';

/** How a step, task or hook names its template. */
export interface Target {
  template?: string;
  templateRef?: TemplateRef;
  inline?: Template;
}

export interface Resolved {
  /** With `templateDefaults` applied. */
  template: Template;
  /** Where its steps find templates: `local/<workflow>`, `namespaced/<resource>` or `cluster/<resource>`. */
  scope: string;
}

export function scopeOf({ name, clusterScope }: { name?: string; clusterScope?: boolean }): string {
  return `${clusterScope ? 'cluster' : 'namespaced'}/${name}`;
}

export function hookTargets({ hooks = {}, onExit }: Pick<WorkflowSpec, 'hooks' | 'onExit'>): Target[] {
  return [...Object.values(hooks), ...(onExit ? [{ template: onExit }] : [])];
}

export function targetsOf({ steps, dag }: Template): Target[] {
  return (steps?.flat() ?? dag?.tasks ?? []).flatMap((step) => [step, ...hookTargets(step)]);
}
