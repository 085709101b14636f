import { describe, expect, test } from 'vitest';
import { commandOf, play } from '../testing/stage.ts';

const passing = (value) => `arguments: {parameters: [{name: text, value: "${value}"}]}`;
const taking = 'inputs: {parameters: [{name: text}]}';
const forwarded = passing('{{inputs.parameters.text}}');
const flaky = (inputs = taking, limit = 1) =>
  `{name: flaky, ${inputs}, retryStrategy: {limit: ${limit}}, container: {image: i, command: [exit, '1', '{{inputs.parameters.text}}']}}`;
const given = (stage) => stage.started.map((name) => commandOf(stage.podOf(name))[2]);
const call = (template, args = '') => `steps: [[{name: a, template: ${template}, ${args}}]]`;
const parameter = (value) => `arguments: {parameters: [{name: code, value: '1'}, {name: text, value: "${value}"}]}`;
const asData = "{{='{' + '{retries}' + '}'}}";

describe('each attempt gets its own count', () => {
  test.each([
    { name: 'in an argument', spec: `main: {${call('flaky', passing('n{{retries}}'))}}`, want: ['n0', 'n1'] },
    {
      name: 'in an expression',
      spec: `main: {${call('flaky', passing('{{=(asInt(retries) + 1) * 64}}'))}}`,
      want: ['64', '128'],
    },
    {
      name: 'in a comparison',
      spec: `main: {${call('flaky', passing("{{=retries == '0' ? 'first' : lastRetry.exitCode}}"))}}`,
      want: ['first', '1'],
    },
    {
      name: 'beside an item',
      spec: `main: {${call('flaky', `withItems: [x], ${passing('{{item}}{{retries}}')}`)}}`,
      want: ['x0', 'x1'],
    },
    {
      name: "through a caller's input",
      spec: `main: {${call('outer', passing('n{{retries}}'))}}`,
      templates: `{name: outer, ${taking}, ${call('flaky', forwarded)}}`,
      want: ['n0', 'n1'],
    },
    {
      name: 'or that of a caller that is retried itself',
      spec: `main: {${call('outer', passing('n{{retries}}'))}}`,
      templates: `{name: outer, ${taking}, retryStrategy: {limit: 1}, ${call('flaky', forwarded)}}`,
      want: ['n0', 'n0', 'n1', 'n1'],
    },
    { name: 'in a workflow parameter', spec: `entrypoint: flaky, ${parameter('n{{retries}}')}`, want: ['n0', 'n1'] },
    {
      name: 'in a default',
      spec: `main: {${call('flaky')}}`,
      inputs: "inputs: {parameters: [{name: text, default: 'n{{retries}}'}]}",
      want: ['n0', 'n1'],
    },
    {
      name: 'in a ConfigMap',
      spec: `main: {${call('flaky')}}`,
      inputs: 'inputs: {parameters: [{name: text, valueFrom: {configMapKeyRef: {name: settings, key: text}}}]}',
      want: ['wf-0', 'wf-1'],
    },
  ])('$name', ({ spec, templates = '', inputs, want }) => {
    const configMaps = { settings: { data: { text: '{{workflow.name}}-{{retries}}' } } };
    expect(given(play(`{${spec}, templates: [${flaky(inputs)}, ${templates}]}`, { configMaps }))).toEqual(want);
  });
});

test("a step's output stays text beside a tag that is filled in", () => {
  const stage = play(`
    main:
      steps:
        - - {name: a, template: say, ${passing(asData)}}
        - - {name: b, template: flaky, ${passing('{{steps.a.outputs.result}} {{retries}}')}}
    templates: [${flaky()}]`);
  expect(given(stage).slice(1)).toEqual(['{{retries}} 0', '{{retries}} 1']);
});

test("so does one that is a ConfigMap's default", () => {
  const valueFrom = "valueFrom: {configMapKeyRef: {name: none, key: k}, default: '{{steps.a.outputs.result}}'}";
  const stage = play(`
    main:
      steps:
        - - {name: a, template: say, ${passing("{{='{' + '{workflow.uid}' + '}'}}")}}
        - - {name: b, template: say, arguments: {parameters: [{name: text, ${valueFrom}}]}}`);
  expect(stage.input('b')).toBe('{{workflow.uid}}');
});

describe("a workflow parameter names the step's own pod", () => {
  const direct = `{name: direct, container: {image: i, command: [exit, '0', '{{workflow.parameters.text}}']}}`;
  const once = `{name: once, ${taking}, container: {image: i, command: [exit, '0', '{{inputs.parameters.text}}']}}`;
  const spec = (main) =>
    `{${parameter('runs/{{pod.name}}')}, main: {${main}}, templates: [${direct}, ${once}, ${flaky()}]}`;

  test.each([
    ['in its template', call('direct')],
    ['as an argument', call('once', passing('{{workflow.parameters.text}}'))],
    ["as the entry point's input", `${taking}, ${call('once', forwarded)}`],
    ['in each attempt', call('flaky', passing('{{workflow.parameters.text}}'))],
  ])('%s', (_name, main) => {
    const stage = play(spec(main));
    expect(stage.started).not.toEqual([]);
    expect(given(stage)).toEqual(stage.started.map((name) => `runs/${stage.podOf(name).metadata.name}`));
  });

  test('but not where a submitter gives it under restrictions', () => {
    const stage = play(`{workflowTemplateRef: {name: t}, ${parameter('{{pod.name}}')}}`, {
      config: { workflowRestrictions: { templateReferencing: 'Strict' } },
      templates: { t: `{entrypoint: direct, ${parameter('none')}, templates: [${direct}]}` },
    });
    expect(given(stage)).toEqual(['{{pod.name}}']);
  });
});

test('parameters that read each other end', () => {
  const values = "{name: a, value: 'a{{workflow.parameters.b}}'}, {name: b, value: 'b{{workflow.parameters.a}}'}";
  const stage = play(
    `{arguments: {parameters: [{name: code, value: '0'}, ${values}]}, main: {${call('say', passing('{{workflow.parameters.a}}'))}}}`,
  );
  expect(stage.input('a')).toMatch(/^ab.*\{\{workflow\.parameters\.\w\}\}$/);
});
