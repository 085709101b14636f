import {
  isBigNumber,
  isRecord,
  limits,
  messageOf,
  parseJsonVerbatim,
  type JsonValue,
  type WorkflowStep,
} from '@tiphys/core';
import { sprintf, substitute, substituteDeep, variablesOf, type Environment, type Variables } from '@tiphys/expr';
import { StepError } from '../step-error.ts';

const longestFormat = 1000;

/** A loop's list. That of a sequence is never held whole. */
export interface Items {
  readonly length: number;
  at(position: number): JsonValue | undefined;
}

export function isLoop({ withItems, withParam, withSequence }: WorkflowStep): boolean {
  return Boolean(withItems?.length || withParam || withSequence);
}

export function expandItems(step: WorkflowStep, env: Environment): Items {
  const range = substituteDeep(step.withSequence, env);
  env.unknowns?.insist(range);
  if (range) return sequence(range);
  const items = step.withParam
    ? parseList(substitute(step.withParam, env), env)
    : substituteDeep(step.withItems ?? [], env);
  checkCount(items.length);
  return items;
}

function checkLength(field: string, length: number): void {
  if (length <= limits.loopText) return;
  throw new StepError(
    `${field} gives more than ${limits.loopText} characters. Loop over names or keys, not over data.`,
  );
}

function checkCount(count: number): void {
  if (count <= limits.loopItems) return;
  throw new StepError(`the loop has ${count} items, above the limit of ${limits.loopItems}. Work on them in batches.`);
}

function parseList(text: string, { unknowns }: Environment): JsonValue[] {
  unknowns?.insist(text);
  checkLength('withParam', text.length);
  const refuse = (reason: string): StepError =>
    new StepError(`withParam value could not be parsed as a JSON list: ${text.trim().slice(0, 200)}: ${reason}`);
  let parsed: unknown;
  try {
    parsed = parseJsonVerbatim(text);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  if (parsed !== null && !Array.isArray(parsed)) throw refuse('it is JSON, but not a list');
  return (parsed ?? []) as JsonValue[];
}

function sequence({ count, start = 0, end, format }: NonNullable<WorkflowStep['withSequence']>): Items {
  const first = wholeNumber('start', start);
  const last = end === undefined ? undefined : wholeNumber('end', end);
  const length = last === undefined ? Math.max(0, wholeNumber('count', count ?? '')) : Math.abs(last - first) + 1;
  const direction = last !== undefined && last < first ? -1 : 1;
  checkCount(length);
  if (format && format.length > longestFormat) {
    throw new StepError(`withSequence.format may have at most ${longestFormat} characters`);
  }
  const at = (position: number): string => {
    const number = first + position * direction;
    return format ? sprintf(format, number) : String(number);
  };
  const characters = length > 0 ? Math.min(at(0).length, at(length - 1).length) : 0;
  if (characters > limits.shortSequenceItem) checkLength('withSequence', characters * length);
  return { length, at };
}

function wholeNumber(field: string, given: string | number): number {
  if (/^\s*[+-]?\d{1,15}\s*$/.test(String(given))) return Number(given);
  throw new StepError(`withSequence.${field} must be a whole number, but is "${given}"`);
}

/** `item`, and `item.<key>` for a map. Like all variables they are strings. */
export function itemVariables(item: JsonValue): Variables {
  const fields = isRecord(item) ? Object.entries(item).map(([key, value]) => [`item.${key}`, itemText(value)]) : [];
  return variablesOf({ item: itemText(item), ...(Object.fromEntries(fields) as Record<string, string>) });
}

/** `<step>(<index>:<label>)`, less the step. */
export function memberSuffix(item: JsonValue, index: number): string {
  return `(${index}:${itemLabel(item).replaceAll(/[()]/g, '')})`;
}

function itemLabel(item: JsonValue): string {
  if (Array.isArray(item)) return `[${item.map(itemText).join(' ')}]`;
  if (!isRecord(item)) return itemText(item);
  return Object.entries(item)
    .map(([key, value]) => `${key}:${itemText(value)}`)
    .sort()
    .join(',');
}

/** Maps and lists come out as Go writes them: top-level keys sorted, and `<`, `>` and `&` escaped. */
function itemText(item: JsonValue): string {
  if (typeof item === 'string') return item;
  if (isBigNumber(item)) return item.rawJSON;
  const json = isRecord(item)
    ? `{${Object.keys(item)
        .sort()
        .map((key) => `${JSON.stringify(key)}:${JSON.stringify(item[key])}`)
        .join(',')}}`
    : JSON.stringify(item);
  return json.replaceAll(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
}
