import { cached } from './cache.ts';
import { Cursor } from './cursor.ts';

export const TASK_RESULTS = [
  'Succeeded',
  'Failed',
  'Errored',
  'Skipped',
  'Omitted',
  'Daemoned',
  'AnySucceeded',
  'AllFailed',
] as const;
export type TaskResult = (typeof TASK_RESULTS)[number];

/** What a task's name means when it stands alone. */
const DEFAULT_RESULTS: readonly TaskResult[] = ['Succeeded', 'Skipped', 'Daemoned'];

export interface DependsReference {
  readonly task: string;
  readonly result?: TaskResult;
}

type Condition =
  | DependsReference
  | { readonly not: Condition }
  | { readonly all: readonly Condition[] }
  | { readonly any: readonly Condition[] };

export interface Depends {
  /** Each task that is mentioned, once, in order. */
  readonly tasks: readonly string[];
  readonly references: readonly DependsReference[];
  readonly condition: Condition;
}

const NAME = /\w[-\w]*/y;

/** Reads a DAG task's `depends`. An empty text depends on nothing. Throws `ExpressionError`. */
export const parseDepends: (text: string) => Depends = cached((text) => {
  const cursor = new Cursor(text);
  const references: DependsReference[] = [];

  function series(operator: string, parseTerm: () => Condition): Condition[] {
    const terms = [parseTerm()];
    while (cursor.skipSpace().take(operator)) terms.push(parseTerm());
    return terms;
  }

  function disjunction(): Condition {
    return { any: series('||', () => ({ all: series('&&', term) })) };
  }

  function term(): Condition {
    if (cursor.skipSpace().take('!')) return { not: cursor.nested(term) };
    if (cursor.take('(')) {
      const inner = cursor.nested(disjunction);
      cursor.expect(')');
      return inner;
    }
    const task = cursor.match(NAME);
    if (task === undefined) throw cursor.unexpected("a task's name");
    const reference = cursor.take('.') ? { task, result: readResult(cursor, task) } : { task };
    references.push(reference);
    return reference;
  }

  const condition = cursor.skipSpace().atEnd ? { all: [] } : disjunction();
  if (!cursor.atEnd) throw cursor.unexpected('&& or ||');
  return { tasks: [...new Set(references.map(({ task }) => task))], references, condition };
});

function readResult(cursor: Cursor, task: string): TaskResult {
  const at = cursor.offset;
  const word = cursor.match(NAME) ?? '';
  const result = TASK_RESULTS.find((known) => known === word);
  if (result) return result;
  throw cursor.error(`task result '${word}' for task '${task}' is invalid; use one of ${TASK_RESULTS.join(', ')}`, at);
}

export function evaluateDepends(depends: Depends, holds: (task: string, result: TaskResult) => boolean): boolean {
  function isMet(condition: Condition): boolean {
    if ('all' in condition) return condition.all.every(isMet);
    if ('any' in condition) return condition.any.some(isMet);
    if ('not' in condition) return !isMet(condition.not);
    const { task, result } = condition;
    return result ? holds(task, result) : DEFAULT_RESULTS.some((candidate) => holds(task, candidate));
  }
  return isMet(depends.condition);
}
