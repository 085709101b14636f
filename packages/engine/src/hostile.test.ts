import { annotations, argoKey } from '@tiphys/core';
import { expressionLimits } from '@tiphys/expr';
import { countWork } from '@tiphys/expr/testing';
import { describe, expect, test } from 'vitest';
import { WorkflowRun } from './lifecycle/workflow-run.ts';
import { commandOf, play, Stage } from './testing/stage.ts';

// What a workflow, or the pods that it runs, might try against the engine. docs/security.md lists the properties.

const text = (value: string) => ({ parameters: [{ name: 'text', value }] });
const steps = (...all: object[]) => ({ main: { steps: all.map((step) => [step]) } });

describe('values are never code', () => {
  /** A step that prints the text without its being a tag in the spec. */
  const print = (printed: string) => ({
    name: 'a',
    template: 'say',
    arguments: text(`{{=fromBase64('${btoa(printed)}')}}`),
  });
  const output = 'steps.a.outputs.parameters.text';

  describe.each([
    '{{workflow.uid}}',
    "{{=sprig.fail('ran')}}",
    "' + sprig.fail('ran') + '",
    "sprig.fail('ran')",
    '"], "image": "mine", "args": ["',
    '\\"\n$& $1',
  ])('the output %j', (printed) => {
    test.each([
      ['a tag', { arguments: text(`{{${output}}}`) }],
      ['an expression', { arguments: text(`{{=${output}}}`) }],
      ['a tag in an expression', { arguments: text(`{{= {{${output}}} }}`) }],
      ["a tag in an expression's string", { arguments: text(`{{='{{${output}}}'}}`) }],
      ['an item', { arguments: text('{{item}}'), withParam: `{{=toJson([${output}])}}` }],
    ])('arrives as it is through %s', (_, passing) => {
      const stage = new Stage(steps(print(printed), { name: 'b', template: 'say', ...passing })).play();
      expect(stage.status.phase).toBe('Succeeded');
      expect(commandOf(stage.podOf(stage.started[1]))).toEqual(['say', printed]);
    });
  });
});

test.each(['__proto__', 'constructor', 'toString'])('%s is a name like any other', (key) => {
  const inherited = Object.getOwnPropertyNames(Object.prototype);
  const spec = `
arguments:
  parameters:
    - {name: code, value: '0'}
    - {name: ${key}, valueFrom: {configMapKeyRef: {name: values, key: ${key}}, default: absent}}
podMetadata: {annotations: {${key}: annotated}}
main:
  synchronization: {mutexes: [{name: ${key}}]}
  steps:
    - - name: a
        template: named
        withItems: [{${key}: item}]
        arguments: {parameters: [{name: ${key}, value: '{{item.${key}}}'}]}
    - - name: b
        template: say
        arguments:
          parameters:
            - name: text
              value: >-
                {{workflow.outputs.parameters.${key}}} {{=workflow.parameters['${key}']}}
                {{=fromJSON('{"${key}":"parsed"}').${key}}} {{={}.${key} ?? 'none'}} {{=steps.${key} ?? 'none'}}
templates:
  - name: named
    inputs: {parameters: [{name: ${key}}]}
    container: {image: busybox, command: [exit, '0']}
    outputs: {parameters: [{name: ${key}, globalName: ${key}, value: '{{inputs.parameters.${key}}}'}]}
`;
  const stage = play(spec, { configMaps: { values: { data: {} } } });
  expect(stage.status.phase, stage.status.message).toBe('Succeeded');
  expect(stage.input('b')).toBe('item absent parsed none none');
  expect(Object.entries(stage.podOf('b').metadata.annotations)).toContainEqual([key, 'annotated']);
  expect(Object.getOwnPropertyNames(Object.prototype)).toEqual(inherited);
});

describe.each([...Object.values(annotations), argoKey('step')])('a pod whose annotation %s is changed', (key) => {
  test('does not break the engine', () => {
    for (const value of ['', 'null', '[]', '{"mains":1}', '__proto__', '1/0', '-1.x', '{{=']) {
      const stage = new Stage(steps({ name: 'a', template: 'say' }));
      const change = (pod) => {
        const metadata = { ...pod.metadata, annotations: { ...pod.metadata.annotations, [key]: value } };
        return { ...pod, metadata, status: { phase: 'Succeeded' } };
      };
      expect(() => stage.setPod('a', change), value).not.toThrow();
    }
  });
});

describe('a workflow is bounded:', () => {
  const costly = '{{=len(repeat("a", 3000000))}}'.repeat(3);
  const manyNames = Array.from({ length: 50 }, (_, index) => `p${index}`);

  test.each([
    ['a list', { withParam: '{{=repeat(" ", 5000000)}}[]' }, 'withParam gives more than'],
    ['a sequence', { withSequence: { count: 100_000, format: '%999d' } }, 'withSequence gives more than'],
    ["a sequence's format", { withSequence: { count: 1, format: '%[1]d'.repeat(999) } }, 'may have at most 1000'],
    ['a when', { when: '{{=repeat("1+", 4000000)}}1 > 0' }, 'more than 200000 parts'],
    ['a pod patch', { template: 'patched' }, 'podSpecPatch: it is longer than'],
    [
      'all arguments of a step',
      { arguments: { parameters: manyNames.map((name) => ({ name, value: costly })) } },
      'operations together',
    ],
  ])('%s', (_, fields, cause) => {
    const patched = { name: 'patched', container: { image: 'i' }, podSpecPatch: '{{=repeat("a: 1\\n", 1000000)}}' };
    const workDone = countWork();
    const stage = new Stage({ ...steps({ name: 'a', template: 'ok', ...fields }), templates: [patched] });
    expect(stage.node('a')).toMatchObject({ phase: 'Error', message: expect.stringContaining(cause) });
    expect(workDone()).toBeLessThanOrEqual(expressionLimits.ration + 1000);
  });
});

function looping(count: number): WorkflowRun {
  const loop = { name: 'a', template: 'none', withSequence: { count }, when: '{{item}} < 0' };
  const templates = [
    { name: 'main', steps: [[loop]] },
    { name: 'none', suspend: {} },
  ];
  const workflow = {
    metadata: { name: 'wf', namespace: 'ns', uid: 'uid' },
    spec: { entrypoint: 'main', templates },
    status: { phase: 'Running', artifactRepositoryRef: { default: true } },
  };
  return new WorkflowRun(workflow as any, { config: () => ({}) } as any);
}

function busyStepsOf(run: WorkflowRun, isTimeUp?: () => boolean): number {
  let inbox: any[] = [];
  let busySteps = 0;
  for (let turn = 0; turn < 100; turn++) {
    const { effects, state } = run.step(inbox, 0, isTimeUp);
    inbox = effects.flatMap(({ id, kind }) =>
      id ? { kind: 'done', id, result: kind === 'listPods' ? [] : undefined } : [],
    );
    if (state === 'busy') busySteps++;
  }
  return busySteps;
}

test('a huge loop unfolds a part at a time', () => {
  const run = looping(20_000);
  expect(busyStepsOf(run)).toBeGreaterThanOrEqual(20);
  expect(run.snapshot().workflow.status?.phase).toBe('Succeeded');
});

test('a step that is out of time still makes progress', () => {
  const run = looping(10);
  expect(busyStepsOf(run, () => true)).toBeGreaterThan(10);
  expect(run.snapshot().workflow.status?.phase).toBe('Succeeded');
});
