import {
  annotations,
  extensionsIn,
  isKind,
  kinds,
  stepsIn,
  subscriptionsAmong,
  type Path,
  type Problem,
  type Template,
  type WorkflowSpec,
} from '@tiphys/core';
import type { Resource } from './validate/resources.ts';
import { readingsIn } from './validate/texts.ts';
import { isLoop } from './validate/variables.ts';

const ownAnnotations: readonly string[] = [
  annotations.onFailure,
  annotations.breakBefore,
  annotations.backfill,
  annotations.warm,
  annotations.warmWorkers,
];

/** Every use of what Argo lacks. The resource must have passed `decode`. */
export function unportable(resource: Resource): Problem[] {
  const { schema } = kinds[isKind(resource.kind) ? resource.kind : 'Workflow'];
  const { metadata, spec } = resource as Resource & { spec: WorkflowSpec & { workflowSpec?: WorkflowSpec } };
  const root = spec.workflowSpec ? ['spec', 'workflowSpec'] : ['spec'];
  const { templates = [], workflowMetadata } = spec.workflowSpec ?? spec;
  const uses = [
    ...extensionsIn(schema, { spec }).map(({ path }) => use(path, `the field ${path.at(-1)}`)),
    ...annotationUses(metadata.annotations, ['metadata']),
    ...templates.flatMap((each, index) =>
      annotationUses(each.metadata?.annotations, [...root, 'templates', index, 'metadata']),
    ),
    ...annotationUses(workflowMetadata?.annotations, [...root, 'workflowMetadata']),
    ...annotationUses(spec.workflowSpec && spec.workflowMetadata?.annotations, ['spec', 'workflowMetadata']),
  ];
  return [...uses, ...templates.flatMap((template, index) => fanIns(template, [...root, 'templates', index]))];
}

function use(path: Path, what: string): Problem {
  return { kind: 'error', path, message: `${what} is an extension that Argo lacks` };
}

function annotationUses(given: Record<string, string> = {}, path: Path): Problem[] {
  const keys = [...subscriptionsAmong(given).map(([key]) => key), ...ownAnnotations.filter((key) => key in given)];
  return keys.map((key) => use([...path, 'annotations', key], 'this annotation'));
}

function fanIns(template: Template, path: Path, outer: readonly string[] = []): Problem[] {
  const word = template.dag ? 'tasks' : 'steps';
  const loops = new Set([
    ...outer,
    ...stepsIn(template).flatMap((step) => (isLoop(step) ? `${word}.${step.name}` : [])),
  ]);
  const stepOf = (name: string): string => /^\w+\.[^.]+(?=\.outputs\.artifacts\.)/.exec(name)?.[0] ?? '';
  const members = template.steps?.flatMap((group, at) =>
    group.map((step, index) => ({ step, at: ['steps', at, index] })),
  );
  const steps = members ?? stepsIn(template).map((step, index) => ({ step, at: ['dag', 'tasks', index] }));
  // To a step's own hooks, its name means one member.
  const isOwnHook = (field: Path, loop: string): boolean =>
    steps.some(
      ({ step, at }) => loop === `${word}.${step.name}` && [...at, 'hooks'].every((key, index) => field[index] === key),
    );
  const own = [...readingsIn(template)].filter((reading) =>
    reading.names.map(stepOf).some((step) => loops.has(step) && !isOwnHook(reading.path, step)),
  );
  return [
    ...own.map((reading) => use([...path, ...reading.path], "gathering a loop's artifacts")),
    ...steps.flatMap(({ step, at }) =>
      step.inline ? fanIns(step.inline, [...path, ...at, 'inline'], [...loops]) : [],
    ),
  ];
}
