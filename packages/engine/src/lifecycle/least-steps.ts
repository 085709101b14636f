import { stepsIn, type DagTask, type Template } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Target } from '@tiphys/spec';
import { failureOf } from '../rules/failure.ts';
import { expandItems } from '../scope/items.ts';
import type { Run } from './run.ts';

/** How many steps the workflow has if all succeed, as far as its text and its parameters tell. */
export function leastSteps(run: Run): number {
  const counted = new Map<Template, number>();

  function ofCall(target: Target, callerScope: string): number {
    const { template, scope = '' } = run.library.find(target, callerScope) ?? {};
    if (!template || template.memoize || template.dag?.target) return 1;
    if (!counted.has(template)) {
      // A recursion counts once.
      counted.set(template, 1);
      const inside = stepsIn(template).reduce((sum, step) => sum + ofStep(step, scope), 0);
      counted.set(template, Math.max(1, inside));
    }
    return counted.get(template) ?? 1;
  }

  function ofStep(step: DagTask, scope: string): number {
    return step.when || /[.|!]/.test(step.depends ?? '') ? 1 : membersOf(step) * ofCall(step, scope);
  }

  function membersOf({ name, withItems, withSequence }: DagTask): number {
    if (!withSequence) return withItems?.length || 1;
    const tags = JSON.stringify(withSequence).replaceAll(/\{\{\s*workflow\.parameters\.[\w-]+\s*}}/g, '');
    try {
      return hasTags(tags) ? 1 : expandItems({ name, withSequence }, run.environment(run.globals, 'size')).length;
    } catch (error) {
      // The step itself will meet it.
      failureOf(error);
      return 1;
    }
  }

  return ofCall({ template: run.spec.entrypoint }, run.loaded.scope);
}
