import { formatProblem } from '@tiphys/core';
import { expect, test } from 'vitest';
import { unportable } from '../portable.ts';
import { flow, problemsOf, resourceOf, workflowOf } from './testing/problems.ts';

const ref = 'valueFrom: {secretKeyRef: {name: s, key: k}}';
const secret = `arguments: {parameters: [{name: t, ${ref}}]}`;
const tag = '{{workflow.parameters.t}}';
const step = (fields) => `steps: [[{name: a, ${fields}}]]`;
const passed = (value, callee) =>
  step(
    `arguments: {parameters: [{name: x, value: '${value}'}]}, inline: {inputs: {parameters: [{name: x}]}, ${callee}}`,
  );

test.for([
  `container: {image: i, command: ['${tag}'], args: ['-t=${tag}'], env: [{name: A, value: '${tag}'}]}`,
  `script: {image: i, source: 'echo ${tag}'}`,
  `http: {url: 'http://h/${tag}', body: '${tag}', headers: [{name: A, value: 'Bearer ${tag}'}]}`,
  passed(tag, `container: {image: i, args: ['{{inputs.parameters.x}}']}`),
  `inputs: {parameters: [{name: x, default: '${tag}'}]}, container: {image: i, args: ['{{inputs.parameters.x}}']}`,
])('a secret may be used in %s', (main) => {
  expect(problemsOf([workflowOf(main, secret)], { lint: true })).toEqual([]);
});

test.for([
  [step(`template: run, when: '${tag} == a'`), 'when'],
  [step(`template: run, withParam: '${tag}'`), 'withParam'],
  [step(`template: '${tag}'`), 'template'],
  [step(`template: run, hooks: {h: {template: run, expression: 'workflow.parameters.t == "a"'}}`), 'expression'],
  [`container: {image: '${tag}'}`, 'image'],
  [`container: {image: i, args: ['{{=workflow.parameters.t}}']}`, 'args[0]'],
  [`container: {image: i, args: ['{{=upper("${tag}")}}']}`, 'args[0]'],
  [`container: {image: i}, outputs: {parameters: [{name: o, value: '${tag}'}]}`, 'value'],
  [passed(`a${tag}`, 'container: {image: i}'), 'value'],
  [
    passed(
      tag,
      `container: {image: i}, memoize: {key: '{{inputs.parameters.x}}', maxAge: 1h, cache: {configMap: {name: c}}}`,
    ),
    'key',
  ],
])('a secret may not be used in %s', ([main, field]) => {
  expect(problemsOf([workflowOf(main, secret)], { lint: true })).toEqual([expect.stringContaining(`${field}: `)]);
  expect(problemsOf([workflowOf(main, secret)])).toEqual([expect.stringContaining('is a secret')]);
});

test('a secret is followed into a template of another resource', () => {
  const library = resourceOf(
    'WorkflowTemplate',
    flow(`templates: [{name: t, inputs: {parameters: [{name: x}]}, suspend: {duration: '{{inputs.parameters.x}}'}}]`),
    'lib',
  );
  const main = step(`templateRef: {name: lib, template: t}, arguments: {parameters: [{name: x, ${ref}}]}`);
  expect(problemsOf([workflowOf(main), library])).toEqual([
    expect.stringMatching(/"lib".*duration: inputs.parameters.x is a secret/),
  ]);
});

test.for([
  [`{name: t, ${ref}}, {name: u, value: '${tag}'}`, 'is a secret'],
  [`{name: t, valueFrom: {secretKeyRef: {name: '{{workflow.name}}', key: k}}}`, 'may hold no tag'],
  [`{name: t, value: a, ${ref}}`, 'cannot stand beside value'],
  [`{name: t, schema: {type: string}, ${ref}}`, 'cannot be checked'],
  ['{name: num, value: 0, schema: {type: integer, minimum: 1}}', 'parameter "num" is "0", but it must be >= 1'],
  ['{name: num, value: 0, schema: {type: whole}}', 'schema/type'],
  ['{name: in, value: x}', 'parameter "in" is "x", but it must be integer'],
])('the arguments %s are refused', ([parameters, problem]) => {
  const main = 'inputs: {parameters: [{name: in, default: 1, schema: {type: integer}}]}, container: {image: i}';
  expect(problemsOf([workflowOf(main, `arguments: {parameters: [${parameters}]}`)])).toEqual([
    expect.stringContaining(problem),
  ]);
});

test("a submitter's value is held to the schema of the template's argument", () => {
  const spec = flow(
    'entrypoint: t, templates: [{name: t, suspend: {}}], arguments: {parameters: [{name: num, schema: {type: integer}}]}',
  );
  const own = flow('workflowTemplateRef: {name: lib}, arguments: {parameters: [{name: num, value: x}]}');
  expect(problemsOf([resourceOf('Workflow', own), resourceOf('WorkflowTemplate', spec, 'lib')])).toEqual([
    expect.stringContaining('must be integer'),
  ]);
});

test('more schemas than the limit are refused', () => {
  const parameters = Array.from(
    { length: 501 },
    (_, index) => `{name: p${index}, value: ${index}, schema: {const: ${index}}}`,
  );
  expect(problemsOf([workflowOf('suspend: {}', `arguments: {parameters: [${parameters.join()}]}`)])).toEqual([
    expect.stringContaining('at most 500 different schemas'),
  ]);
});

test('every use of an extension is named', () => {
  const gather = `template: run, arguments: {artifacts: [{name: f, from: '{{steps.a.outputs.artifacts.file}}'}]}`;
  const main = `failureStrategy: {}, inputs: {parameters: [{name: num, schema: {type: integer}}]},
    steps: [[{name: a, template: give, withItems: [1], hooks: {exit: {${gather}}}}], [{name: b, ${gather}}]]`;
  const workflowSpec = (workflowOf(main, secret) as any).spec;
  const metadata = { annotations: { 'notifications.argoproj.io/subscribe.on-failed.slack': '' } };
  const found = unportable({ kind: 'CronWorkflow', metadata, spec: { catchup: true, workflowSpec } }).map(
    formatProblem,
  );
  expect(found.map((text) => text.replace('spec.workflowSpec.', '').split(': ')[0])).toEqual([
    'spec.catchup',
    'templates[0].failureStrategy',
    'templates[0].inputs.parameters[0].schema',
    'arguments.parameters[0].valueFrom.secretKeyRef',
    expect.stringContaining('subscribe.on-failed.slack'),
    'templates[0].steps[1][0].arguments.artifacts[0].from',
  ]);
  expect(unportable(workflowOf(step('template: run')) as any)).toEqual([]);
});
