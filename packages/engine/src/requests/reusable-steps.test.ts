import { cloneJson } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { resubmit } from '../resubmit.ts';
import { play } from '../testing/stage.ts';

const dag = (tasks) => `dag: {tasks: [${tasks}]}`;
const code = '{{workflow.parameters.code}}';
const flaky = `{name: flaky, retryStrategy: {limit: 1}, container: {image: i, command: [exit, '{{=1 - asInt(retries)}}']}}`;

/** The stage's names stay, so the copy takes the place of the original. */
function resubmitted(stage, parameters) {
  const { metadata } = stage.workflow;
  const original = { ...stage.workflow, metadata: { ...metadata, generateName: 'w' } };
  const again = resubmit(original, { parameters, memoized: { nameSuffix: 'f' } });
  stage.pods.clear();
  stage.started.length = 0;
  stage.workflow = cloneJson({ ...again, metadata: { ...metadata, ...again.metadata } });
  return stage.rebuild();
}

describe('a memoized resubmit', () => {
  test.each([
    {
      name: 'omits again what depends on a step that fails again',
      spec: `main: {${dag('{name: a, template: ok}, {name: tests, template: fail, depends: a}, {name: deploy, template: ok, depends: tests}')}}`,
      runs: ['tests'],
      phase: 'Failed',
      phases: { a: 'Skipped', tests: 'Failed', deploy: 'Omitted' },
    },
    {
      name: 'runs what was omitted once its dependency succeeds, as a pod',
      spec: `main: {${dag('{name: tests, template: gate}, {name: deploy, template: ok, depends: tests}')}}`,
      runs: ['tests', 'deploy'],
      types: { deploy: 'Pod' },
    },
    {
      name: 'skips again what its when skips, and keeps what follows',
      spec: `main: {steps: [[{name: never, template: ok, when: 'false'}], [{name: b, template: ok}], [{name: z, template: gate}]]}`,
      runs: ['z'],
      phases: { never: 'Skipped', b: 'Skipped', z: 'Succeeded' },
    },
    {
      name: 'takes the other branch under another parameter',
      spec: `main: {steps: [[{name: one, template: fail, when: '${code} == 1'}, {name: zero, template: ok, when: '${code} == 0'}]]}`,
      runs: ['zero'],
    },
    {
      name: 'omits the handlers of a failure that is gone, whether they had succeeded or not',
      spec: `main: {${dag('{name: a, template: gate}, {name: tidy, template: ok, depends: a.Failed}, {name: tell, template: fail, depends: tidy.Succeeded}')}}`,
      runs: ['a'],
      phases: { a: 'Succeeded', tidy: 'Omitted', tell: 'Omitted' },
    },
    {
      name: 'runs a tolerated failure again, and keeps what followed',
      spec: `main: {steps: [[{name: a, template: gate, continueOn: {failed: true}}], [{name: b, template: ok}], [{name: z, template: gate}]]}`,
      runs: ['a', 'z'],
    },
    {
      name: 'keeps a step that succeeded at a later attempt',
      spec: `main: {steps: [[{name: a, template: flaky}], [{name: z, template: gate}]]}, templates: [${flaky}]`,
      runs: ['z'],
    },
    {
      name: "keeps what succeeded in a template's last attempt",
      spec: `main: {steps: [[{name: in, template: inner}]]},
        templates: [{name: inner, retryStrategy: {limit: 1}, steps: [[{name: p, template: ok}], [{name: q, template: gate}]]}]`,
      runs: ['in(0).q'],
    },
    {
      name: 'keeps the members that a new list has moved',
      spec: `main: {steps: [[{name: each, template: ok, withParam: '{{=workflow.parameters.code == "0" ? "[3, 2]" : "[2, 1]"}}'}], [{name: z, template: gate}]]}`,
      runs: ['each(0:3)', 'z'],
      phases: { 'each(0:3)': 'Succeeded', 'each(1:2)': 'Skipped', z: 'Succeeded' },
    },
    {
      name: "keeps a kept step's hook, but no other",
      spec: `onExit: ok, main: {steps: [[{name: a, template: ok, onExit: ok}, {name: b, template: gate, onExit: ok}, {name: c, template: ok, onExit: gate}]]}`,
      runs: ['b', 'c.onExit', 'b.onExit', 'onExit'],
    },
    {
      name: 'counts a kept step as having dealt with a failure',
      spec: `main: {${dag('{name: a, template: fail}, {name: b, template: ok, depends: a.Failed}, {name: z, template: gate}')}}`,
      runs: ['a', 'z'],
    },
    {
      name: 'starts a daemon again',
      spec: `main: {steps: [[{name: db, template: daemon}], [{name: z, template: gate}]]}`,
      runs: ['db', 'z'],
    },
  ])('$name', ({ spec, runs, phase = 'Succeeded', phases = {}, types = {} }) => {
    const stage = play(`{${spec}}`, {}, (each) => resubmitted(each.play(), ['code=0']));
    expect(stage.started).toEqual(runs);
    expect(stage.status.phase).toBe(phase);
    expect(stage.phases).toMatchObject(phases);
    for (const [name, type] of Object.entries(types)) expect(stage.node(name).type).toBe(type);
    const linked = new Set(['wf', ...stage.nodes.flatMap(({ children = [] }) => children)]);
    expect(stage.nodes.filter(({ id, name }) => !linked.has(id) && name !== 'wf.onExit')).toEqual([]);
  });

  test.each([
    { code: '1', runs: ['tests'], deploy: { type: 'Skipped', phase: 'Omitted' } },
    { code: '0', runs: ['tests', 'deploy'], deploy: { type: 'Pod', phase: 'Succeeded' } },
  ])('that is stored in format version 1 decides on its omitted steps: code $code', ({ code: value, runs, deploy }) => {
    const spec = `main: {${dag('{name: tests, template: gate}, {name: deploy, template: ok, depends: tests}')}}`;
    const stage = play(spec, {}, (each) => {
      each.play().started.length = 0;
      each.edit((workflow) => {
        workflow.spec.arguments.parameters[0].value = value;
        workflow.metadata.annotations['workflows.argoproj.io/run'] = 'uid/1';
        Object.assign(workflow.status, { phase: 'Running', finishedAt: undefined });
        const reopened = { phase: 'Pending', finishedAt: undefined, synchronizationStatus: { waiting: 'restart' } };
        for (const node of each.nodes) Object.assign(node, reopened);
      });
    });
    expect(stage.started).toEqual(runs);
    expect(stage.node('deploy')).toMatchObject(deploy);
  });

  test('hands on the outputs of a kept step, global ones too', () => {
    const spec = `
      main:
        steps:
          - [{name: a, template: exporter}]
          - [{name: z, template: gate}]
          - - name: b
              template: say
              arguments: {parameters: [{name: text, value: '{{steps.a.outputs.parameters.p}} {{workflow.outputs.parameters.g}}'}]}
      templates:
        - {name: exporter, container: {image: i, command: [exit, '0']}, outputs: {parameters: [{name: p, globalName: g, value: '${code}'}]}}`;
    expect(play(spec, {}, (each) => resubmitted(each.play(), ['code=0'])).input('b')).toBe('1 1');
  });
});

test("a memoized resubmit fires the workflow's hooks again, though its entry point is a step that is kept", () => {
  const spec = `{entrypoint: ok, onExit: gate, hooks: {seen: {template: ok, expression: 'workflow.status == "Running"'}}}`;
  const stage = play(spec, {}, (each) => resubmitted(each.play(), ['code=0']));
  expect(stage.started).toEqual(['hooks.seen', 'onExit']);
});

test.each([
  ['keeps a step with retries', 'again', ['z']],
  ['runs a template again, with its hook,', 'inner', ['a.x', 'a.onExit', 'z']],
])('a memoized resubmit %s that a request had skipped', (_, template, runs) => {
  const stage = play(`main: {steps: [[{name: a, template: ${template}, onExit: ok}], [{name: z, template: gate}]]}
templates:
  - {name: again, retryStrategy: {limit: 1}, container: {image: i, command: [exit, '${code}']}}
  - {name: inner, steps: [[{name: x, template: gate}]]}`);
  stage.request('skip', { nodeFieldSelector: 'displayName=a' }).play();
  expect(resubmitted(stage, ['code=0']).play().started).toEqual(runs);
});
