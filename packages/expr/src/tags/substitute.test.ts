import { describe, expect, test } from 'vitest';
import { checkTags, referencesIn, soleTag, substitute, substituteDeep, UnresolvedTagError } from '../index.ts';
import { environmentOf, errorOf } from '../testing/environment.ts';

const bigNumber = (JSON as any).rawJSON('9007199254740993');
const env = environmentOf({
  'inputs.parameters.n': '2',
  'inputs.parameters.which': 'n',
  'inputs.parameters.tag': '{{workflow.name}} {{=1}}',
  'inputs.parameters.hostile': `' + workflow.name + "\\\n`,
  'inputs.parameters.code': 'workflow.name',
  'steps.skipped.outputs.result': null,
  'workflow.name': 'demo',
  item: { b: 'line\n"two"', a: [1, '<'], id: bigNumber },
});

describe('substitute', () => {
  test.each([
    ['{{workflow.name}}-{{ inputs.parameters.n }}', 'demo-2'],
    ['{{inputs.parameters.{{inputs.parameters.which}}}}', '2'],
    ['{"a":{"n":{{inputs.parameters.n}}}}', '{"a":{"n":2}}'],
    ['{{{workflow.name}}}', '{demo}'],
    ['{{item.b}}', 'line\n"two"'],
    ['{{item.id}}', '9007199254740993'],
    ['{{item}}', '{"a":[1,"\\u003c"],"b":"line\\n\\"two\\"","id":9007199254740993}'],
    ['{{=asInt(inputs.parameters.n) * 10}}', '20'],
    ['{{= 7 / 2 }} {{=4 / 2}} {{=[1, "a"]}} {{=true}}', '3.5 2 [1,"a"] true'],
    ['{{=now()}}', '2031-07-04T12:00:00Z'],
    ['{{=toJson({a: {b: 1}})}}', '{"a":{"b":1}}'],
    ["{{='}}'}}", '}}'],
    ["{{=steps.skipped.outputs.result ?? 'fallback'}}", 'fallback'],
    ['{{={{inputs.parameters.n}} + 1}}', '3'],
    ["{{=inputs.parameters['{{inputs.parameters.which}}']}}", '2'],
    ['{{=inputs.parameters.{{inputs.parameters.which}}}}', '2'],
    ['{{ if {{workflow.name}} }}', '{{ if demo }}'],
  ])('%s', (text, want) => {
    expect(substitute(text, env)).toBe(want);
  });

  test.each([
    '{{ .Values.image }}',
    '{{retries}}',
    '{{=retries + 1}}',
    '{{}}',
    '{{ open',
    'close }}',
    '${{ matrix.os }}',
  ])('leaves %s alone', (text) => {
    expect(substitute(text, env)).toBe(text);
  });

  test.each([
    ['{{inputs.parameters.tag}}', '{{workflow.name}} {{=1}}'],
    ['{{=inputs.parameters.tag}}', '{{workflow.name}} {{=1}}'],
    ["{{='{{inputs.parameters.hostile}}'}}", `' + workflow.name + "\\\n`],
    ['{{="{{inputs.parameters.hostile}}"}}', `' + workflow.name + "\\\n`],
    ['{{={{inputs.parameters.code}}}}', 'workflow.name'],
  ])('never takes a value for code in %s', (text, want) => {
    expect(substitute(text, env)).toBe(want);
  });

  test.each([
    ['a {{steps.x.id}}', 'steps.x.id'],
    ['{{item.nope}}', 'item.nope'],
    ['{{=tasks.x.outputs.result}}', 'tasks.x.outputs.result'],
    ['{{=steps.x.id}}', 'steps.x.id'],
    ['{{=inputs.parameters.nope}}', 'inputs.parameters.nope'],
    ['{{inputs.parameters.{{workflow.name}}}}', 'inputs.parameters.demo'],
  ])('%s does not resolve, unless it is kept for later', (text, name) => {
    const error = errorOf(() => substitute(text, env));
    expect(error).toBeInstanceOf(UnresolvedTagError);
    expect(error.variable).toBe(name);
    expect(substitute(text, env, { keep: (unknown) => unknown === name })).toBe(
      text.replace('{{workflow.name}}', 'demo'),
    );
  });

  test.each([
    ['{{steps.skipped.outputs.result}}', 'has no value'],
    ['{{=steps.skipped.outputs.result}}', 'gives nil'],
    ["{{=steps.skipped.outputs.result + '-x'}}", 'invalid operation: nil + string'],
    ['{{=1 +}}', 'expected a value'],
    ["{{=repeat('a', 9000000)}}".repeat(2), 'longer than'],
  ])('%s fails', (text, reason) => {
    const error = errorOf(() => substitute(text, env, { keep: () => true }));
    expect(error.reason).toContain(reason);
    expect(error).not.toBeInstanceOf(UnresolvedTagError);
  });

  test('pays for each value in an expression that only looks like JSON', () => {
    const text = `{{=[${'{{a}},'.repeat(20_000)}]}}`;
    expect(errorOf(() => substitute(text, environmentOf({ a: '1x' }))).reason).toContain('operations');
  });

  test.each(['{{', '{{=', "{{='", '{{ {{a}} '])('gets through a long run of %s', (piece) => {
    const text = piece.repeat(100_000);
    expect(substitute(text, env)).toHaveLength(text.length);
  });
});

describe('substituteDeep', () => {
  test('replaces in keys and values, and shares what does not change', () => {
    const input = { '{{workflow.name}}': ['{{item.b}}', 1, bigNumber], plain: { a: 'b' }, foreign: ['{{other}}'] };
    const output: any = substituteDeep(input, env);
    expect(JSON.stringify(output.demo)).toBe('["line\\n\\"two\\"",1,9007199254740993]');
    expect(output.plain).toBe(input.plain);
    expect(output.foreign).toBe(input.foreign);
    expect(substituteDeep(input.plain, env)).toBe(input.plain);
  });

  test('treats __proto__ as a key like any other', () => {
    const output = substituteDeep({ '{{key}}': { a: 1 } }, environmentOf({ key: '__proto__' }));
    expect(Object.keys(output)).toEqual(['__proto__']);
    expect(Object.getPrototypeOf(output)).toBe(Object.prototype);
  });
});

test.each([
  ['a {{ b.c }} {{=1 + d.e}}', ['b.c@2', 'd.e@19']],
  ['{{tasks.{{item}}.id}}', ['tasks@0', 'item@8']],
  ["{{=steps['{{item}}'].id}}", ['steps@0', 'item@10']],
  ['{{=1 +}}', []],
])('%s refers to %j', (text, want) => {
  expect(referencesIn(text).map(({ name, offset }) => `${name}@${offset}`)).toEqual(want);
});

test('checkTags finds a call that could never work', () => {
  expect(errorOf(() => checkTags('{{=true ? 1 : nope(2)}}')).reason).toBe('unknown function nope');
});

test.each([
  ['{{ a.b }}', 'a.b'],
  ['{{a}} ', undefined],
  ['{{a}}{{b}}', undefined],
  ['{{=a}}', undefined],
])('the sole tag of "%s" is %s', (text, want) => {
  expect(soleTag(text)).toBe(want);
});
