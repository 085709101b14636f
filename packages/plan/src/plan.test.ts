import { isFinished } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { Choices } from './choices.ts';
import { planWorkflow } from './plan.ts';
import { noFiles, workflowOf } from './testing/workflows.ts';

function plan(spec, chosen = {}, { metadata, ...files }: any = {}) {
  const choices = new Choices(chosen);
  const { workflow, steps, pods } = planWorkflow(workflowOf(spec, metadata), { ...noFiles, ...files }, choices);
  const nodes = Object.values(workflow.status.nodes).filter(({ type }) => type !== 'StepGroup');
  const stateOf = ({ id, phase }) => steps[id].needs?.join(' ') ?? (isFinished(phase) ? phase : '?');
  const phases = Object.fromEntries(nodes.map((node) => [steps[node.id].step, stateOf(node)]));
  return { phases, pods, warnings: choices.review() };
}

/** Step `a` runs, and then the given one. */
const afterA = (step, more = '') => `
main: { steps: [[{ name: a, template: say }], [{ name: b, template: ok, ${step} }]] }
${more}`;
const out = '{{steps.a.outputs.parameters.text}}';
const inner = (when) => `
main:
  steps:
    - [{ name: a, template: say }]
    - [{ name: c, template: inner, arguments: { parameters: [{ name: x, value: "${out}" }, { name: k, value: "1" }] } }]
templates:
  - name: inner
    inputs: { parameters: [{ name: x }, { name: k }] }
    steps: [[{ name: b, template: ok, when: "${when}" }]]`;

