import { didYouMean, type WorkflowStep } from '@tiphys/core';
import type { Reference } from '@tiphys/expr';
import type { Names } from './names.ts';
import type { Place } from './place.ts';
import { isLoop } from './variables.ts';

export interface Sibling {
  readonly step: WorkflowStep;
  readonly variables: Names;
}

/** The steps or tasks of one template, as one of them sees the others. */
export interface Siblings {
  readonly word: 'steps' | 'tasks';
  readonly byName: ReadonlyMap<string, Sibling>;
  /** Reports at `place`, now or later, if the sibling called `name` does not run before the one that asks. */
  requireEarlier(name: string, tag: string, place: Place): void;
}

/** The variables that a part of a workflow can read. */
export class Scope {
  readonly #names: readonly Names[];
  readonly #siblings: readonly Siblings[];

  constructor(names: readonly Names[], siblings: readonly Siblings[] = []) {
    this.#names = names;
    this.#siblings = siblings;
  }

  with(names: Names | undefined): Scope {
    return names ? new Scope([names, ...this.#names], this.#siblings) : this;
  }

  among(siblings: Siblings): Scope {
    return new Scope(this.#names, [siblings, ...this.#siblings]);
  }

  has(name: string, inExpression = false): boolean {
    if (this.#names.some((names) => names.has(name, inExpression))) return true;
    const { sibling, rest } = this.#split(name);
    if (!sibling) return false;
    if (rest === '') return inExpression;
    return sibling.variables.has(rest, inExpression) || (rest === 'outputs.parameters' && isLoop(sibling.step));
  }

  check({ name, inExpression }: Reference, place: Place): void {
    if (!this.has(name, inExpression)) return place.error(`failed to resolve {{${name}}}.${this.#advice(name)}`);
    const { siblings, sibling } = this.#split(name);
    if (sibling) siblings?.requireEarlier(sibling.step.name, name, place);
  }

  #split(name: string): { siblings?: Siblings; sibling?: Sibling; step: string; rest: string } {
    const [word, step = '', ...rest] = name.split('.');
    const candidates = this.#siblings.filter((siblings) => siblings.word === word);
    const siblings = candidates.find(({ byName }) => byName.has(step)) ?? candidates[0];
    return { siblings, sibling: siblings?.byName.get(step), step, rest: rest.join('.') };
  }

  #advice(name: string): string {
    const { siblings, sibling, step, rest } = this.#split(name);
    if (sibling) return suggest(rest, sibling.variables) || ` The template of '${step}' has no such output.`;
    if (siblings)
      return didYouMean(step, siblings.byName.keys()) || ` '${step}' is not one of this template's ${siblings.word}.`;
    const known = this.#names.flatMap((names) => [...names]);
    return suggest(name, known) || (REMEDIES.find(([prefix]) => name.startsWith(prefix))?.[1] ?? '');
  }
}

const REMEDIES: [prefix: string, remedy: string][] = [
  ['inputs.', " Declare it under the template's inputs."],
  ['workflow.parameters.', ' Declare it under spec.arguments.parameters.'],
  ['item.', ' Only a step that loops over maps with this key has it; pass it on as an argument.'],
  ['steps.', ' Only a steps template can read its steps; pass the value on as an argument.'],
  ['tasks.', ' Only a DAG template can read its tasks; pass the value on as an argument.'],
  ['pod.', ' Only a template that runs a pod has it.'],
];

/** Suggests a name that differs in one part. Over whole names, a long common prefix would make any two look alike. */
function suggest(name: string, known: Iterable<string>): string {
  const parts = name.split('.');
  const byDifferingPart = parts.map(() => new Map<string, string>());
  for (const candidate of known) {
    const others = candidate.split('.');
    const [index, second] = [...parts.keys()].filter((at) => parts[at] !== others[at]);
    if (others.length === parts.length && index !== undefined && second === undefined) {
      byDifferingPart[index]?.set(others[index] ?? '', candidate);
    }
  }
  for (const [index, candidates] of byDifferingPart.entries()) {
    const advice = didYouMean(parts[index] ?? '', candidates.keys());
    if (advice) return advice.replace(/"(.*)"/, (_, part: string) => `"${candidates.get(part)}"`);
  }
  return '';
}
