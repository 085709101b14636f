// Tags in the names of steps, tasks and a set's containers, and in their dependencies.
import { formatProblems, type DagTask, type Template } from '@tiphys/core';
import { hasTags, substituteDeep, type Environment } from '@tiphys/expr';
import { checkMemberNames, hasTaggedNames } from '@tiphys/spec';
import { StepError } from '../step-error.ts';

const originals = new WeakMap<Template, Template>();

/** The template that `withMemberNames` was given, which is the same for each call. */
export function asWritten(template: Template): Template {
  return originals.get(template) ?? template;
}

/** The template with those tags substituted, and no others. Throws StepError unless the names are then sound. */
export function withMemberNames(template: Template, env: Environment): Template {
  if (!hasTaggedNames(template)) return template;
  function named<Member extends Pick<DagTask, 'name' | 'depends' | 'dependencies'>>(member: Member): Member {
    const { name, depends, dependencies } = member;
    const written = Object.entries({ name, depends, dependencies }).filter(([, value]) => hasTags(value));
    const filled = substituteDeep(Object.fromEntries(written), env);
    env.unknowns?.insist(filled);
    return { ...member, ...filled };
  }

  const { steps, dag, containerSet } = template;
  const filled = {
    ...template,
    steps: steps?.map((group) => group.map(named)),
    dag: dag && { ...dag, tasks: dag.tasks.map(named) },
    containerSet: containerSet && { ...containerSet, containers: containerSet.containers.map(named) },
  };
  const problems = checkMemberNames(filled);
  if (problems.length > 0) throw new StepError(formatProblems(problems));
  originals.set(filled, template);
  return filled;
}
