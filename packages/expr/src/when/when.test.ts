import { expect, test } from 'vitest';
import { errorOf } from '../testing/environment.ts';
import { evaluateWhen } from './when.ts';

// In these two tables the values, and which rows fail, are as govaluate 3 has them.

test.each([
  ['heads == heads', true],
  ['heads == tails', false],
  ['Error in (Failed, Error)', true],
  ['Error IN (Failed, Skipped)', false],
  ['a < b', true],
  ['1/2 == 0.5', true],
  ["1 == '1'", false],
  ['10 > 9', true],
  ["'10' > '9'", false],
  ['\'a-b\' == "a-b"', true],
  ["[a b] == 'a b'", true],
  ['true == true', true],
  ['True == true', false],
  ['!(a == b) && (1 < 2 || false)', true],
  ['heads =~ hea', true],
  ["heads !~ '^t'", true],
  ['1 + 2 * 3 == 7', true],
  ['2 ** 3 ** 2 == 64', true],
  ['10 - 2 - 3 == 5', true],
  ['7 % 4 == 3', true],
  ['-1 < 0', true],
  ['a + 1 == a1', true],
  ['(6 & 3) == 2 && (1 << 3) == 8 && (6 ^ 3) == 5', true],
  ['(true ? a : b) == a', true],
  ['(false ? a : b) == b', true],
  ['0x10 == 16', true],
  ['1.50 == 1.5', true],
  ['007 == 7', true],
  ["'2024-03-01' < '2024-03-02 10:00'", true],
  ["'2024-03-01T02:00:00+02:00' == '2024-03-01'", true],
  ['false && 1', false],
  ['true || 1', true],
  ['a_b == a_b', true],
  ["'' == ''", true],
])('%s', (source, want) => {
  expect(evaluateWhen(source)).toEqual(want);
});

test.each([
  ['a-b == a-b', "'a' is not a number"],
  ['a', "Expected boolean evaluation for 'when'. Got a"],
  ['1 && true', "'1' is not true or false"],
  ['a < 1', "'1' is not a string"],
  ['== a', 'expected a value but found "="'],
  ['a == ', 'expected a value but found the end'],
  ['a b == c', 'expected an operator but found "b"'],
  ['(a == a', 'expected ")" but found the end'],
  ["'a == a", 'expected a value but found "\'"'],
  ['1a == 1a', 'expected an operator but found "a"'],
  ['a = a', 'expected an operator but found "="'],
  ["a =~ '('", 'error parsing regexp: missing closing ): `(`'],
])('%s fails', (source, reason) => {
  expect(errorOf(() => evaluateWhen(source)).reason).toContain(reason);
});

test.each([
  { name: 'nothing', text: ' ', want: true },
  { name: 'a list of one', text: 'a in (a)', want: true },
  { name: 'a word with a dot', text: 'v1.2 == v1.2', want: true },
  { name: 'operators without spaces', text: '1==-1', want: false },
  { name: 'the other quote inside a string', text: `"it's" == "it's"`, want: true },
  { name: 'integers that a float would confuse', text: '9007199254740993 == 9007199254740992', want: false },
  { name: 'a long chain', text: Array.from({ length: 20_000 }, () => 'a == a').join(' && '), want: true },
])('takes $name', ({ text, want }) => {
  expect(evaluateWhen(text)).toBe(want);
});

test('an error points at the operator and says how to mend it', () => {
  const error = errorOf(() => evaluateWhen('my-step == x'));
  expect(error.offset).toBe(2);
  expect(error.message).toMatch(/^Invalid 'when' expression: 'my' is not a number .*put it in quotes/);
});

test('reading dates counts as work', () => {
  const among = (count) => `'2024-01-02' in (${"'2024-01-01', ".repeat(count)}'2024-01-02')`;
  expect(evaluateWhen(among(1000))).toBe(true);
  expect(errorOf(() => evaluateWhen(among(50_000))).reason).toContain('operations');
});
