import { expect, test } from 'vitest';
import { formatTerm, matchesLabelSelector, matchesTerms, parseFieldSelector, parseLabelSelector } from './selectors.ts';

const labels = new Map(
  Object.entries({ app: 'web', 'a.io/tier': 'db', count: '9007199254740993', empty: '', in: 'in' }),
);

test.each([
  ['', true],
  ['app=web', true],
  [' app == web ', true],
  ['app!=web', false],
  ['other!=web', true],
  ['app in (db, web)', true],
  ['app notin (db,web)', false],
  ['other notin (db)', true],
  ['other in (db)', false],
  ['app,!other,a.io/tier=db', true],
  ['app,other', false],
  ['!app', false],
  ['empty=', true],
  ['empty=,app', true],
  ['empty in (a,)', true],
  ['in in (in)', true],
  ['count>9007199254740992', true],
  ['count < 3', false],
  ['app>1', false],
  ['other<1', false],
])('label selector %j gives %s', (text, want) => {
  const terms = parseLabelSelector(text);
  expect(matchesTerms(terms, (key) => labels.get(key))).toBe(want);
  expect(parseLabelSelector(terms.map(formatTerm).join(','))).toEqual(terms);
});

test.each([
  ['a=b,', 'expected a key, but found the end'],
  ['a=b c', 'expected "," or the end, but found "c"'],
  ['a >= 1', 'expected a whole number, but found "="'],
  ['a > 1.5', 'expected a whole number'],
  ['a in b', 'expected "("'],
  ['a in (b', 'expected "," or ")"'],
  ['a ~ b', 'expected one of'],
  ['a == "b"', 'the value "\\"b\\"" must be'],
  ['status.conditions.#(type=="Ready")', 'the key "status.conditions.#" must be'],
  [`${'a'.repeat(64)}=b`, 'at most 63'],
])('label selector %j is refused', (text, reason) => {
  expect(() => parseLabelSelector(text)).toThrow(reason);
});

test.each([
  [undefined, true],
  [{}, true],
  [{ matchLabels: { app: 'web' } }, true],
  [{ matchLabels: { app: 'db' } }, false],
  [{ matchLabels: { app: 'web' }, matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['web'] }] }, false],
  [{ matchExpressions: [{ key: 'constructor', operator: 'DoesNotExist' }] }, true],
])('structured selector %j gives %s', (selector, want) => {
  expect(matchesLabelSelector(selector, { app: 'web' })).toBe(want);
});

test('a structured selector with an unknown operator is refused', () => {
  expect(() => matchesLabelSelector({ matchExpressions: [{ key: 'a', operator: 'Is' }] }, {})).toThrow('must be In,');
});

test('field selectors have three operators and escapes', () => {
  expect(parseFieldSelector('')).toEqual([]);
  expect(parseFieldSelector(String.raw`a.b=x,c==,d!=e(0:f\,g\=\\)`)).toEqual([
    { field: 'a.b', negated: false, value: 'x' },
    { field: 'c', negated: false, value: '' },
    { field: 'd', negated: true, value: 'e(0:f,g=\\)' },
  ]);
});

test.each(['name', '=x', 'a=b=c', 'a=b\\'])('field selector %j is refused', (text) => {
  expect(() => parseFieldSelector(text)).toThrow('invalid selector');
});
