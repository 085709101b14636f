import {
  formatTerm,
  isRecord,
  matchesTerm,
  matchesTerms,
  own,
  parseLabelSelector,
  type ResourceTemplate,
  type SelectorTerm,
} from '@tiphys/core';

export interface Conditions {
  success: SelectorTerm[];
  failure: SelectorTerm[];
}

export type Verdict = { phase: 'Succeeded' } | { phase: 'Failed'; reason: string };

export function conditionsOf({
  successCondition = '',
  failureCondition = '',
}: ResourceTemplate): Conditions | undefined {
  const conditions = { success: parseLabelSelector(successCondition), failure: parseLabelSelector(failureCondition) };
  return conditions.success.length + conditions.failure.length > 0 ? conditions : undefined;
}

/** Failure goes first, and any one of its terms suffices. Success needs all of its own. Undefined means neither yet. */
export function judge({ success, failure }: Conditions, object: unknown): Verdict | undefined {
  const lookUp = (path: string): string | undefined => textAt(object, path);
  const met = failure.find((term) => matchesTerm(term, lookUp));
  if (met) return { phase: 'Failed', reason: `failure condition '${formatTerm(met)}' evaluated true` };
  return matchesTerms(success, lookUp) ? { phase: 'Succeeded' } : undefined;
}

/** The value at a dotted path, in which a number indexes a list. */
function textAt(object: unknown, path: string): string | undefined {
  let value = object;
  for (const key of path.split('.')) {
    if (Array.isArray(value)) value = /^\d+$/.test(key) ? value[Number(key)] : undefined;
    else value = isRecord(value) ? own(value, key) : undefined;
  }
  if (value === undefined || typeof value === 'string') return value;
  return value === null ? '' : JSON.stringify(value);
}
