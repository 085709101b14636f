import { play, Stage } from '@tiphys/engine/testing';
import { describe, expect, test } from 'vitest';
import { previewRequest } from './request-preview.ts';

const previewRetry = (workflow, options, now) => previewRequest(workflow, { kind: 'retry', options }, now);

const mode = '{{workflow.parameters.mode}}';
const parameters = `arguments: {parameters: [{name: code, value: '1'}, {name: mode, value: fast}]}`;
const passing = (value) => `arguments: {parameters: [{name: m, value: '${value}'}]}`;
const taking = 'inputs: {parameters: [{name: m}]}';
const step = (name, template, more = '') => `{name: ${name}, template: ${template}, ${more}}`;
const safe = step('safe', 'ok', `when: '${mode} == safe'`);
const gate = step('z', 'gate');
const inTurn = (...steps) => `steps: [${steps.map((each) => `[${each}]`).join(', ')}]`;
const dag = (...tasks) => `dag: {tasks: [${tasks.join(', ')}]}`;
const inner = (body) => `templates: [{name: inner, ${body}}]`;
const safeInput = step('safe', 'ok', `when: '{{inputs.parameters.m}} == safe'`);

const cases = [
  {
    name: 'the other branch of a when',
    spec: `main: {steps: [[${step('fast', 'fail', `when: '${mode} == fast'`)}, ${safe}]]}`,
    runs: ['safe'],
    phases: { fast: 'Skipped' },
  },
  {
    name: 'the other branch in a DAG, and the join',
    spec: `main: {${dag(step('fast', 'fail', `when: '${mode} == fast'`), safe, step('j', 'ok', 'depends: fast && safe'))}}`,
    runs: ['safe', 'j'],
  },
  {
    name: 'a step skipped long before the failure, and what came after it',
    spec: `main: {${inTurn(step('a', 'ok'), safe, step('b', 'ok'), gate)}}`,
    runs: ['safe', 'b', 'z'],
  },
  {
    name: 'a task that was omitted because its dependency was skipped',
    spec: `main: {${dag(safe, step('b', 'ok', 'depends: safe.Succeeded'), gate)}}`,
    runs: ['safe', 'z', 'b'],
  },
  {
    name: 'a step inside a template that had succeeded, its exit handler and what follows',
    spec: `main: {${inTurn(step('in', 'inner', `onExit: ok, ${passing(mode)}`), step('b', 'ok'), gate)}},
      ${inner(`${taking}, ${inTurn(step('a', 'ok'), safeInput)}`)}`,
    runs: ['in.safe', 'in.onExit', 'b', 'z'],
  },
  {
    name: "a step that an input's default decides, in a retried template",
    spec: `main: {${inTurn(step('in', 'inner'), gate)}},
      ${inner(`retryStrategy: {limit: 1}, inputs: {parameters: [{name: m, default: '${mode}'}]}, ${inTurn(safeInput)}`)}`,
    runs: ['in(0).safe', 'z'],
  },
  {
    name: 'the members of a loop that a when had left out',
    spec: `main: {${inTurn(step('each', 'ok', `withItems: [fast, safe], when: '{{item}} == ${mode}'`), gate)}}`,
    runs: ['each(1:safe)', 'z'],
    phases: { 'each(0:fast)': 'Succeeded' },
  },
  {
    name: 'the new members of a loop inside a template that had succeeded',
    spec: `main: {${inTurn(step('in', 'inner', passing(mode)), gate)}},
      ${inner(`${taking}, ${dag(step('each', 'ok', `withItems: [same, '{{inputs.parameters.m}}']`), step('sum', 'ok', 'depends: each'))}`)}`,
    runs: ['in.each(1:safe)', 'in.sum', 'z'],
  },
  ...['steps', 'dag'].map((kind) => {
    const each = step('each', 'ok', `withParam: '{{=workflow.parameters.mode == "safe" ? "[1]" : "[]"}}'`);
    return {
      name: `a loop of ${kind} that was empty`,
      spec: `main: {${inTurn(step('in', 'inner'), gate)}}, ${inner(kind === 'dag' ? dag(each) : inTurn(each))}`,
      runs: ['in.each(0:1)', 'z'],
    };
  }),
  {
    name: 'nothing of a failed template that has left its loop',
    spec: `main: {${inTurn(step('each', 'inner', `withItems: ['${mode}']`))}}, ${inner(inTurn(step('a', 'ok'), gate))}`,
    runs: ['each(0:safe).a', 'each(0:safe).z'],
    phases: { 'each(0:fast)': undefined },
  },
  {
    name: 'nothing of a failed template whose own when is now false',
    spec: `main: {steps: [[${step('fast', 'inner', `when: '${mode} == fast'`)}, ${safe}]]}, ${inner(inTurn(step('a', 'fail')))}`,
    runs: ['safe'],
    phases: { fast: 'Skipped', 'fast.a': undefined },
  },
  {
    name: 'nothing inside a template that had succeeded, if its own when is now false',
    spec: `main: {${inTurn(step('in', 'inner', `when: '${mode} == fast'`), gate)}}, ${inner(inTurn(safe))}`,
    runs: ['z'],
    phases: { in: 'Skipped' },
  },
  {
    name: 'no daemon whose when is now false',
    spec: `main: {${inTurn(step('in', 'inner'), gate)}}, ${inner(inTurn(step('db', 'daemon', `when: '${mode} == fast'`), safe))}`,
    runs: ['in.safe', 'z'],
  },
  {
    name: 'no handler for the failure of a loop that is now empty',
    spec: `main: {${dag(
      step('each', 'fail', `withParam: '{{=workflow.parameters.mode == "safe" ? "[]" : "[1]"}}'`),
      step('handler', 'fail', 'depends: each.AllFailed'),
    )}}`,
    runs: [],
  },
  {
    name: "a DAG's new target",
    spec: `main: {${inTurn(step('in', 'inner'), gate)}},
      ${inner(`dag: {target: '${mode}', tasks: [${step('fast', 'ok')}, ${step('safe', 'ok')}]}`)}`,
    runs: ['in.safe', 'z'],
  },
  {
    name: 'the template that the parameter now names',
    spec: `main: {${inTurn(step('in', `'${mode}'`))}},
      templates: [{name: fast, ${inTurn(step('a', 'ok'), step('b', 'fail'))}}, {name: safe, ${inTurn(step('a', 'say'))}}]`,
    runs: ['in.a'],
  },
  {
    name: 'a daemon again, for a step that now needs it',
    spec: `main: {${inTurn(step('in', 'inner'), gate)}}, ${inner(inTurn(step('db', 'daemon'), safe))}`,
    runs: ['in.db', 'in.safe', 'z'],
  },
  {
    name: 'no step that ran, though its when is now false',
    spec: `main: {${inTurn(step('fast', 'ok', `when: '${mode} == fast'`), step('b', 'ok'), gate)}}`,
    runs: ['z'],
  },
  {
    name: 'no step that the clock or a later global output would now let run',
    spec: `main: {${inTurn(
      step('timed', 'ok', `when: '{{=workflow.parameters.mode != "" && now().Unix() > 1893456000}}'`),
      step('first', 'inner', passing('no')),
      step('flagged', 'ok', `when: '{{workflow.outputs.parameters.g}} == yes && ${mode} != x'`),
      step('second', 'inner', passing('yes')),
      gate,
    )}}, ${inner(`${taking}, container: {image: i, command: [exit, '0']}, outputs: {parameters: [{name: g, globalName: g, value: '{{inputs.parameters.m}}'}]}`)}`,
    runs: ['z'],
  },
  {
    name: 'no loop over a random argument',
    spec: `main: {${inTurn(step('in', 'inner', passing(`${mode}{{=sprig.uuidv4()}}`)), gate)}},
      ${inner(`${taking}, ${inTurn(step('each', 'ok', `withItems: ['{{inputs.parameters.m}}']`))}`)}`,
    runs: ['z'],
  },
  {
    name: 'a step whose name it changes, and what came after it',
    spec: `main: {${inTurn(step('a', 'ok'), step(`'to-${mode}'`, 'ok'), step('b', 'ok'), gate)}}`,
    runs: ['to-safe', 'b', 'z'],
    phases: { 'to-fast': undefined },
  },
  {
    name: 'a task whose name it changes, in a DAG that had ended',
    spec: `main: {${inTurn(step('i', 'inner', passing(mode)), gate)}}, ${inner(`${taking}, ${dag(step('a', 'ok'), step("'to-{{inputs.parameters.m}}'", 'ok'), step('b', 'ok', "depends: 'to-{{inputs.parameters.m}}'"))}`)}`,
    runs: ['i.to-safe', 'i.b', 'z'],
    phases: { 'i.to-fast': undefined },
  },
  {
    name: 'a task that now depends on another result',
    spec: `main: {${dag(step('a', 'ok'), step('b', 'ok', `depends: 'a.{{=workflow.parameters.mode == "fast" ? "Failed" : "Succeeded"}}'`), gate)}}`,
    runs: ['z', 'b'],
  },
  {
    name: 'nothing for a when that reads the count of retries',
    spec: `main: {${inTurn(step('i', 'inner', passing('{{retries}}')), gate)}}, ${inner(`${taking}, retryStrategy: {limit: 1}, ${inTurn(step('s', 'ok', "when: '{{inputs.parameters.m}} > 0'"), step('b', 'ok'))}`)}`,
    runs: ['z'],
  },
];

