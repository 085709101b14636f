import { templateKinds, type Template, type WorkflowStep } from '@tiphys/core';
import { itemVariables, stepVariables, templateVariables, workflowVariables } from '@tiphys/spec';
import { listAt, namesAt, textAt, valueAt } from './outline.ts';
import { calleeId, membersOf, templateId, type Frame, type Place, type Resource } from './place.ts';

/** The other resources that an editor has. */
export interface Catalog {
  resources(): Iterable<Resource>;
  template(id: string): unknown;
}

export function catalogOf(resources: readonly Resource[]): Catalog {
  const templates = new Map(
    resources.flatMap(({ id, spec }) =>
      listAt(spec, 'templates').map((template) => [templateId(id, textAt(template, 'name')), template] as const),
    ),
  );
  return { resources: () => resources, template: (id) => templates.get(id) };
}

export function calleeOf({ resource }: Place, frame: Frame | undefined, call: unknown, catalog: Catalog): unknown {
  return valueAt(call, 'inline') ?? catalog.template(calleeId(resource, frame, call));
}

/** The names that lint would let a tag have here. */
export function variablesAt(place: Place, catalog: Catalog): string[] {
  const { resource, frames } = place;
  const specs = [
    resource.spec,
    ...Iterator.from(catalog.resources())
      .filter(({ id }) => id === resource.library)
      .map(({ spec }) => spec),
  ];
  const parameters = specs.flatMap((spec) => namesAt(spec, 'arguments', 'parameters')).map((name) => ({ name }));
  const globals = specs
    .flatMap((spec) => listAt(spec, 'templates'))
    .flatMap((template) =>
      ['parameters', 'artifacts'].flatMap((list) =>
        listAt(template, 'outputs', list).flatMap((output) =>
          textAt(output, 'globalName') ? `workflow.outputs.${list}.${textAt(output, 'globalName')}` : [],
        ),
      ),
    );
  const local = frames.flatMap((frame) => variablesOfFrame(frame, place, catalog));
  return [...new Set([...local, ...workflowVariables({ arguments: { parameters } }, false), ...globals])];
}

function variablesOfFrame(frame: Frame, place: Place, catalog: Catalog): string[] {
  const { value, step } = frame;
  const root = valueAt(value, 'dag') ? 'tasks' : 'steps';
  const isLoop = ['withItems', 'withParam', 'withSequence'].some((field) => valueAt(step, field));
  const earlier = step
    ? [...stepsBefore(frame), ...(place.isHook ? [step] : [])]
    : /^(outputs|metrics)\./.test(place.field ?? '')
      ? membersOf(value)
      : [];
  return [
    ...(isLoop ? ['item', ...(itemVariables({ withItems: listAt(step, 'withItems') } as WorkflowStep) ?? [])] : []),
    ...templateVariables(outside(value)),
    ...(valueAt(value, 'retryStrategy')
      ? ['retries', ...['exitCode', 'status', 'duration', 'message'].map((name) => `lastRetry.${name}`)]
      : []),
    ...earlier.flatMap((each) => {
      const callee = calleeOf(place, frame, each, catalog);
      return Array.from(
        stepVariables(callee ? outside(callee) : undefined),
        (name) => `${root}.${textAt(each, 'name')}.${name}`,
      );
    }),
  ];
}

function stepsBefore({ value, step }: Frame): unknown[] {
  const groups = listAt(value, 'steps');
  if (groups.length > 0)
    return groups
      .slice(
        0,
        groups.findIndex((group) => listAt(group).includes(step)),
      )
      .flat();
  const byName = new Map(membersOf(value).map((task) => [textAt(task, 'name'), task]));
  const reached = new Set([step]);
  for (const task of reached) {
    const names = [...listAt(task, 'dependencies'), ...(textAt(task, 'depends').match(/(?<![\w.-])[\w-]+/g) ?? [])];
    for (const name of names) reached.add(byName.get(String(name)) ?? step);
  }
  return [...reached].slice(1);
}

/** What decides a template's variables, from a value that may be anything. */
function outside(value: unknown): Template {
  const named = (...path: string[]): { name: string }[] => namesAt(value, ...path).map((name) => ({ name }));
  const sideOf = (side: string): Template['inputs'] => ({
    parameters: named(side, 'parameters'),
    artifacts: named(side, 'artifacts'),
  });
  const kinds = templateKinds.filter((kind) => valueAt(value, kind) !== undefined).map((kind) => [kind, {}]);
  return { ...(Object.fromEntries(kinds) as Template), inputs: sideOf('inputs'), outputs: sideOf('outputs') };
}
