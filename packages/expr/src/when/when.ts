import { type ExpressionBudget, metered } from '../budget.ts';
import { cached } from '../cache.ts';
import { Cursor } from '../cursor.ts';
import type { Datum } from '../data/datum.ts';
import { ExpressionError, located } from '../errors.ts';
import { display } from '../go/display.ts';
import { SECOND } from '../go/duration.ts';
import { RFC3339 } from '../go/layout.ts';
import { parseTime } from '../go/parse-time.ts';
import { LEVELS, type Operator, PREFIXES } from './operators.ts';

type Thunk = () => Datum;

const NUMBER = /0x[\da-fA-F]+|\d+(?:\.\d*)?|\.\d+/y;
const WORD = /\p{L}(?:[\p{L}\p{N}_.]|\\[^])*/uy;
const ENCLOSED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'|\[[^\]\\]*(?:\\[^][^\]\\]*)*\]/y;
const OPERATOR = /\?\?|\|\||&&|\*\*|<<|>>|[=!]~|[=!<>]=|[-+*/%&|^<>?:]|(?:in|IN)(?![\p{L}\p{N}_.])/uy;

const PRECEDENCE = new Map(
  LEVELS.flatMap((operators, level) => Object.entries(operators).map(([symbol, apply]) => [symbol, { level, apply }])),
);

/** Quoted text in one of these forms is a timestamp, so that dates compare as dates. */
const DATE_LAYOUTS = [
  RFC3339,
  '2006-01-02',
  '2006-01-02 15:04',
  '2006-01-02 15:04:05',
  '2006-01-02 15:04:05-07:00',
  '2006-01-02T15Z0700',
  '2006-01-02T15:04Z0700',
  '2006-01-02T15:04:05Z0700',
  'Mon Jan _2 15:04:05 2006',
  'Mon Jan _2 15:04:05 MST 2006',
  'Mon Jan 02 15:04:05 -0700 2006',
  '3:04PM',
];

const compile = cached((text): Thunk => {
  const cursor = new Cursor(text);
  const whole = readOperation(cursor, 0);
  if (!cursor.atEnd) throw cursor.unexpected('an operator');
  return whole;
});

/** Decides a `when` whose tags have been substituted. Bare words are strings. Throws `ExpressionError`. */
export function evaluateWhen(text: string, budget?: ExpressionBudget): boolean {
  if (text.trim() === '') return true;
  let result: Datum;
  try {
    // Reading dates is work too. It has its own budget, so that the cache cannot change the result.
    result = metered(
      budget,
      metered(budget, () => compile(text)),
    );
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw located(error, text, 0);
    const hint = 'if a value can be empty or hold spaces or punctuation, put it in quotes';
    throw new ExpressionError(`Invalid 'when' expression: ${error.reason} (${hint})`, text, error.offset);
  }
  if (typeof result === 'boolean') return result;
  throw new ExpressionError(`Expected boolean evaluation for 'when'. Got ${display(result).slice(0, 60)}`, text, 0);
}

/** Operators of one level go from left to right in a loop, so a long chain needs no deep recursion. */
function readOperation(cursor: Cursor, minimum: number): Thunk {
  const first = readOperand(cursor);
  const steps: { at: number; apply: Operator; right: Thunk }[] = [];
  for (;;) {
    const at = cursor.skipSpace().offset;
    const operator = PRECEDENCE.get(cursor.match(OPERATOR) ?? '');
    if (!operator || operator.level < minimum) {
      cursor.offset = at;
      break;
    }
    steps.push({ at, apply: operator.apply, right: cursor.nested(() => readOperation(cursor, operator.level + 1)) });
  }
  if (steps.length === 0) return first;
  return () => steps.reduce((left, { at, apply, right }) => locating(cursor, at, () => apply(left, right)), first());
}

function readOperand(cursor: Cursor): Thunk {
  const at = cursor.skipSpace().offset;
  const prefix = PREFIXES[cursor.match(/[-!~]/y) ?? ''];
  if (prefix) {
    const operand = cursor.nested(() => readOperand(cursor));
    return () => locating(cursor, at, () => prefix(operand()));
  }
  if (cursor.take('(')) return cursor.nested(() => readGroup(cursor));
  const value = readLiteral(cursor);
  return () => value;
}

function readGroup(cursor: Cursor): Thunk {
  const first = readOperation(cursor, 0);
  const items = [first];
  while (cursor.take(',')) items.push(readOperation(cursor, 0));
  cursor.expect(')');
  return items.length === 1 ? first : () => items.map((item) => item());
}

function readLiteral(cursor: Cursor): Datum {
  const digits = cursor.match(NUMBER);
  // Floats would make two long IDs equal.
  if (digits)
    return /^\d{16,100}$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits);
  const word = cursor.match(WORD);
  if (word) return word === 'true' || word === 'false' ? word === 'true' : withoutBackslashes(word);
  const enclosed = cursor.match(ENCLOSED);
  if (!enclosed) throw cursor.unexpected('a value');
  const text = withoutBackslashes(enclosed.slice(1, -1));
  return enclosed.startsWith('[') ? text : (timestampOf(text) ?? text);
}

function withoutBackslashes(text: string): string {
  return text.replaceAll(/\\([^])/g, '$1');
}

function timestampOf(text: string): number | undefined {
  if (text.length > 40 || !/\d[-:]\d/.test(text)) return undefined;
  for (const layout of DATE_LAYOUTS) {
    const time = parseTime(layout, text);
    if (time) return Number(time.since1970(SECOND));
  }
  return undefined;
}

function locating(cursor: Cursor, at: number, work: Thunk): Datum {
  try {
    return work();
  } catch (error) {
    throw located(error, cursor.source, at);
  }
}
