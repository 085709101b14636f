import { spend } from '../budget.ts';
import type { Cursor } from '../cursor.ts';
import { compare, type Datum, equal, isNumeric } from '../data/datum.ts';
import { located } from '../errors.ts';
import { unescape } from '../go/quote.ts';
import { matches } from '../go/regexp.ts';
import { applyBinary } from '../lang/operators.ts';
import { type Filter, type Path, select, type Step } from './select.ts';

type Operand = (item: Datum, root: Datum) => Datum | undefined;

const NAME = /(?:[^\s.,[\](){}$@*=!<>&|'"\\]|\\[^])+/y;
const INTEGER = /-?\d{1,15}/y;
const FROM_END = /\(\s*@\.length\s*-\s*[1-9]\d{0,14}\s*\)/y;
const NUMBER = /-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?/y;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*'/y;
const SLASHED = /\/[^/\\]*(?:\\[^][^/\\]*)*\/i?/y;
const COMPARISON = /[=!<>]=|=~|[<>]|(?:not )?in\b/y;

const comparable = (a: Datum, b: Datum): boolean =>
  (isNumeric(a) && isNumeric(b)) || (typeof a === 'string' && typeof b === 'string');
const isIn = (item: Datum, items: Datum): boolean => Array.isArray(items) && items.some((other) => equal(item, other));

const COMPARISONS: Record<string, (a: Datum, b: Datum) => boolean> = {
  '==': equal,
  '!=': (a, b) => !equal(a, b),
  '<': (a, b) => comparable(a, b) && compare(a, b) < 0,
  '>': (a, b) => comparable(a, b) && compare(a, b) > 0,
  '<=': (a, b) => comparable(a, b) && compare(a, b) <= 0,
  '>=': (a, b) => comparable(a, b) && compare(a, b) >= 0,
  '=~': (a, b) => typeof a === 'string' && typeof b === 'string' && matches(b, a),
  in: isIn,
  'not in': (a, b) => !isIn(a, b),
};

/** Reads as much of a path as there is. The syntax is the same in `jsonpath()` and in kubectl's templates. */
export function readPath(cursor: Cursor): Path {
  const fromRoot = cursor.take('$');
  const steps: Step[] = [];
  if (!fromRoot && !cursor.take('@')) steps.push(...readName(cursor));
  for (;;) {
    if (cursor.take('..')) steps.push({ kind: 'descend' }, ...readName(cursor));
    else if (cursor.take('.')) steps.push(...readName(cursor));
    else if (cursor.take('[')) steps.push(cursor.nested(() => readBrackets(cursor)));
    else return { fromRoot, steps };
  }
}

export function readQuoted(cursor: Cursor): string | undefined {
  const at = cursor.offset;
  const quoted = cursor.match(QUOTED);
  try {
    // As in a bare name, a dot may be escaped.
    return quoted && unescape(quoted.slice(1, -1).replaceAll(/\\[^]/g, (pair) => (pair === '\\.' ? '.' : pair)));
  } catch (error) {
    throw located(error, cursor.source, at);
  }
}

function readName(cursor: Cursor): Step[] {
  if (cursor.take('*')) return [{ kind: 'all' }];
  const name = cursor.match(NAME);
  return name ? [{ kind: 'keys', keys: [name.replaceAll(/\\([^])/g, '$1')] }] : [];
}

function readBrackets(cursor: Cursor): Step {
  const step = readSelector(cursor.skipSpace());
  cursor.expect(']');
  return step;
}

function readSelector(cursor: Cursor): Step {
  if (cursor.take('*')) return { kind: 'all' };
  if (cursor.take('?')) return { kind: 'filter', test: readDisjunction(cursor) };
  const fromEnd = cursor.match(FROM_END);
  if (fromEnd) return { kind: 'keys', keys: [-Number(fromEnd.replaceAll(/\D/g, ''))] };
  const first = readQuoted(cursor) ?? readInteger(cursor);
  if (typeof first !== 'string' && cursor.skipSpace().take(':')) {
    const end = readInteger(cursor);
    const stride = (cursor.skipSpace().take(':') ? readInteger(cursor) : undefined) ?? 1;
    if (stride === 0) throw cursor.error('the step of a slice cannot be 0');
    return { kind: 'slice', start: first, end, stride };
  }
  const keys: (string | number)[] = [];
  for (let key = first; ; key = readQuoted(cursor.skipSpace()) ?? readInteger(cursor)) {
    if (key === undefined) throw cursor.unexpected('an index, a quoted key, * or ?(…)');
    keys.push(key);
    if (!cursor.skipSpace().take(',')) return { kind: 'keys', keys };
  }
}

function readInteger(cursor: Cursor): number | undefined {
  const digits = cursor.skipSpace().match(INTEGER);
  return digits === undefined ? undefined : Number(digits);
}

function readSeries<T>(cursor: Cursor, separator: string, read: (cursor: Cursor) => T): T[] {
  const terms = [read(cursor)];
  while (cursor.skipSpace().take(separator)) terms.push(read(cursor));
  return terms;
}

function readDisjunction(cursor: Cursor): Filter {
  const alternatives = readSeries(cursor, '||', () => readSeries(cursor, '&&', readTest));
  const cost = alternatives.flat().length;
  return (item, root) => {
    spend(cost);
    return alternatives.some((tests) => tests.every((test) => test(item, root)));
  };
}

function readTest(cursor: Cursor): Filter {
  if (cursor.skipSpace().take('!')) {
    const test = cursor.nested(() => readTest(cursor));
    return (item, root) => !test(item, root);
  }
  if (cursor.take('(')) {
    const test = cursor.nested(() => readDisjunction(cursor));
    cursor.expect(')');
    return test;
  }
  const left = readSum(cursor);
  const holds = COMPARISONS[cursor.skipSpace().match(COMPARISON) ?? ''];
  if (!holds) return (item, root) => (left(item, root) ?? false) !== false;
  const right = readSum(cursor);
  return (item, root) => {
    const [a, b] = [left(item, root), right(item, root)];
    return a !== undefined && b !== undefined && holds(a, b);
  };
}

function readSum(cursor: Cursor): Operand {
  return readArithmetic(cursor, /[-+]/y, () => readArithmetic(cursor, /[*/%]/y, () => readOperand(cursor)));
}

function readArithmetic(cursor: Cursor, operators: RegExp, readTerm: () => Operand): Operand {
  const first = readTerm();
  const terms: [operator: string, term: Operand][] = [];
  for (let operator; (operator = cursor.skipSpace().match(operators));) terms.push([operator, readTerm()]);
  return (item, root) =>
    terms.reduce((total, [operator, term]) => calculate(total, operator, term(item, root)), first(item, root));
}

function calculate(a: Datum = null, operator: string, b: Datum = null): Datum | undefined {
  spend(1);
  if (!isNumeric(a) || !isNumeric(b)) return undefined;
  return operator === '%' ? Number(a) % Number(b) : applyBinary(operator, a, b);
}

function readOperand(cursor: Cursor): Operand {
  if (cursor.skipSpace().sees('@') || cursor.sees('$')) {
    const path = readPath(cursor);
    return (item, root) => select(path, item, root)[0];
  }
  const value = readLiteral(cursor);
  return () => value;
}

function readLiteral(cursor: Cursor): Datum {
  if (cursor.skipSpace().take('[')) {
    const items = cursor.nested(() => readSeries(cursor, ',', readLiteral));
    cursor.expect(']');
    return items;
  }
  const digits = cursor.match(NUMBER);
  if (digits) return /^-?\d{1,100}$/.test(digits) ? BigInt(digits) : Number(digits);
  const word = cursor.match(/true|false|null/y);
  if (word) return word === 'null' ? null : word === 'true';
  const slashed = cursor.match(SLASHED);
  if (slashed) return slashed.endsWith('i') ? `(?i)${slashed.slice(1, -2)}` : slashed.slice(1, -1);
  const quoted = readQuoted(cursor);
  if (quoted === undefined) throw cursor.unexpected('a path, a number or a quoted string');
  return quoted;
}
