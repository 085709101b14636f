import { expect, test } from 'vitest';
import { evaluateDepends, parseDepends } from './depends.ts';
import { errorOf } from './testing/environment.ts';

const facts = new Set([
  'ok.Succeeded',
  'bad.Failed',
  'skip.Skipped',
  'svc.Daemoned',
  'gone.Omitted',
  'my-loop.AnySucceeded',
]);

test.each([
  ['', true],
  ['ok && skip && svc', true],
  ['bad', false],
  ['gone', false],
  ['bad.Failed && gone.Omitted', true],
  ['ok || bad && gone', true],
  ['(ok || bad) && gone', false],
  ['!bad && !(ok.Failed || ok.Errored)', true],
  ['my-loop.AnySucceeded\n  && !my-loop.AllFailed', true],
])('"%s" is %s', (text, want) => {
  expect(evaluateDepends(parseDepends(text), (task, result) => facts.has(`${task}.${result}`))).toBe(want);
});

test('lists each task once, and every reference', () => {
  expect(parseDepends('a.Failed || a && b')).toMatchObject({
    tasks: ['a', 'b'],
    references: [{ task: 'a', result: 'Failed' }, { task: 'a' }, { task: 'b' }],
  });
});

test('takes 20,000 terms', () => {
  const parsed = parseDepends(Array.from({ length: 20_000 }, (_, index) => `t${index}`).join(' && '));
  expect(evaluateDepends(parsed, (task) => task !== 't19999')).toBe(false);
});

test.each([
  ['a.▶Success', "task result 'Success' for task 'a' is invalid"],
  ['a ▶& b', 'expected && or ||'],
  ['a && ▶', "expected a task's name"],
  ['(a▶', 'expected ")"'],
])('%s fails', (marked, reason) => {
  const error = errorOf(() => parseDepends(marked.replace('▶', '')));
  expect(error.reason).toContain(reason);
  expect(error.offset).toBe(marked.indexOf('▶'));
});
