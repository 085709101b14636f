import { parseStepPath, type StepPath } from '@tiphys/core';
import type { Context } from '@tiphys/engine/offline';
import type { Target } from '@tiphys/spec';
import { outputNames } from './outputs.ts';

/** A word that may be part of a step's path, with the outputs that such a step can have. */
export type Name = [word: string, outputs: readonly string[]];

/** The names in a workflow's text, on every branch. */
export function namesIn({ spec, library }: Context): Name[] {
  const templates = library.all();
  function named(word: string, { inline, template, templateRef }: Target): Name {
    const wanted = templateRef?.template ?? template;
    const namesakes = inline ? [inline] : templates.filter(({ name }) => name === wanted);
    // A name with a tag in it may be any template's.
    return [word, (namesakes.length > 0 ? namesakes : templates).flatMap(outputNames)];
  }

  const steps = templates.flatMap(({ steps: groups, dag }) => groups?.flat() ?? dag?.tasks ?? []);
  const containers = templates.flatMap(({ containerSet }) => containerSet?.containers ?? []);
  const hooks = [spec, ...steps].flatMap(({ hooks: written = {}, onExit }): Name[] => [
    ...(onExit ? [named('onExit', { template: onExit })] : []),
    ...Object.entries(written).flatMap(([key, hook]): Name[] =>
      key === 'exit' ? [named('onExit', hook)] : [['hooks', []], named(key, hook)],
    ),
  ]);
  return [
    named(spec.entrypoint ?? '', { template: spec.entrypoint }),
    ...steps.map((step) => named(step.name, step)),
    ...containers.map(({ name }): Name => [name, []]),
    ...hooks,
  ];
}

/** The path of a node's step, which begins with the entry point's name. */
export function stepPathOf(run: Pick<Context, 'spec' | 'identity'> | undefined, nodeName: string): StepPath {
  return parseStepPath(`${run?.spec.entrypoint}${nodeName.slice(run?.identity.name.length)}`.replace(/~+$/, ''));
}
