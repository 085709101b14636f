import type { WorkflowStep } from '@tiphys/core';
import { type CheckInline, checkStep, resolveStep } from './calls.ts';
import type { Entry } from './catalog.ts';
import type { Context } from './context.ts';
import { checkNames, each, MEMBER_NAME } from './rules.ts';
import type { Scope } from './scope.ts';

/** Checks a steps template's steps, and gives the scope of its outputs. */
export function checkSteps(
  groups: readonly WorkflowStep[][],
  { library, place, template }: Entry,
  outer: Scope,
  context: Context,
  checkInline: CheckInline,
): Scope {
  const names = new Set<string>();
  const steps = each(groups, place.at('steps')).flatMap(([members, groupPlace], group) => {
    checkNames(members, MEMBER_NAME, groupPlace, names);
    return each(members, groupPlace).map(([step, at]) => ({
      ...resolveStep(
        step,
        library,
        { place: at, named: `templates.${template.name}.steps[${group}].${step.name}` },
        context,
      ),
      group,
    }));
  });
  const byName = new Map(steps.map((resolved) => [resolved.step.name, resolved]));

  const before = (group: number): Scope =>
    outer.among({
      word: 'steps',
      byName,
      requireEarlier(name, tag, at) {
        if ((byName.get(name)?.group ?? 0) < group) return;
        at.error(`failed to resolve {{${tag}}}. Step '${name}' must be in an earlier group ("- -") than this one.`);
      },
    });

  for (const resolved of steps) {
    checkStep(resolved, { scope: before(resolved.group), hookScope: before(Infinity) }, context, checkInline);
  }
  return before(Infinity);
}
