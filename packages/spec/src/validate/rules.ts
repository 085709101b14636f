import { didYouMean, DurationError, parseDuration } from '@tiphys/core';
import { hasTags } from '@tiphys/expr';
import type { Place } from './place.ts';

// Small rules that many fields share. A value with a tag in it is not known yet, and passes.

interface NameRule {
  readonly pattern: RegExp;
  readonly wording: string;
  readonly allowsTags?: boolean;
}

/** Templates, and steps, tasks and containers as they run. */
export const NODE_NAME: NameRule = {
  pattern: /^[a-zA-Z0-9][-a-zA-Z0-9]{0,127}$/,
  wording:
    "must consist of at most 128 alpha-numeric characters or '-', and must start with an alpha-numeric character",
};

/** Steps, tasks and containers as they are written. */
export const MEMBER_NAME: NameRule = { ...NODE_NAME, allowsTags: true };

/** Parameters and artifacts. */
export const VALUE_NAME: NameRule = {
  pattern: /^[-\w]+$/,
  wording: "must consist of alpha-numeric characters, '_' or '-'",
  allowsTags: true,
};

export function checkName(name: string | undefined, rule: NameRule, place: Place): void {
  if (!name) place.error('name is required');
  else if (!rule.pattern.test(name) && !(rule.allowsTags && hasTags(name)))
    place.error(`'${name}' is invalid: name ${rule.wording}`);
}

/** `seen` carries names over from an earlier list. */
export function checkNames(
  items: readonly { name?: string }[] | undefined,
  rule: NameRule,
  place: Place,
  seen = new Set<string>(),
): void {
  for (const [index, { name }] of (items ?? []).entries()) {
    checkName(name, rule, place.at(index, 'name'));
    if (name && seen.has(name)) place.at(index, 'name').error(`'${name}' is not unique. Rename one of them.`);
    if (name) seen.add(name);
  }
}

export function checkChoice(value: string | undefined, choices: readonly string[], what: string, place: Place): void {
  if (!value || hasTags(value) || choices.includes(value)) return;
  place.error(
    `'${value}' is not a valid ${what}.${didYouMean(value, choices) || ` Use one of ${choices.join(', ')}.`}`,
  );
}

export function checkDuration(value: string | undefined, place: Place): void {
  if (!value || hasTags(value)) return;
  try {
    parseDuration(value);
  } catch (error) {
    if (!(error instanceof DurationError)) throw error;
    place.ifRun().error(error.message);
  }
}

/** The value of a field that holds a whole number, perhaps as text. */
export function integerOf(value: number | string | undefined): number | undefined {
  return /^[-+]?\d+$/.test(String(value)) ? Number(value) : undefined;
}

export function checkInteger(value: number | string | undefined, minimum: number, place: Place): void {
  if (value === undefined || value === '' || hasTags(value)) return;
  const integer = integerOf(value);
  if (integer === undefined) place.error(`must be a whole number or a tag, but is "${value}"`);
  else if (integer < minimum) place.error(`must be at least ${minimum}, but is ${value}`);
}

/** Which of the fields are set. Go clients write an unset string as "" and an unset list as []. */
export function fieldsSet<T extends object, Field extends keyof T>(value: T, fields: readonly Field[]): Field[] {
  return fields.filter((field) => {
    const given = value[field];
    return Array.isArray(given) ? given.length > 0 : given !== undefined && given !== '';
  });
}

/** Each item of a list with its place. */
export function each<T>(items: readonly T[] | undefined, place: Place): [item: T, place: Place][] {
  return (items ?? []).map((item, index) => [item, place.at(index)]);
}
