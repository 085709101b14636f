import type { DagTask, Template, WorkflowStep } from '@tiphys/core';

// The oracle's own reading of the texts in a workflow. It throws on any form that the generator does not write.

export type Values = Readonly<Record<string, string | undefined>>;

/** Gives a variable's value, or nothing for an output that was not produced. */
export type Scope = (variable: string) => string | undefined;

/** The text with its tags filled in, unless one of them has no value. */
export function fill(text: string, scope: Scope): string | undefined {
  const parts = text.split(/{{=?(.*?)}}/).map((part, index) => (index % 2 === 0 ? part : scope(part)));
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** What a step's `when` says. It is an error to read an output that was not produced. */
export function decide({ when }: WorkflowStep, scope: Scope): 'runs' | 'Skipped' | 'Error' {
  if (!when) return 'runs';
  const condition = fill(when, scope);
  if (condition === undefined) return 'Error';
  const holds = evaluate(condition, (comparison) => {
    const [, left, operator, right] = /^(\d+) (<|>=|==|!=) (\d+)$/.exec(comparison) ?? unreadable(comparison);
    const difference = Number(left) - Number(right);
    return { '<': difference < 0, '>=': difference >= 0, '==': difference === 0 }[operator ?? ''] ?? difference !== 0;
  });
  return holds ? 'runs' : 'Skipped';
}

/** Terms joined by `&&` and `||`, with parentheses. */
export function evaluate(text: string, holds: (term: string) => boolean): boolean {
  const innermost = /\(([^()]*)\)/;
  if (innermost.test(text)) {
    const simpler = text.replace(innermost, (_, inner: string) => String(evaluate(inner, holds)));
    return evaluate(simpler, holds);
  }
  const isTrue = (term: string): boolean => term === 'true' || (term !== 'false' && holds(term));
  return text.split(' || ').some((alternative) => alternative.split(' && ').every(isTrue));
}

/** The items of a step's loop, if it has one. */
export function itemsOf({ withItems, withSequence, withParam }: WorkflowStep, scope: Scope): string[] | undefined {
  if (withItems) return withItems.map((item) => JSON.stringify(item));
  if (withParam) return fill(withParam, scope)?.match(/\d+/g) ?? [];
  if (!withSequence) return undefined;
  return Array.from({ length: Number(fill(String(withSequence.count), scope)) }, (_, index) => String(index));
}

/** The inputs of a call. An argument without a value counts as not supplied. */
export function inputsOf({ inputs }: Template, supplied: Values): Values {
  return Object.fromEntries(inputs?.parameters?.map((each) => [each.name, supplied[each.name] ?? each.default]) ?? []);
}

export function argumentsOf(step: WorkflowStep, scope: Scope): Values {
  return Object.fromEntries(
    step.arguments?.parameters?.map(({ name, value = '' }) => [name, fill(value, scope)]) ?? [],
  );
}

/** The names of the tasks that a task waits for. */
export function dependenciesOf({ depends, dependencies = [] }: DagTask): string[] {
  return depends?.match(/(?<![.\w])\w+/g) ?? dependencies;
}

/** The phase that a hook's expression waits for. */
export function awaitedPhase(expression: string): string {
  return /^[\w.]+\.status == "(\w+)"$/.exec(expression)?.[1] ?? unreadable(expression);
}

export function unreadable(text: string): never {
  throw new Error(`the oracle cannot read "${text}"`);
}
