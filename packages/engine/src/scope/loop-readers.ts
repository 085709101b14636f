// Whether anything reads the outputs of a loop. If not, its members need not stay in memory.
import type { Template, WorkflowSpec } from '@tiphys/core';
import { referencesUnder } from './result-readers.ts';

const known = new WeakMap<object, string[]>();

/** The workflow's volumes and parameters may read a step's outputs too. */
export function readsOutputsOf(spec: WorkflowSpec, template: Template, root: 'steps' | 'tasks', step: string): boolean {
  const outputs = `${root}.${step}.outputs.`;
  const names = [...stepVariablesIn(template, template), ...stepVariablesIn(spec, [spec.volumes, spec.arguments])];
  // In an expression a name stands for all that is under it.
  return names.some((name) => name.startsWith(outputs) || outputs.startsWith(name));
}

/** Each ends in a dot. */
function stepVariablesIn(owner: object, text: unknown): string[] {
  const under = (root: string): string[] =>
    referencesUnder(text, root).flatMap(({ name }) => (name.startsWith(root) ? `${name}.` : []));
  const names = known.get(owner) ?? [...new Set(['steps', 'tasks'].flatMap(under))];
  known.set(owner, names);
  return names;
}
