import { isRecord, type Path } from '@tiphys/core';
import { ExpressionError, expressionReferences, hasTags, referencesIn } from '@tiphys/expr';

const expressionField = /(?:^|\.)(?:expression|fromExpression|failureStrategy\.when)$/;

/** A text in a spec that reads variables. */
export interface Reading {
  path: Path;
  text: string;
  /** Once for each mention. */
  names: string[];
}

/** All such texts and keys in a value, but those of inline templates. */
export function* readingsIn(value: unknown, path: Path = []): Iterable<Reading> {
  if (typeof value === 'string') {
    const names = namesIn(value, path);
    if (names.length > 0) yield { path, text: value, names };
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* readingsIn(item, [...path, index]);
  } else if (isRecord(value)) {
    for (const [key, item] of Object.entries(value)) {
      yield* readingsIn(key, path);
      if (key !== 'inline') yield* readingsIn(item, [...path, key]);
    }
  }
}

function namesIn(text: string, path: Path): string[] {
  try {
    const isExpression = !hasTags(text) && expressionField.test(path.slice(-2).join('.'));
    return (isExpression ? expressionReferences(text) : referencesIn(text)).map(({ name }) => name);
  } catch (error) {
    // Another check reports that.
    if (error instanceof ExpressionError) return [];
    throw error;
  }
}
