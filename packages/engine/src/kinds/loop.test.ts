import { describe, expect, test } from 'vitest';
import { play } from '../testing/stage.ts';

const passing = (value) => `arguments: {parameters: [{name: text, value: '${value}'}]}`;

describe('a loop', () => {
  test.each([
    { list: 'withItems: [a, 2, true]', tag: '{{item}}', want: { '0:a': 'a', '1:2': '2', '2:true': 'true' } },
    {
      list: 'withItems: [{v: 9, os: debian}]',
      tag: '{{item.os}} {{item}}',
      want: { '0:os:debian,v:9': 'debian {"os":"debian","v":9}' },
    },
    { list: 'withItems: [[a, b], "f(x)"]', tag: '{{item}}', want: { '0:[a b]': '["a","b"]', '1:fx': 'f(x)' } },
    { list: `withItems: ['{{workflow.name}}']`, tag: '{{item}}', want: { '0:wf': 'wf' } },
    {
      list: `withParam: '[9007199254740993, 1.10]'`,
      tag: '{{item}}',
      want: { '0:9007199254740993': '9007199254740993', '1:1.10': '1.10' },
    },
    { list: String.raw`withParam: '[{"v": "a\"<b"}]'`, tag: '{{item.v}}', want: { '0:v:a"<b': 'a"<b' } },
    { list: 'withSequence: {count: 2}', tag: '{{item}}', want: { '0:0': '0', '1:1': '1' } },
    {
      list: `withSequence: {start: 2, end: 1, format: 'n%02d'}`,
      tag: '{{item}}',
      want: { '0:n02': 'n02', '1:n01': 'n01' },
    },
  ])('over $list passes $tag', ({ list, tag, want }) => {
    const stage = play(`main: {steps: [[{name: each, template: say, ${list}, ${passing(tag)}}]]}`);
    expect(Object.fromEntries(stage.started.map((name) => [name.slice(5, -1), stage.input(name)]))).toEqual(want);
  });

  test.each([
    { list: `withParam: '[]'`, phase: 'Skipped', message: /^Skipped, empty params$/ },
    { list: 'withSequence: {count: 0}', phase: 'Skipped', message: /^Skipped, empty params$/ },
    { list: `withParam: '{{workflow.name}}'`, phase: 'Error', message: /could not be parsed as a JSON list: wf/ },
    { list: `withParam: '{{workflow.name}}', when: 'false'`, phase: 'Skipped', message: /evaluated false/ },
    {
      list: `withSequence: {count: '{{=9999999}}'}`,
      phase: 'Error',
      message: /9999999 items, above the limit of 1000000/,
    },
  ])('with $list is $phase', ({ list, phase, message }) => {
    for (const main of [
      `steps: [[{name: each, template: ok, ${list}}]]`,
      `dag: {tasks: [{name: each, template: ok, ${list}}]}`,
    ]) {
      expect(play(`main: {${main}}`).node('each')).toMatchObject({
        type: 'Skipped',
        phase,
        message: expect.stringMatching(message),
      });
    }
  });

  test.each([
    { items: '[1, 2]', output: 'result', want: '[1,2]' },
    { items: '[1, 2]', output: 'parameters.text', want: '["1","2"]' },
    { items: '[{a: 1}, {a: 2}]', output: 'parameters.text', want: '[{"a":1},{"a":2}]' },
    { items: '[p, q]', output: 'parameters', want: '[{"text":"p"},{"text":"q"}]' },
    { items: '[p, skip, q]', output: 'parameters.text', want: '["p","q"]' },
    { items: '[skip]', output: 'parameters.text', want: '[]' },
    { items: '[skip]', output: 'result', want: '[]' },
  ])('over $items gathers outputs.$output as $want', ({ items, output, want }) => {
    const each = `name: each, template: say, withItems: ${items}, when: '{{=toJson(item) != toJson("skip")}}', ${passing('{{item}}')}`;
    const inSteps = `steps: [[{${each}}], [{name: sum, template: say, ${passing(`{{steps.each.outputs.${output}}}`)}}]]`;
    const inDag = `dag: {tasks: [{${each}}, {name: sum, template: say, depends: each, ${passing(`{{tasks.each.outputs.${output}}}`)}}]}`;
    expect([inSteps, inDag].map((main) => play(`main: {${main}}`).input('sum'))).toEqual([want, want]);
  });

  test('draws the same random list after a crash', () => {
    const stage = play(
      `main: {steps: [[{name: each, template: ok, withParam: '{{=toJson([sprig.uuidv4(), sprig.uuidv4()])}}'}]]}`,
    );
    expect(new Set(stage.started.map((name) => name.split(':')[1])).size).toBe(2);
  });
});
