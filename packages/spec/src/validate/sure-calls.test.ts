import { expect, test } from 'vitest';
import { CALLEES, flow, problemsOf, resourceOf } from './testing/problems.ts';

const BOX = 'container: {image: busybox}';
const step = (fields: string) => `steps: [[{name: a, ${fields}}, {name: b, template: give}]]`;
const badArgument = 'arguments: {parameters: [{name: text, value: "{{= 1 + }}"}]}';

function workflowOf(main: string) {
  const isCalled = main.includes('broken');
  const broken = isCalled ? [flow('name: broken, suspend: {duration: forever}')] : [];
  return resourceOf('Workflow', {
    entrypoint: 'main',
    templates: [{ name: 'main', ...flow(main) }, ...broken, ...CALLEES],
  });
}

test.each([
  [step('template: broken'), 'invalid duration'],
  [step(`template: take, ${badArgument}`), 'expected a value'],
  [step('template: run, when: "{{steps.b.outputs.result}} == x"'), 'must be in an earlier group'],
  [step('template: run, onExit: take'), 'inputs.parameters.text was not supplied'],
])('a mistake that is sure to be met refuses the workflow: %s', (main, problem) => {
  expect(problemsOf([workflowOf(main)])).toEqual([expect.stringContaining(problem)]);
});

test.each([
  [`${BOX}, metadata: {labels: {a: broken}}`, 'invalid duration'],
  [step('template: broken, when: "1 == 2"'), 'invalid duration'],
  [step('template: broken, continueOn: {error: true}'), 'invalid duration'],
  [step(`template: take, when: "1 == 2", ${badArgument}`), 'expected a value'],
  [
    step('template: run, hooks: {late: {expression: "false", template: take}}'),
    'inputs.parameters.text was not supplied',
  ],
  ['dag: {tasks: [{name: a, template: run}, {name: b, template: broken, depends: a.Failed}]}', 'invalid duration'],
  [`${BOX}, retryStrategy: {expression: "1 +"}`, '.retryStrategy.expression: expected a value'],
  [`${BOX}, retryStrategy: {backoff: {cap: x}}`, '.retryStrategy.backoff.cap: invalid duration'],
  [`${BOX}, memoize: {key: k, maxAge: old, cache: {configMap: {name: c}}}`, '.memoize.maxAge: invalid duration'],
])('one that may never be met is only for lint: %s', (main, problem) => {
  expect(problemsOf([workflowOf(main)])).toEqual([]);
  expect(problemsOf([workflowOf(main)], { lint: true })).toEqual([expect.stringContaining(problem)]);
});