describe('a branch', () => {
  test.for([
    { name: 'when', spec: afterA(`when: "${out} == 1"`) },
    { name: 'when, in quotes', spec: afterA(`when: "'${out}' != ''"`) },
    { name: 'an expression', spec: afterA(`when: "{{= len(steps.a.outputs.parameters.text) == 1 }}"`) },
    { name: 'a fallback', spec: afterA(`when: "{{= (steps.a.outputs.parameters.text ?? '') != '' }}"`) },
    { name: 'a tag inside an expression', spec: afterA(`when: "{{= '${out}' == '1' }}"`) },
    { name: 'a whole map', spec: afterA(`when: "{{= '1' in values(steps.a.outputs.parameters) }}"`) },
    { name: 'an input', spec: inner('{{inputs.parameters.x}} == 1'), step: 'c.b' },
    { name: 'an input in an expression', spec: inner('{{= asInt(inputs.parameters.x) > 0 }}'), step: 'c.b' },
    { name: 'withParam', spec: afterA(`withParam: "[${out}]"`), given: 'b(0:1)' },
    { name: 'a string in withParam', spec: afterA(`withParam: '["${out}"]'`), given: 'b(0:1)' },
    { name: 'withSequence', spec: afterA(`withSequence: { count: "${out}" }`), given: 'b(0:0)' },
    {
      name: 'an item',
      spec: afterA(`withItems: ["${out}"], when: "{{item}} == 1"`),
      step: 'b(0:<a.text>)',
      given: 'b(0:1)',
    },
    {
      name: 'the name of a template',
      spec: afterA('').replace(
        'template: ok',
        `template: "{{= steps.a.outputs.parameters.text == '1' ? 'ok' : 'say' }}"`,
      ),
    },
    {
      name: 'a hook',
      spec: afterA(`hooks: { h: { template: ok, expression: "steps.a.outputs.parameters.text == '1'" } }`),
      step: 'b.hooks.h',
    },
    {
      name: "a template's output",
      spec: `
main: { steps: [[{ name: o, template: outer }], [{ name: b, template: ok, when: "{{steps.o.outputs.parameters.sum}} == 2" }]] }
templates:
  - name: outer
    steps: [[{ name: a, template: say }]]
    outputs: { parameters: [{ name: sum, valueFrom: { expression: "asInt(steps.a.outputs.parameters.text) + 1", default: "0" } }] }`,
      needs: 'o.a.text',
    },
    {
      name: 'a global output',
      spec: `
main: { steps: [[{ name: a, template: global }], [{ name: b, template: ok, when: "{{workflow.outputs.parameters.g}} == 1" }]] }
templates:
  - name: global
    container: { image: busybox }
    outputs: { parameters: [{ name: text, globalName: g, valueFrom: { path: /g, default: "0" } }] }`,
    },
    {
      name: 'a value supplied on resuming',
      spec: afterA(
        `when: "${out} == 1"`,
        'templates: [{ name: ask, suspend: {}, outputs: { parameters: [{ name: text, valueFrom: { supplied: {} } }] } }]',
      ).replace('template: say', 'template: ask'),
    },
    {
      name: 'a timeout',
      spec: afterA(
        `arguments: { parameters: [{ name: t, value: "${out}" }] }`,
        'templates: [{ name: timed, inputs: { parameters: [{ name: t }] }, timeout: "{{inputs.parameters.t}}s", container: { image: busybox } }]',
      ).replace('template: ok', 'template: timed'),
    },
  ])('that hangs on an output through $name is undecided until that is given', (row) => {
    const { spec, step = 'b', given = step, needs = 'a.text' } = row;
    expect(plan(spec).phases[step]).toBe(needs);
    expect(plan(spec, { output: ['a.text=1'] }).phases).toMatchObject({ main: 'Succeeded', [given]: 'Succeeded' });
  });

  test.for([
    ['{{= sprig.randInt(0, 2) }} == 1', 'chance'],
    ['{{= now().Year() > 2010 }}', 'the time'],
    ['{{workflow.creationTimestamp.d}} == 1', 'workflow.creationTimestamp.d'],
    ["'{{workflow.name}}' =~ 'x$'", 'workflow.name'],
    ['{{workflow.namespace}} == default', 'workflow.namespace'],
    ["'{{steps.a.hostNodeName}}' == ''", 'steps.a.hostNodeName'],
  ])('on %s is undecided', ([when, needs]) => {
    expect(plan(afterA(`when: "${when}"`)).phases).toEqual({ main: '?', a: 'Succeeded', b: needs });
  });

  test('on chance is undecided when that came through a workflow parameter', () => {
    const parameter = 'arguments: { parameters: [{ name: p, value: "{{= sprig.randInt(0, 2) }}" }] }';
    expect(plan(afterA('when: "{{workflow.parameters.p}} == 1"', parameter)).phases.b).toBe('chance');
  });

  test('on a ConfigMap is decided only if that is among the files', () => {
    const source =
      'arguments: { parameters: [{ name: p, valueFrom: { default: "0", configMapKeyRef: { name: c, key: k } } }] }';
    const spec = afterA('when: "{{workflow.parameters.p}} == 1"', source);
    expect(plan(spec).phases.b).toBe('key k of ConfigMap c');
    const getConfigMap = (name) => (name === 'c' ? { metadata: {}, data: { k: '1' } } : undefined);
    expect(plan(spec, {}, { getConfigMap }).phases.b).toBe('Succeeded');
  });

  test.for([
    { name: 'a known input beside an unknown one', spec: inner("{{= inputs.parameters.k == '1' }}"), step: 'c.b' },
    { name: 'a name that the file gives', spec: afterA('when: "{{workflow.name}} == wf"'), metadata: { name: 'wf' } },
    { name: 'an exit code', spec: afterA('when: "{{steps.a.exitCode}} == 0"') },
  ])('on $name is decided', ({ spec, step = 'b', metadata }) => {
    expect(plan(spec, {}, { metadata }).phases[step]).toBe('Succeeded');
  });

  test("over a loop's results hangs on those that were not given", () => {
    const spec = `
main:
  steps:
    - [{ name: a, template: ok, withItems: [1, 2] }]
    - [{ name: b, template: ok, withParam: "{{steps.a.outputs.result}}", when: "{{item.n}} == 1" }]`;
    const output = ['a(0:1).result={"n":1}'];
    expect(plan(spec, { output }).phases.b).toBe('a(1:2).result');
    const { phases } = plan(spec, { output: [...output, 'a.result={"n":2}'] });
    expect(phases).toMatchObject({ 'b(0:n:1)': 'Succeeded', 'b(1:n:2)': 'Skipped' });
  });

  test('holds back what follows it and nothing else, and no deadline decides it', () => {
    const spec = `
activeDeadlineSeconds: 60
onExit: ok
main:
  dag:
    tasks:
      - { name: a, template: ok }
      - { name: b, template: ok, depends: a, when: "{{tasks.a.outputs.result}} == 1" }
      - { name: after, template: ok, depends: b.Skipped }
      - { name: nap, template: nap, depends: a }
      - { name: beside, template: ok, depends: nap }
templates: [{ name: nap, suspend: { duration: 10s } }]`;
    expect(plan(spec).phases).toEqual({
      main: '?',
      a: 'Succeeded',
      b: 'a.result',
      after: '?',
      nap: 'Succeeded',
      beside: 'Succeeded',
      onExit: '?',
    });
  });
});

