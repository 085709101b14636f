// Who reads a step's `outputs.result`. Capturing it costs that step a wrapper, and it has a limit that output has not.
import { isRecord, resultLeftOutNote, type DagTask, type NodeStatus, type Template } from '@tiphys/core';
import { ExpressionError, expressionReferences, referencesIn, type Reference } from '@tiphys/expr';
import { StepError } from '../step-error.ts';

// Matches a use of a step's outputs that may be its `result`. The name is captured when it is written out.
const looseReference =
  /\b(?:steps|tasks)(?:\.([\w-]{1,256})|\[\\?['"]([\w-]{1,256})\\?['"]\]|\[[^\]]{1,256}\]|\.[\w-]{0,256}\{\{[^}]{1,256}\}\}[\w-]{0,256})\??\.outputs(?!(?:\??\.|\[\\?['"])(?:parameters|artifacts))/g;
const anyStep = '*';
const expressionFields = new Set(['expression', 'fromExpression']);

interface Readers {
  possible: Set<string>;
  certain: Set<string>;
}

const known = new WeakMap<Template, Readers>();

/** Whether a template may read the result of one of its steps. */
export function readsResultOf(template: Template, stepName: string): boolean {
  const { possible } = readersIn(template);
  return possible.has(stepName) || possible.has(anyStep);
}

/** Whether it reads that result whenever the step succeeds, and not only under some condition. */
export function needsResultOf(template: Template, stepName: string): boolean {
  return readersIn(template).certain.has(stepName);
}

/** A node's result. Throws StepError if it was left out: to take it as absent would put a default in its place. */
export function resultOf({ outputs, message = '', displayName }: NodeStatus): string | undefined {
  const at = outputs?.result === undefined ? message.indexOf(resultLeftOutNote) : -1;
  if (at < 0) return outputs?.result;
  throw new StepError(`the result of ${displayName} cannot be read: ${message.slice(at + resultLeftOutNote.length)}`);
}

function readersIn(template: Template): Readers {
  let readers = known.get(template);
  if (!readers) known.set(template, (readers = findReaders(template)));
  return readers;
}

function findReaders(template: Template): Readers {
  const matches = JSON.stringify(template).matchAll(looseReference);
  const loose = matches.map(([, dotted, quoted]) => dotted ?? quoted ?? anyStep);
  const members: DagTask[] = [...(template.steps ?? []).flat(), ...(template.dag?.tasks ?? [])];
  const always = referencesUnder([members.map(alwaysEvaluated), template.outputs], 'result').filter(
    ({ optional }) => !optional,
  );
  return {
    possible: new Set([...loose, ...referencesUnder(template, 'result').flatMap(stepOfResult)]),
    certain: new Set(always.flatMap(stepOfResult)),
  };
}

function alwaysEvaluated({ depends = '', when, withParam, arguments: given }: DagTask): unknown {
  if (/[.!|]/.test(depends.replaceAll('.Succeeded', ''))) return undefined;
  return when || withParam ? [when, withParam] : given;
}

function stepOfResult({ name }: Reference): string[] {
  return /^(?:steps|tasks)\.([^.]+)\.outputs\.result$/.exec(name)?.slice(1) ?? [];
}

/** The references in those texts under a value that hold the word. */
export function referencesUnder(value: unknown, word: string, field = ''): Reference[] {
  if (Array.isArray(value)) return value.flatMap((item) => referencesUnder(item, word));
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => referencesUnder(inner, word, key));
  if (typeof value !== 'string' || !value.includes(word)) return [];
  try {
    return expressionFields.has(field) && !value.includes('{{') ? expressionReferences(value) : referencesIn(value);
  } catch (error) {
    if (error instanceof ExpressionError) return [];
    throw error;
  }
}
