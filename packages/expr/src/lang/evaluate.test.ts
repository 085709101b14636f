import { describe, expect, test, vi } from 'vitest';
import {
  checkExpression,
  evaluate,
  evaluateCondition,
  expressionReferences,
  layered,
  type Variables,
  variablesOf,
} from '../index.ts';
import { environmentOf, errorOf, NOW, valueOf } from '../testing/environment.ts';

const variables = {
  'inputs.parameters': '[]',
  'inputs.parameters.count': '3',
  'inputs.parameters.my-name': 'Ada',
  'workflow.labels.app.kubernetes.io/name': 'demo',
  'steps.skipped.outputs.result': null,
  item: { id: (JSON as any).rawJSON('9007199254740993'), tags: ['a', 'b'] },
  response: { statusCode: 201, headers: { Server: ['x'] } },
  last: new Date(NOW - 90_000),
};

describe('variables', () => {
  test.each([
    ['asInt(inputs.parameters.count) * 2', 6],
    ["inputs.parameters['my-name']", 'Ada'],
    ['inputs.parameters', { count: '3', 'my-name': 'Ada' }],
    ["workflow.labels['app.kubernetes.io/name']", 'demo'],
    ["steps.skipped.outputs.result ?? 'fallback'", 'fallback'],
    ["steps.skipped.outputs.result == ''", false],
    ["inputs.parameters.other ?? 'fallback'", 'fallback'],
    ['steps.other?.outputs.result', null],
    ["['count' in inputs.parameters, 'other' in inputs.parameters]", [true, false]],
    ["$env['item'].tags[1]", 'b'],
    ['item.id + 2', 9007199254740995n],
    ['response.statusCode % 100', 1],
    ["response.headers['Server'][0]", 'x'],
    ['(now() - last).Seconds()', 90],
    ['toJson(fromJSON(\'{"id": 12345678901234567890}\'))', '{"id":12345678901234567890}'],
    ["jsonpath('[9007199254740993]', '$[0]')", 9007199254740993n],
    ["'héllo'[1]", 'é'],
    ['[item.constructor, inputs.toString, {}.__proto__]', [null, null, null]],
    ['keys(fromJSON(\'{"__proto__": 1}\'))', ['__proto__']],
  ])('%s', (source, want) => {
    expect(valueOf(source, variables)).toEqual(want);
  });

  test('a path into a large scope takes one name at each level', () => {
    let taken = 0;
    const tasks: Variables = {
      get: (name) => (name === 'tasks.t7.status' ? 'Succeeded' : undefined),
      *namesUnder(prefix) {
        while (!prefix.endsWith('status.')) yield `${prefix}${taken++}`;
      },
    };
    expect(evaluate("'t7' in tasks && tasks.t7.status == 'Succeeded'", { ...environmentOf(), variables: tasks })).toBe(
      true,
    );
    expect(taken).toBe(4);
  });

  test('an inner layer hides an outer one, even with an absent value', () => {
    const both = layered(variablesOf({ 'a.x': null }), variablesOf({ 'a.x': '1', 'a.y': '2' }));
    expect([...both.namesUnder('a.')]).toEqual(['a.x', 'a.y']);
    expect(evaluate('a', { ...environmentOf(), variables: both })).toEqual({ x: null, y: '2' });
  });

  test('the clock and chance are left alone unless they are needed', () => {
    const env = { ...environmentOf(), now: vi.fn(), random: vi.fn() };
    evaluate("[sprig.date('2006', date('2024-01-01')), true ? 1 : now(), false && sprig.uuidv4()]", env);
    expect([env.now.mock.calls, env.random.mock.calls]).toEqual([[], []]);
  });
});

