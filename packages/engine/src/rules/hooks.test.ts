import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

describe('hooks and exit handlers', () => {
  test.each([
    {
      name: 'a failed handler fails a workflow that had succeeded',
      spec: 'onExit: fail, entrypoint: ok',
      phase: 'Failed',
      phases: { onExit: 'Failed' },
    },
    {
      name: 'a handler does not mend a failed workflow',
      spec: 'onExit: ok, entrypoint: fail',
      phase: 'Failed',
      phases: { onExit: 'Succeeded' },
    },
    {
      name: 'an exit hook may have a condition',
      spec: `hooks: {exit: {template: fail, expression: 'workflow.status == "Failed"'}}, entrypoint: ok`,
      phase: 'Succeeded',
      phases: {},
    },
    {
      name: "a workflow's hooks fire for the phases that it goes through",
      spec: `entrypoint: fail, hooks: {
        up: {template: ok, expression: 'workflow.status == "Running"'},
        bad: {template: ok, expression: 'workflow.status == "Failed"'},
        good: {template: ok, expression: 'workflow.status == "Succeeded"'}}`,
      phase: 'Failed',
      phases: { 'hooks.up': 'Succeeded', 'hooks.bad': 'Succeeded' },
    },
    {
      name: 'a step that is never seen running still fires its hook for that',
      spec: `main: {steps: [[{name: a, template: ok, hooks: {up: {template: ok, expression: 'steps.a.status == "Running"'}}}]]}`,
      phase: 'Succeeded',
      phases: { a: 'Succeeded', 'a.hooks.up': 'Succeeded' },
    },
    {
      name: "a step's failed handler does not fail the step",
      spec: 'main: {dag: {tasks: [{name: a, template: ok, onExit: fail}, {name: b, template: ok, depends: a}]}}',
      phase: 'Succeeded',
      phases: { a: 'Succeeded', 'a.onExit': 'Failed', b: 'Succeeded' },
    },
    {
      name: "a looped task's hooks watch the whole loop, unless they are its handler or use the item",
      spec: `main: {dag: {tasks: [{name: a, template: ok, withItems: [ok, other], hooks: {
        exit: {template: ok},
        up: {template: ok, expression: 'tasks.a.status == "Running"'},
        good: {template: ok, expression: 'tasks.a.status == "Succeeded"'},
        bad: {template: ok, expression: 'tasks.a.status == "Failed"'},
        one: {template: ok, expression: '"{{item}}" == "ok"'}}}]}}`,
      phase: 'Succeeded',
      phases: Object.fromEntries(
        [
          '',
          '.hooks.up',
          '.hooks.good',
          '(0:ok)',
          '(0:ok).hooks.one',
          '(0:ok).onExit',
          '(1:other)',
          '(1:other).onExit',
        ].map((suffix) => [`a${suffix}`, 'Succeeded']),
      ),
    },
    {
      name: 'a skipped step has no handler',
      spec: `main: {steps: [[{name: a, template: ok, onExit: ok, when: 'false'}]]}`,
      phase: 'Succeeded',
      phases: { a: 'Skipped' },
    },
  ])('$name', ({ spec, phase, phases }) => {
    const stage = play(`{${spec}}`);
    expect(stage.phases).toEqual(phases);
    expect(stage.status.phase).toBe(phase);
  });

  test("the next step waits for a step's handler, which sees its outputs", () => {
    const stage = new Stage(`
      main:
        steps:
          - - name: a
              template: say
              arguments: {parameters: [{name: text, value: hi}]}
              hooks: {exit: {template: say, arguments: {parameters: [{name: text, value: '{{steps.a.outputs.result}}'}]}}}
          - - {name: b, template: ok}`).end('a');
    expect(stage.live).toEqual(['a.onExit']);
    expect(stage.input('a.onExit')).toBe('hi');
    expect(stage.node('a.onExit').nodeFlag).toEqual({ hooked: true });
  });

  test("the workflow's handler has no parent, and is told what failed", () => {
    const stage = play(`
      entrypoint: fail
      hooks: {exit: {template: say, arguments: {parameters: [{name: text, value: '{{workflow.failures}}'}]}}}`);
    expect(stage.childrenOf('wf')).toEqual([]);
    expect(JSON.parse(JSON.parse(stage.input('onExit')))).toEqual([
      {
        displayName: 'wf',
        message: 'main: Error (exit code 1)',
        templateName: 'fail',
        phase: 'Failed',
        podName: 'wf',
        finishedAt: '2030-01-01T00:00:01Z',
      },
    ]);
  });
});

test('an omitted loop fires no hooks in a retried workflow', () => {
  const hooks = `hooks: {seen: {template: ok, expression: 'tasks.each.status == "Running"'}}`;
  const tasks = `{name: a, template: gate}, {name: each, template: ok, withItems: [1], depends: a.Failed, ${hooks}},
    {name: last, template: gate, depends: each.Omitted || each.Succeeded}`;
  const stage = play(`main: {dag: {tasks: [${tasks}]}}`, {}, (each) =>
    each.play().retry({ parameters: ['code=0'], restartSuccessful: true, nodeFieldSelector: 'displayName=a' }),
  );
  expect(stage.started).toEqual(['a', 'last']);
});