const short = (name) => name.replace(/\[\d+\]\./g, '.').replace(/^wf\./, '');

describe.each(cases)('a retry with another parameter runs $name', ({ spec, runs, phases = {} }) => {
  const text = `{${parameters}, ${spec}}`;
  const options = { parameters: ['code=0', 'mode=safe'] };

  test('and succeeds', () => {
    const stage = play(text, {}, (each) => each.play().retry(options));
    expect(stage.started).toEqual(runs);
    expect(stage.status.phase).toBe('Succeeded');
    expect(Object.values(stage.phases)).not.toContain('Failed');
    for (const [name, phase] of Object.entries(phases)) expect(stage.phases[name], name).toBe(phase);
  });

  test('as its preview says', () => {
    const stage = new Stage(text).play();
    const before = new Map(stage.pods);
    const { steps, pods, undecided } = previewRetry(stage.workflow, options, stage.now + 1000);
    expect({ steps: steps.map(short).toSorted(), undecided }).toEqual({ steps: runs.toSorted(), undecided: [] });
    stage.retry(options).play();
    const gone = [...before].filter(([name, pod]) => stage.pods.get(name)?.metadata.uid !== pod.metadata.uid);
    expect(pods.toSorted()).toEqual(gone.map(([name]) => name).toSorted());
  });
});

