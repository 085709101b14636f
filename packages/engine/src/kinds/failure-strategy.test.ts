import { answerTo } from '@tiphys/core';
import { expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

const stop = 'failureStrategy: {terminateRunningPods: true}';
const byText = `template: exit, arguments: {parameters: [{name: text, value: '{{item}}'}]}`;
const inner = `templates: [{name: inner, steps: [[{name: x, template: hang}], [{name: y, template: ok}]]}]`;

test.each([
  {
    name: 'stops the running members of a group',
    main: `${stop}, steps: [[{name: a, template: hang}, {name: b, template: fail}], [{name: c, template: ok}]]`,
    phases: { a: 'Failed', b: 'Failed' },
  },
  {
    name: 'stops the steps inside a member, and omits what has not begun',
    main: `${stop}, dag: {tasks: [{name: a, template: inner}, {name: b, template: fail}, {name: c, template: ok, depends: a}]}`,
    phases: { a: 'Failed', 'a.x': 'Failed', b: 'Failed', c: 'Omitted' },
  },
  {
    name: 'stops a suspend step, and runs the exit handler of a member',
    main: `${stop}, steps: [[{name: a, template: wait, hooks: {exit: {template: ok}}}, {name: b, template: fail}]]`,
    phases: { a: 'Failed', 'a.onExit': 'Succeeded', b: 'Failed' },
  },
  {
    name: 'gives a stopped member no further attempt',
    main: `${stop}, steps: [[{name: a, inline: {retryStrategy: {limit: 3}, container: {image: i, command: [hang]}}}, {name: b, template: fail}]]`,
    phases: { a: 'Failed', 'a(0)': 'Failed', b: 'Failed' },
  },
])('a failureStrategy $name', ({ main, phases }) => {
  const stage = play(`main: {${main}}\n${inner}\nonExit: ok`);
  expect(stage.phases).toEqual({ ...phases, onExit: 'Succeeded' });
  expect(stage.status).toMatchObject({ phase: 'Failed', message: expect.stringMatching(/gave up .*: step 'b': main/) });
});

test.each([
  { when: 'failed >= 2', started: 3, phase: 'Failed' },
  { when: 'failed > succeeded', started: 3, phase: 'Failed' },
  { when: 'failed / total > 0.5', started: 4, phase: 'Failed' },
  { when: 'failed > asInt(workflow.parameters.code) + 2', started: 5, phase: 'Succeeded' },
  { when: 'failed + 1', started: 2, phase: 'Error' },
])('`when: $when` lets $started members start, and counts tolerated failures', ({ when, started, phase }) => {
  const loop = `{name: a, withItems: [0, 1, 1, 1, 0], continueOn: {failed: true}, ${byText}}`;
  const stage = play(`main: {parallelism: 1, failureStrategy: {when: '${when}'}, steps: [[${loop}]]}`);
  expect([stage.started.length, stage.status.phase]).toEqual([started, phase]);
});

test('without `when`, a tolerated failure stops nothing', () => {
  const spec = `main: {${stop}, steps: [[{name: a, template: hang}, {name: b, template: fail, continueOn: {failed: true}}]]}`;
  expect(play(spec, {}, (stage) => stage.play().end('a')).status.phase).toBe('Succeeded');
});

test('without terminateRunningPods, running members finish', () => {
  const spec = `main: {failureStrategy: {}, dag: {tasks: [{name: a, template: hang}, {name: b, template: fail}, {name: c, template: ok, depends: a}]}}`;
  expect(play(spec, {}, (stage) => stage.play().end('a')).phases).toEqual({
    a: 'Succeeded',
    b: 'Failed',
    c: 'Omitted',
  });
});

test('steps outside the template go on', () => {
  const own = `{name: own, ${stop}, steps: [[{name: x, template: hang}, {name: y, template: fail}]]}`;
  const stage = play(
    `main: {steps: [[{name: a, template: own}, {name: b, template: hang}]]}\ntemplates: [${own}]`,
    {},
    (each) => each.play().end('b'),
  );
  expect(stage.phases).toMatchObject({ a: 'Failed', b: 'Succeeded' });
  expect(stage.node('a.x').message).toBe("stopped by the failureStrategy of 'a'");
});

test('a retry runs the stopped members again, but not while they are being stopped', () => {
  const stage = new Stage(`main: {${stop}, steps: [[{name: a, template: hang}, {name: b, template: gate}]]}`);
  stage.isKubeletSilent = true;
  expect(answerTo(stage.start('a').end('b').retry().workflow, 'retry').applied).toBe(false);
  stage.isKubeletSilent = false;
  expect(stage.end('a', 143).retry().play().end('a').phases).toEqual({ a: 'Succeeded', b: 'Succeeded' });
});