test('an unknown value that decides nothing is shown in the pod', () => {
  const spec = afterA(`arguments: { parameters: [{ name: text, value: "got ${out}" }] }`).replace(
    'template: ok',
    'template: say',
  );
  const { phases, pods } = plan(spec);
  expect(phases.main).toBe('Succeeded');
  expect(JSON.stringify(pods[1].spec.containers)).toContain('got <a.text>');
});

describe('choices', () => {
  const spec = `
onExit: ok
main:
  steps:
    - [{ name: each, template: flaky, withItems: [a.b, c=d], continueOn: { failed: true } }]
    - [{ name: set, template: set }, { name: never, template: say, when: "false" }]
templates:
  - { name: flaky, retryStrategy: { limit: 1, expression: "lastRetry.exitCode == '1'" }, container: { image: busybox } }
  - name: set
    containerSet: { containers: [{ name: x, image: busybox }, { name: main, image: busybox, dependencies: [x] }] }`;
  const failed = (chosen) =>
    Object.entries(plan(spec, chosen).phases)
      .flatMap(([step, phase]) => (phase === 'Failed' ? step : []))
      .sort();

  test.for([
    [{}, []],
    [{ fail: ['each(0:a.b)'] }, ['each(0:a.b)', 'each(0:a.b)(0)', 'each(0:a.b)(1)']],
    [{ fail: ['each(0)'] }, ['each(0:a.b)(0)', 'each(1:c=d)(0)']],
    [{ output: ['each(1:c=d).exitCode=2'] }, ['each(1:c=d)', 'each(1:c=d)(0)']],
    [{ fail: ['each'], output: ['each(1).exitCode=0'] }, ['each(0:a.b)(0)', 'each(1:c=d)(0)']],
    [{ fail: ['set.x'] }, ['main', 'set', 'set.x']],
    [{ fail: ['onExit'] }, ['onExit']],
  ])('%j fail %j', ([chosen, want]) => {
    expect(failed(chosen)).toEqual(want);
  });

  test.for([
    [{ fail: ['eahc'] }, '--fail eahc: no step is named "eahc". Did you mean "each"?'],
    [{ fail: ['flaky'] }, 'no step is named "flaky". The steps are main, each, set, never, x, onExit.'],
    [{ fail: ['each(0:a.c)'] }, 'no step matches. Did you mean "each(0:a.b)"?'],
    [{ fail: ['each(0'] }, 'write a step as'],
    [{ output: ['sett.result=1'] }, '--output sett.result: no step is named "sett". Did you mean "set"?'],
    [{ output: ['each.reslut=1'] }, 'the step has no output "reslut". Did you mean "result"?'],
    [{ output: ['never.txet=1'] }, 'the step has no output "txet". Did you mean "text"?'],
    [{ output: ['each=1'] }, 'write it as STEP.NAME=VALUE'],
    [{ output: ['each.exitCode=x'] }, 'a number from 0 to 255'],
  ])('%j are refused', ([chosen, message]) => {
    expect(() => plan(spec, chosen)).toThrow(message);
  });

  test('for a step that does not run give a warning', () => {
    expect(plan(spec, { fail: ['never'] }).warnings).toEqual([expect.stringContaining('--fail never has no effect')]);
  });
});

