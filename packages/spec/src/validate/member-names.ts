import type { DagTask, Problem, Template } from '@tiphys/core';
import { hasTags, parseDepends } from '@tiphys/expr';
import { Graph } from './graph.ts';
import { collectProblems } from './place.ts';
import { checkNames, each, NODE_NAME } from './rules.ts';

type Member = Pick<DagTask, 'name' | 'depends' | 'dependencies'>;

const known = new WeakMap<Template, boolean>();

/** Whether the names of a template's steps, tasks or containers, or their dependencies, are known only as it runs. */
export function hasTaggedNames(template: Template): boolean {
  const { steps, dag, containerSet } = template;
  const isTagged = ({ name, depends, dependencies }: Member): boolean =>
    hasTags(name) || hasTags(depends) || hasTags(dependencies);
  const answer = known.get(template) ?? (steps?.flat() ?? dag?.tasks ?? containerSet?.containers ?? []).some(isTagged);
  known.set(template, answer);
  return answer;
}

/** The checks that validation had to leave out, for such a template once its tags are substituted. */
export function checkMemberNames({ steps, dag, containerSet }: Template): Problem[] {
  return collectProblems({}, (root) => {
    const names = new Set<string>();
    for (const [group, at] of each(steps, root.at('steps'))) checkNames(group, NODE_NAME, at, names);
    const members: Member[] | undefined = dag?.tasks ?? containerSet?.containers;
    const place = dag ? root.at('dag', 'tasks') : root.at('containerSet', 'containers');
    checkNames(members, NODE_NAME, place);
    const vertices = each(members, place).map(([{ name, depends, dependencies = [] }, at]) => ({
      name,
      dependencies: (depends ? parseDepends(depends).tasks : dependencies).map((other) => [other, at] as const),
    }));
    new Graph(vertices).check();
  });
}