test("a step that runs again sees the global outputs of the steps before it, and not a later one's", () => {
  const exporter = `${taking}, container: {image: i, command: [exit, '0']}, outputs: {parameters: [{name: g, globalName: g, value: '{{inputs.parameters.m}}'}]}`;
  const reader = `arguments: {parameters: [{name: text, value: '{{workflow.outputs.parameters.g}}'}]}`;
  const steps = [
    step('a', 'inner', passing('first')),
    step('read', 'say', reader),
    step('b', 'inner', passing('second')),
    gate,
  ];
  const options = { parameters: ['code=0'], restartSuccessful: true, nodeFieldSelector: 'displayName=read' };
  const stage = play(`{${parameters}, main: {${inTurn(...steps)}}, ${inner(exporter)}}`, {}, (each) =>
    each.play().retry(options),
  );
  expect([stage.input('read'), stage.status.outputs.parameters]).toEqual(['first', [{ name: 'g', value: 'second' }]]);
});

describe('the preview', () => {
  test('tells the steps that are new from those that do not run again', () => {
    const stage = new Stage(`{${parameters}, ${cases[0].spec}}`).play();
    expect(previewRetry(stage.workflow, { parameters: ['mode=safe'] }, stage.now)).toMatchObject({
      added: ['wf[0].safe'],
      dropped: [stage.node('fast').id],
    });
  });

  test.each([
    { on: 'an output', when: '{{steps.z.outputs.result}} == x' },
    { on: 'a ConfigMap', when: '{{workflow.parameters.mapped}} == x' },
  ])('leaves open a step that hangs on $on', ({ when }) => {
    const mapped = `{name: mapped, valueFrom: {configMapKeyRef: {name: c, key: k}}}`;
    const stage = new Stage(
      `{arguments: {parameters: [{name: code, value: '1'}, ${mapped}]}, main: {${inTurn(gate, step('b', 'ok', `when: '${when}'`), step('c', 'ok'))}}}`,
      { configMaps: { c: { data: { k: 'x' } } } },
    ).play();
    expect(previewRetry(stage.workflow, {}, stage.now)).toMatchObject({ steps: ['wf[0].z'], undecided: ['wf[1].b'] });
  });
});