test.for([
  ['main: { steps: [[{ name: again, template: main }]] }', 'template "main" keeps calling itself'],
  [
    'main: { retryStrategy: {}, container: { image: busybox } }',
    `To fail its first attempt alone, write --fail 'main(0)'`,
  ],
  [
    'main: { retryStrategy: { backoff: { duration: 1h, factor: 2 } }, container: { image: busybox } }',
    'step "main" keeps being retried: the plan waits for more than 100 years',
  ],
  ['main: { steps: [[{ name: a, template: missing }]] }', 'wf-xxxxx would not start: invalid spec'],
])(
  '%s ends with a message',
  ([spec, message]) => {
    expect(() => plan(spec, spec.includes('retryStrategy') ? { fail: ['main'] } : {})).toThrow(message);
  },
  60_000,
);

describe('the graph of a plan', () => {
  function edgesOf(spec, options = {}) {
    const { workflow, steps } = planWorkflow(workflowOf(spec), noFiles, new Choices({}), options);
    const { nodes } = workflow.status;
    const after = (id) =>
      (nodes[id].children ?? []).flatMap((child) => (nodes[child].type.endsWith('Group') ? after(child) : child));
    const shown = Object.values(nodes).filter(({ type }) => !type.endsWith('Group'));
    return [
      ...new Set(shown.flatMap(({ id }) => after(id).map((child) => `${steps[id].step} > ${steps[child].step}`))),
    ].sort();
  }
  const unknown = (scope) => `when: "{{${scope}.a.outputs.parameters.text}} == 1"`;

  test.for([
    {
      name: 'tasks follow their own dependencies',
      spec: `main: { dag: { tasks: [{ name: d, template: ok, depends: b }, { name: a, template: say }, { name: x, template: ok },
        { name: b, template: ok, depends: a, ${unknown('tasks')} }, { name: c, template: ok, depends: a && x, ${unknown('tasks')} }] } }`,
      want: ['a > b', 'a > c', 'b > d', 'main > a', 'main > x', 'x > c'],
    },
    {
      name: 'steps of one group lie side by side',
      spec: `main: { steps: [[{ name: a, template: say }], [{ name: b, template: ok, ${unknown('steps')} }, { name: c, template: ok }],
        [{ name: d, template: ok }, { name: e, template: ok }]] }`,
      want: ['a > b', 'a > c', 'b > d', 'b > e', 'c > d', 'c > e', 'main > a'],
    },
    {
      name: 'what follows a template follows its last step',
      spec: `{ main: { steps: [[{ name: i, template: inner }], [{ name: z, template: ok }]] },
        templates: [{ name: inner, steps: [[{ name: a, template: say }], [{ name: b, template: ok, ${unknown('steps')} }]] }] }`,
      want: ['i > i.a', 'i.a > i.b', 'i.b > z', 'main > i'],
    },
  ])('undecided: $name', ({ spec, want }) => {
    expect(edgesOf(spec)).toEqual(want);
  });

  test('arguments and inputs that only a submitter would give can be left open', () => {
    const spec = `{ arguments: { parameters: [{ name: count }, { name: size, enum: [s, m] }], artifacts: [{ name: data }] },
      main: { inputs: { parameters: [{ name: go }], artifacts: [{ name: data }, { name: more }] }, steps: [[
        { name: a, template: ok, withSequence: { count: "{{workflow.parameters.count}}" } }, { name: b, template: ok, when: "{{inputs.parameters.go}}" }]] } }`;
    expect(() => edgesOf(spec)).toThrow('would not start');
    expect(edgesOf(spec, { openArguments: true })).toEqual(['main > a', 'main > b']);
  });
});

test('a plan says which steps are warm, and why the others are not', () => {
  const spec = `
main: { steps: [[{ name: a, template: ok }], [{ name: b, template: beside }]] }
templates: [{ name: beside, container: { image: a, command: [a] }, sidecars: [{ name: s, image: a, command: [a] }] }]`;
  const workflow = workflowOf(spec, { annotations: { 'workflows.argoproj.io/warm': 'true' } });
  const { steps, pods, workers } = planWorkflow(workflow, noFiles, new Choices({}));
  expect(Object.values(steps).filter(({ warm }) => warm !== undefined)).toEqual([
    { step: 'a', warm: true },
    { step: 'b', warm: false, whyNotWarm: 'it has sidecars' },
  ]);
  expect([pods.length, workers.length]).toEqual([1, 1]);
});
