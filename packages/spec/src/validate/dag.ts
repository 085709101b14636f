import { type DagTask, type DagTemplate, didYouMean } from '@tiphys/core';
import { hasTags, parseDepends } from '@tiphys/expr';
import { type CheckInline, checkStep, type ResolvedStep, resolveStep } from './calls.ts';
import type { Entry } from './catalog.ts';
import type { Context } from './context.ts';
import { Graph, type Vertex } from './graph.ts';
import { hasTaggedNames } from './member-names.ts';
import type { Place } from './place.ts';
import { checkNames, each, MEMBER_NAME } from './rules.ts';
import type { Scope } from './scope.ts';
import { checkTagsIn, reporting } from './tags.ts';
import { isLoop } from './variables.ts';

type Task = ResolvedStep<DagTask>;

/** Checks a DAG template's tasks, and gives the scope of its outputs. */
export function checkDag(
  dag: DagTemplate,
  entry: Entry,
  outer: Scope,
  context: Context,
  checkInline: CheckInline,
): Scope {
  const place = entry.place.at('dag');
  if (dag.tasks.length === 0) place.error('must have at least one task');
  checkNames(dag.tasks, MEMBER_NAME, place.at('tasks'));
  const tasks = each(dag.tasks, place.at('tasks')).map(([task, at]) =>
    resolveStep(
      task,
      entry.library,
      { place: at, named: `templates.${entry.template.name}.tasks.${task.name}` },
      context,
    ),
  );
  const byName = new Map(tasks.map((task) => [task.step.name, task]));
  checkStyle(tasks);
  const isNamed = !hasTaggedNames(entry.template);
  if (isNamed) checkTarget(dag.target, byName, place.at('target'));
  checkTagsIn(dag.target, place.at('target'), outer, context);

  const vertices = tasks.map((task) => (isNamed ? vertexOf(task, byName) : undefined));
  const graph = new Graph(vertices.filter((vertex) => vertex !== undefined));
  const isSound = !vertices.includes(undefined) && graph.check();

  const uses: { ancestor: string; descendant: string; tag: string; at: Place }[] = [];
  const whole = outer.among({ word: 'tasks', byName, requireEarlier() {} });
  for (const task of tasks) {
    const scope = outer.among({
      word: 'tasks',
      byName,
      requireEarlier: (ancestor, tag, at) => void uses.push({ ancestor, descendant: task.step.name, tag, at }),
    });
    checkStep(task, { scope, hookScope: whole }, context, checkInline);
  }
  for (const { ancestor, descendant, tag, at } of isSound ? graph.unrelated(uses) : []) {
    at.error(`failed to resolve {{${tag}}}: missing dependency '${ancestor}'. Make '${descendant}' depend on it.`);
  }
  return whole;
}

function checkStyle(tasks: readonly Task[]): void {
  const usesDepends = tasks.some(({ step }) => step.depends);
  for (const { step, place } of tasks) {
    if (usesDepends && step.dependencies?.length) {
      const remedy = `Write depends: "${step.dependencies.join(' && ')}".`;
      place
        .at('dependencies')
        .error(`cannot use both 'depends' and 'dependencies' in the same DAG template. ${remedy}`);
    }
    if (usesDepends && step.continueOn) {
      const remedy = `Let later tasks depend on ${step.name}.Failed or ${step.name}.Errored.`;
      place.at('continueOn').error(`cannot use 'continueOn' when using 'depends'. ${remedy}`);
    }
    if ((step.depends || step.dependencies?.length) && /^\d/.test(step.name)) {
      place.at('name').error("name cannot begin with a digit when using either 'depends' or 'dependencies'");
    }
  }
}

function checkTarget(target: string | undefined, byName: ReadonlyMap<string, Task>, place: Place): void {
  if (!target || hasTags(target)) return;
  for (const name of target.split(/\s+/)) {
    if (name && !byName.has(name)) place.error(`target '${name}' is not defined.${didYouMean(name, byName.keys())}`);
  }
}

/** Gives nothing if the task's `depends` does not parse. */
function vertexOf({ step, place }: Task, byName: ReadonlyMap<string, Task>): Vertex | undefined {
  const { name, depends } = step;
  if (!depends) return { name, dependencies: each(step.dependencies, place.at('dependencies')) };
  const at = place.at('depends');
  if (!reporting(at, () => parseDepends(depends))) return undefined;
  const { tasks, references } = parseDepends(depends);
  for (const { task, result } of references) {
    const other = byName.get(task);
    if (other && (result === 'AnySucceeded' || result === 'AllFailed') && !isLoop(other.step)) {
      at.error(`task result '${result}' for task '${task}' is invalid, because the task does not contain any items`);
    }
  }
  return { name, dependencies: tasks.map((task) => [task, at]) };
}