describe('errors', () => {
  test.each([
    ['1 + ▶nope', 'unknown name nope'],
    ['inputs.parameters.count ▶+ 1', 'invalid operation: string + int; convert one side with asInt()'],
    ['steps.▶other.outputs.result', 'unknown name steps.other'],
    ['1 + ▶asInt("x")', 'cannot convert "x" to an integer'],
    ['map([1], # ▶+ "a")', 'invalid operation'],
    ['▶upper()', 'upper takes 1 argument, not 0'],
    ['▶constructor("x")', 'unknown function constructor'],
    ['now().▶constructor()', 'time.Time has no method constructor'],
    ['(1 + 2▶', 'expected ")" but found the end'],
    ['1 ▶2', 'expected an operator but found "2"'],
    ["1 + ▶'open", 'this string is never closed'],
    ['▶# + 1', 'only in a predicate'],
    ['▶9223372036854775808', 'does not fit in 64 bits'],
  ])('%s', (marked, reason) => {
    const error = errorOf(() => valueOf(marked.replace('▶', ''), variables));
    expect(error.reason).toContain(reason);
    expect(error.offset).toBe(marked.indexOf('▶'));
  });

  test('the message gives the line and column, on one line', () => {
    expect(errorOf(() => valueOf('1 +\n  nope')).message).toBe('unknown name nope, at 2:3 of `1 + ▶nope`');
  });

  test('a condition must give a boolean', () => {
    expect(errorOf(() => evaluateCondition("'true'", environmentOf())).reason).toContain('must give true or false');
  });

  test.each(["sprig.trim('a') == 'a'", "asInt('1') == 1"])('%s needs the helpers', (source) => {
    expect(evaluateCondition(source, environmentOf())).toBe(true);
    expect(errorOf(() => evaluate(source, environmentOf(), { helpers: false })).reason).toContain('not available here');
    expect(errorOf(() => checkExpression(source, { helpers: false })).reason).toContain('not available here');
  });
});

describe('bounds', () => {
  test.each(
    [
      ['1..1000000000000', 'operations'],
      ['let l = 1..3000; map(l, map(l, 1))', 'operations'],
      ["repeat('a', 1000000000)", 'longer than'],
      ["reduce(1..60, #acc + #acc, 'a')", 'longer than'],
      ['flatten(reduce(1..60, [#acc, #acc], 1))', 'operations'],
      ['reduce(1..9000, [#acc], 1)', 'levels deep'],
      ["sprig.regexMatch('(a|b){900}', repeat('a', 1000000))", 'operations'],
      ["lastIndexOf(repeat('a', 1000000), repeat('a', 500000) + 'b')", 'operations'],
      ["date('2024-01-01').AddDate(999999999, 0, 0)", 'out of range'],
      ["'a' matches repeat('a{1000}', 1000)", 'repeats too much'],
      ["'a' matches '(' + repeat('a', 100) + ')(?i){1000}'", 'repeats too much'],
      ["'a' matches '(' + repeat('a', 100) + `\\Q(\\E){1000}`", 'repeats too much'],
      ["'a' matches '(?i)' + repeat(`[a-\\x{1e000}]`, 100)", 'operations'],
      ["map(1..10000, 'a' matches `\\pL` + string(#))", 'operations'],
      ["sprig.regexFindAll('a*b|a', repeat('a', 5000), -1)", 'operations'],
      ["map(1..100000, sprig.fromJson('{'))", 'operations'],
      ["let m = sprig.split(',', repeat(',', 50000)); map(1..10, keys(m))", 'operations'],
      ['('.repeat(9000), 'levels deep'],
      [`1${'+1'.repeat(9000)}`, 'levels deep'],
    ].map(([source = '', reason]) => ({ source, reason })),
  )('$source', ({ source, reason }) => {
    expect(errorOf(() => valueOf(source)).reason).toContain(reason);
    expect(valueOf('1 + 1')).toBe(2);
  });

  test.each([
    ["len(filter(map(1..20000, 'file-' + string(#) + '.csv'), # matches `^file-\\d+7\\.csv$`))", 1999],
    ["len(sprig.regexReplaceAll(`(\\w+) `, repeat('word ', 20000), '$1'))", 80_000],
    ['len(toJson(map(1..100000, # * 2))) > 0', true],
    ['len(jsonpath(\'[\' + repeat(`{"a":1,"b":"text"},`, 15000) + \'{}]\', \'$[?(@.a > 0)].b\'))', 15_000],
    ["repeat('a line\\n', 37000) matches `(?m)^error: \\w+ (failed|timed out)$`", false],
  ])('leave room for %s', (source, want) => {
    expect(valueOf(source)).toBe(want);
  });

  test('a pattern that makes other engines backtrack is harmless', () => {
    expect(valueOf("repeat('a', 5000) + '!' matches '^(a+)+$'")).toBe(false);
  });
});

test.each([
  ["steps['a-b'].outputs.result + item.x", ['steps.a-b.outputs.result', 'item.x']],
  ['tasks[inputs.parameters.name].id', ['tasks', 'inputs.parameters.name']],
  ['let a = b; map(a, #.c + sprig.trim(d))', ['b', 'd']],
  ['a < b < c', ['a', 'b', 'c?']],
  ['(a ?? b) + c?.d', ['a?', 'b', 'c.d?']],
  ["a != nil ? b : sprig.default('x', c)", ['a?', 'b?', 'c?']],
])('%s mentions %j', (source, want) => {
  expect(expressionReferences(source).map(({ name, optional }) => name + (optional ? '?' : ''))).toEqual(want);
});
