import { spend, spendOnText } from '../budget.ts';
import {
  compare,
  conversionHint,
  type Datum,
  equal,
  isNumeric,
  truncateToInt,
  typeName,
  wrapInt,
} from '../data/datum.ts';
import { Fault } from '../errors.ts';
import { Duration } from '../go/duration.ts';
import { matches } from '../go/regexp.ts';
import { contains } from '../go/strings.ts';
import { Time } from '../go/time.ts';
import { keyOf } from './access.ts';

/** Gives `undefined` for types that it does not take. */
type Operator = (left: Datum, right: Datum) => Datum | undefined;

function arithmetic(onInts: (a: bigint, b: bigint) => bigint, onFloats: (a: number, b: number) => number): Operator {
  return (a, b) => (typeof a === 'bigint' && typeof b === 'bigint' ? wrapInt(onInts(a, b)) : floats(onFloats)(a, b));
}

function floats(operate: (a: number, b: number) => number): Operator {
  return (a, b) => (isNumeric(a) && isNumeric(b) ? operate(Number(a), Number(b)) : undefined);
}

/** A nil on either side makes the test false. */
function textTest(test: (text: string, part: string) => boolean): Operator {
  return (a, b) => {
    if (a === null || b === null) return false;
    if (typeof a !== 'string' || typeof b !== 'string') return undefined;
    spendOnText(a.length);
    return test(a, b);
  };
}

const sum = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);
const difference = arithmetic(
  (a, b) => a - b,
  (a, b) => a - b,
);
const product = arithmetic(
  (a, b) => a * b,
  (a, b) => a * b,
);

function add(a: Datum, b: Datum): Datum | undefined {
  if (typeof a === 'string' && typeof b === 'string') {
    spendOnText(a.length + b.length);
    return a + b;
  }
  if (a instanceof Time && b instanceof Duration) return a.add(b.nanoseconds);
  if (a instanceof Duration && b instanceof Time) return b.add(a.nanoseconds);
  if (a instanceof Duration && b instanceof Duration) return new Duration(a.nanoseconds + b.nanoseconds);
  return sum(a, b);
}

function subtract(a: Datum, b: Datum): Datum | undefined {
  if (a instanceof Time && b instanceof Time) return Duration.between(b.nanoseconds, a.nanoseconds);
  if (a instanceof Time && b instanceof Duration) return a.add(-b.nanoseconds);
  if (a instanceof Duration && b instanceof Duration) return new Duration(a.nanoseconds - b.nanoseconds);
  return difference(a, b);
}

function multiply(a: Datum, b: Datum): Datum | undefined {
  const [span, factor] = a instanceof Duration ? [a, b] : [b, a];
  if (!(span instanceof Duration) || !isNumeric(factor)) return product(a, b);
  return new Duration(
    typeof factor === 'bigint' ? span.nanoseconds * factor : truncateToInt(Number(span.rank) * factor),
  );
}

function remainder(a: Datum, b: Datum): Datum | undefined {
  if (typeof a !== 'bigint' || typeof b !== 'bigint') return undefined;
  if (b === 0n) throw new Fault('integer divide by zero');
  return a % b;
}

function range(from: Datum, to: Datum): Datum | undefined {
  if (!isNumeric(from) || !isNumeric(to)) return undefined;
  const [first = 0n, last = 0n] = [from, to].map((bound) => (typeof bound === 'bigint' ? bound : truncateToInt(bound)));
  const length = Math.max(0, Number(last - first) + 1);
  spend(length * 4);
  return Array.from({ length }, (_, index) => first + BigInt(index));
}

function isIn(item: Datum, collection: Datum): Datum | undefined {
  if (collection === null) return false;
  if (collection instanceof Map) return collection.has(keyOf(item));
  return Array.isArray(collection) ? collection.some((candidate) => equal(candidate, item)) : undefined;
}

const OPERATORS: Record<string, Operator> = {
  '==': equal,
  '!=': (a, b) => !equal(a, b),
  '<': (a, b) => compare(a, b) < 0,
  '>': (a, b) => compare(a, b) > 0,
  '<=': (a, b) => compare(a, b) <= 0,
  '>=': (a, b) => compare(a, b) >= 0,
  '+': add,
  '-': subtract,
  '*': multiply,
  '/': floats((a, b) => a / b),
  '%': remainder,
  '**': floats((a, b) => a ** b),
  '..': range,
  in: isIn,
  matches: textTest((text, pattern) => matches(pattern, text)),
  contains: textTest(contains),
  startsWith: textTest((text, part) => text.startsWith(part)),
  endsWith: textTest((text, part) => text.endsWith(part)),
};

export function applyBinary(operator: string, left: Datum, right: Datum): Datum {
  const result = OPERATORS[operator]?.(left, right);
  if (result !== undefined) return result;
  throw new Fault(`invalid operation: ${typeName(left)} ${operator} ${typeName(right)}${conversionHint(left, right)}`);
}

export function applyUnary(operator: string, operand: Datum): Datum {
  if (operator === '!' && typeof operand === 'boolean') return !operand;
  if (operator === '+' && isNumeric(operand)) return operand;
  if (operator === '-' && isNumeric(operand)) return typeof operand === 'bigint' ? wrapInt(-operand) : -operand;
  if (operator === '-' && operand instanceof Duration) return new Duration(-operand.nanoseconds);
  throw new Fault(`invalid operation: ${operator}${typeName(operand)}`);
}
