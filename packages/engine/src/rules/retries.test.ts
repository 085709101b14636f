import { describe, expect, test } from 'vitest';
import { commandOf, play, Stage } from '../testing/stage.ts';

const flaky = (strategy, code = '1') =>
  `main: {retryStrategy: ${strategy}, container: {image: i, command: [exit, "${code}"]}}`;

describe('retryStrategy', () => {
  test.each([
    { strategy: '{limit: 2}', attempts: 3, message: 'No more retries left' },
    { strategy: '{limit: 0}', attempts: 1, message: 'No more retries left' },
    { strategy: `{limit: '{{workflow.parameters.code}}'}`, attempts: 2, message: 'No more retries left' },
    { strategy: '{limit: 2, retryPolicy: OnError}', attempts: 1, message: 'main: Error (exit code 1)' },
    { strategy: '{limit: 2, retryPolicy: OnTransientError}', attempts: 1, message: 'main: Error (exit code 1)' },
    {
      strategy: `{limit: 2, expression: 'asInt(lastRetry.exitCode) > 1'}`,
      attempts: 1,
      message: 'retryStrategy.expression evaluated to false',
    },
    {
      strategy: `{limit: 1, expression: '{{=lastRetry.status == "Failed"}}'}`,
      attempts: 2,
      message: 'No more retries left',
    },
    {
      strategy: '{backoff: {duration: 10s, factor: 2, maxDuration: 40s}}',
      attempts: 3,
      message: 'Backoff would exceed max duration limit',
    },
  ])('$strategy makes $attempts attempts', ({ strategy, attempts, message }) => {
    const stage = play(flaky(strategy));
    expect(stage.started).toHaveLength(attempts);
    expect(stage.node('wf')).toMatchObject({ type: 'Retry', phase: 'Failed', message });
  });

  test('stops at the first success, and tells each attempt about the one before', () => {
    const stage = play(flaky('{}', "{{=retries == '2' ? 0 : asInt(lastRetry.exitCode) + 1}}"));
    expect(stage.started.map((name) => commandOf(stage.podOf(name))[1])).toEqual(['1', '2', '0']);
    expect(stage.node('wf(2)').nodeFlag).toEqual({ retried: true });
    expect(stage.node('wf')).toMatchObject({ phase: 'Succeeded', outputs: { exitCode: '0' } });
  });

  test('backs off by the factor, up to the cap', () => {
    const stage = play(flaky('{limit: 3, backoff: {duration: 10, factor: 3, cap: 1m}}'));
    const seconds = (name, field) => Date.parse(stage.node(name)[field]) / 1000;
    expect([1, 2, 3].map((n) => seconds(`wf(${n})`, 'startedAt') - seconds(`wf(${n - 1})`, 'finishedAt'))).toEqual([
      10, 30, 60,
    ]);
  });

  test('keeps an attempt off the nodes of earlier ones', () => {
    const stage = new Stage(flaky('{limit: 1, affinity: {nodeAntiAffinity: {}}}'));
    stage.setPod('wf(0)', (pod) => ({ ...pod, spec: { ...pod.spec, nodeName: 'node-1' } })).end('wf(0)');
    expect(JSON.stringify(stage.podOf('wf(1)').spec.affinity)).toContain('"NotIn","values":["node-1"]');
  });

  test('runs a whole template again, and later steps read its last attempt', () => {
    const stage = play(`
      main:
        steps:
          - - {name: a, template: inner}
          - - {name: b, template: say, arguments: {parameters: [{name: text, value: '{{steps.a.id}}'}]}}
      templates:
        - name: inner
          retryStrategy: {limit: 1}
          steps: [[{name: x, template: exit, arguments: {parameters: [{name: text, value: '{{=1 - asInt(retries)}}'}]}}]]`);
    expect(stage.started).toEqual(['a(0).x', 'a(1).x', 'b']);
    expect(stage.input('b')).toBe(stage.node('a(1)').id);
  });

  test('starts a daemon again that dies while it is needed', () => {
    const spec = `
      main: {steps: [[{name: db, template: db}], [{name: use, template: ok}]]}
      templates: [{name: db, daemon: true, retryStrategy: {limit: 1}, container: {image: i, command: [hang]}}]`;
    const stage = play(spec, {}, (each) => each.start('db(0)').end('db(0)', 1).start('db(1)'));
    expect(stage.phases).toEqual({ db: 'Succeeded', 'db(0)': 'Failed', 'db(1)': 'Succeeded', use: 'Succeeded' });
  });
});
