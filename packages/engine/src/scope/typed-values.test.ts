import { answerTo } from '@tiphys/core';
import { expect, test } from 'vitest';
import { withFieldsCopied, withFieldsRestored } from '../requests/dropped-fields.ts';
import { play, Stage } from '../testing/stage.ts';

const schema = 'schema: {type: integer, minimum: 1}';
const saying = (text, more = '') =>
  `{name: a, ${more} inline: {container: {image: i, command: [say, '${text}']}, outputs: {parameters: [{name: text, ${schema}, valueFrom: {path: /t}}]}}}`;
const gate = `main: {steps: [[{name: g, template: gate2}], [{name: z, template: ok}]]}
templates: [{name: gate2, suspend: {}, outputs: {parameters: [{name: num, ${schema}, valueFrom: {supplied: {}}}]}}]`;

test('a wrong output fails the step that made it, and is not kept', () => {
  const stage = play(`main: {steps: [[${saying('0')}], [{name: b, template: ok}]]}`);
  expect(stage.phases).toEqual({ a: 'Failed' });
  expect(stage.node('a').message).toBe('output parameter "text" is "0", but it must be >= 1 (schema.minimum)');
  expect(stage.node('a').outputs.parameters).toBeUndefined();
  expect(play(`main: {steps: [[${saying('1')}]]}`).status.phase).toBe('Succeeded');
});

test.for([
  ['{{steps.a.outputs.result}}', { b: 'Error' }],
  ['{{=asInt(steps.a.outputs.result) + 1}}', { b: 'Succeeded', 'b(0)': 'Succeeded' }],
  ['{{retries}}', { b: 'Error', 'b(0)': 'Error' }],
] as const)('the input %s is checked when it is known', ([value, phases]) => {
  const stage = play(`
    main: {steps: [[{name: a, template: say, arguments: {parameters: [{name: text, value: '0'}]}}],
      [{name: b, template: typed, arguments: {parameters: [{name: num, value: '${value}'}]}}]]}
    templates: [{name: typed, retryStrategy: {limit: 0}, inputs: {parameters: [{name: num, ${schema}}]}, container: {image: i, command: [exit, '0']}}]`);
  expect(stage.phases).toEqual({ a: 'Succeeded', ...phases });
  expect(JSON.stringify(stage.status.nodes)).not.toContain('"schema"');
});

test('an argument from a ConfigMap is checked before any step', () => {
  const stage = play(
    `{arguments: {parameters: [{name: code, ${schema}, valueFrom: {configMapKeyRef: {name: c, key: k}}}]}, main: {steps: [[{name: a, template: ok}]]}}`,
    { configMaps: { c: { data: { k: 'x' } } } },
  );
  expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('parameter "code" is "x"') });
});

test.for([
  {
    kind: 'retry',
    spec: `{arguments: {parameters: [{name: code, value: 1, ${schema}}]}, main: {steps: [[{name: a, template: gate}]]}}`,
    options: { parameters: ['code=0'] },
  },
  { kind: 'resume', spec: gate, options: { outputParameters: '{"num": 0}' } },
  { kind: 'set', spec: gate, options: { nodeFieldSelector: 'displayName=g', outputParameters: '{"num": 0}' } },
  {
    kind: 'skip',
    spec: `main: {steps: [[${saying('0')}]]}`,
    options: { nodeFieldSelector: 'displayName=a', outputParameters: '{"text": 0}' },
  },
] as const)('a $kind with a wrong value is refused', ({ kind, spec, options }) => {
  const stage = new Stage(spec).play();
  const before = stage.phases;
  expect(answerTo(stage.request(kind, options).workflow, kind)).toMatchObject({
    applied: false,
    message: expect.stringContaining('is "0", but it must be >= 1'),
  });
  expect(stage.phases).toEqual(before);
});

const dropped = (workflow) =>
  JSON.parse(JSON.stringify(withFieldsCopied(workflow), (key, value) => (key === 'schema' ? undefined : value)));

test('a schema that the stock CLI drops comes back, and holds for what that client has supplied', () => {
  const stage = new Stage(gate);
  const rewritten = dropped(stage.workflow);
  Object.assign(rewritten.status.nodes[stage.node('g').id], {
    phase: 'Succeeded',
    outputs: { parameters: [{ name: 'num', value: '0' }] },
  });
  const { spec } = stage.workflow;
  stage.workflow = withFieldsRestored(rewritten);
  expect(stage.workflow.spec).toEqual(spec);
  expect(stage.rebuild().play().phases).toEqual({ g: 'Failed' });
});

test('a workflow that was only made from the text of another gets none of its fields', () => {
  const copy = dropped(new Stage(gate).workflow);
  copy.metadata.uid = 'other';
  expect(withFieldsRestored(copy)).toBe(copy);
});
