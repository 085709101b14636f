import { answerTo, pendingRequests } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

describe('stopping', () => {
  const running =
    'onExit: ok, main: {steps: [[{name: a, template: hang, continueOn: {failed: true}}], [{name: b, template: ok}]]}';

  test.each([
    { spec: running, value: 'Stop', started: ['a', 'onExit'] },
    { spec: running, value: 'Terminate', started: ['a'] },
    { spec: `suspend: true, ${running}`, value: 'Stop', started: ['onExit'] },
    { spec: `suspend: true, ${running}`, value: 'Terminate', started: [] },
    {
      spec: `synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: none}}]}, ${running}`,
      value: 'Stop',
      started: ['onExit'],
    },
    { spec: 'main: {retryStrategy: {}, container: {image: i, command: [hang]}}', value: 'Stop', started: ['wf(0)'] },
    {
      spec: 'main: {parallelism: 1, steps: [[{name: a, template: hang, withItems: [p, q], onExit: ok}]]}',
      value: 'Stop',
      started: ['a(0:p)', 'a(0:p).onExit'],
    },
  ])('$value of $spec', ({ spec, value, started }) => {
    const stage = play(`{${spec}}`, { configMaps: { limits: { data: { none: '0' } } } }, (each) =>
      each.request('stop', {}, value),
    );
    expect(stage.started).toEqual(started);
    expect(stage.status).toMatchObject({ phase: 'Failed', message: `Stopped with strategy '${value}'` });
  });

  test('keeps the logs of a running pod', () => {
    const stage = new Stage('entrypoint: hang').start('wf').request('stop').play();
    expect(stage.effects.map(({ kind }) => kind).filter((kind) => /expirePod|deletePod/.test(kind))).toEqual([
      'expirePod',
    ]);
    expect(stage.node('wf').message).toBe('workflow shutdown with strategy:  Stop');
  });
});

describe('suspending', () => {
  const asking = `
    main:
      steps:
        - - {name: ask, template: ask}
        - - {name: use, template: say, arguments: {parameters: [{name: text, value: '{{steps.ask.outputs.parameters.answer}}'}]}}
    templates:
      - {name: ask, suspend: {}, outputs: {parameters: [{name: answer, valueFrom: {supplied: {}, default: maybe}}]}}`;

  test('lets running steps end and starts no other until it is resumed', () => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}')
      .request('suspend')
      .play();
    expect(stage.phases).toEqual({ a: 'Succeeded' });
    expect(stage.request('resume').play().status.phase).toBe('Succeeded');
  });

  test('resuming gives an output its default, or what was set', () => {
    expect(play(asking, {}, (stage) => stage.request('resume')).input('use')).toBe('maybe');
    const set = { nodeFieldSelector: 'displayName=ask', outputParameters: '{"answer": "yes"}' };
    expect(play(asking, {}, (stage) => stage.request('set', set).request('resume')).input('use')).toBe('yes');
  });

  test('stopping by selector fails that step alone', () => {
    const stage = play(asking, {}, (each) =>
      each.request('stop', { nodeFieldSelector: 'templateName=ask', message: 'rejected' }),
    );
    expect(stage.node('ask')).toMatchObject({ phase: 'Failed', message: 'rejected' });
    expect(stage.workflow.spec.shutdown).toBeUndefined();
  });
});

describe('a request', () => {
  test.each([
    { entrypoint: 'wait', kind: 'retry', options: {}, message: 'Cannot retry a workflow in phase Running' },
    { entrypoint: 'ok', kind: 'retry', options: { restartSuccessful: true }, message: 'To retry a succeeded workflow' },
    {
      entrypoint: 'ok',
      kind: 'retry',
      options: { restartSuccessful: true, nodeFieldSelector: 'name=x' },
      message: 'no node matches',
    },
    {
      entrypoint: 'fail',
      kind: 'retry',
      options: { restartSuccessful: true, nodeFieldSelector: 'nmae=x' },
      message: 'Did you mean "name"',
    },
    { entrypoint: 'fail', kind: 'retry', options: { parameters: ['code'] }, message: 'NAME=VALUE' },
    { entrypoint: 'fail', kind: 'retry', options: { paramters: [] }, message: 'unknown field "paramters"' },
    { entrypoint: 'ok', kind: 'stop', options: {}, message: 'cannot shutdown a completed workflow' },
    { entrypoint: 'ok', kind: 'suspend', options: {}, message: 'cannot suspend completed workflows' },
    {
      entrypoint: 'wait',
      kind: 'set',
      options: { nodeFieldSelector: 'id=wf', outputParameters: '{"a": "b"}' },
      message: 'node is not expecting any raw parameters',
    },
  ])('to $kind with $options is refused, and changes nothing', ({ entrypoint, kind, options, message }) => {
    const stage = new Stage({ entrypoint }).play();
    const { spec, status } = stage.workflow;
    const { workflow } = stage.request(kind, { ...options, id: 'mine' });
    expect(answerTo(workflow, kind, 'mine')).toMatchObject({
      applied: false,
      message: expect.stringContaining(message),
    });
    expect(pendingRequests(workflow)).toEqual([]);
    expect(workflow).toMatchObject({ spec, status });
  });

  test('for another workflow of the same name is dropped', () => {
    const { workflow } = new Stage('entrypoint: wait').request('stop', { uid: 'earlier' });
    expect(workflow.status.phase).toBe('Running');
    expect([pendingRequests(workflow), answerTo(workflow, 'stop')]).toEqual([[], undefined]);
  });
});

describe('a step that waits for approval', () => {
  const gates = `
    main: {steps: [[{name: first, template: ask}], [{name: second, template: wait}], [{name: nap, template: nap}]]}
    templates:
      - {name: ask, suspend: {}, outputs: {parameters: [{name: answer, valueFrom: {supplied: {}}}]}}
      - {name: nap, suspend: {duration: 1h}}`;
  const isLabelled = ({ workflow }) => workflow.metadata.labels['workflows.argoproj.io/awaiting-approval'] === 'true';
  const approve = (stage, name, more = {}) =>
    stage.request('resume', { nodeFieldSelector: `id=${stage.node(name).id}`, ...more });
  const answered = { outputParameters: '{"answer":"yes"}' };

  test('is shown by a label, which a pause with a duration does not get', () => {
    const stage = new Stage(gates);
    expect(isLabelled(stage)).toBe(true);
    expect(isLabelled(approve(stage, 'first', answered))).toBe(true);
    expect(stage.node('first').outputs.parameters).toEqual([{ name: 'answer', value: 'yes' }]);
    expect([isLabelled(approve(stage, 'second')), stage.phases.nap]).toEqual([false, 'Running']);
  });

  test('gets the label when a controller takes the workflow over without it', () => {
    const stage = new Stage(gates).edit(
      ({ metadata }) => delete metadata.labels['workflows.argoproj.io/awaiting-approval'],
    );
    expect(isLabelled(stage)).toBe(true);
  });

  test('goes on waiting when only the workflow is resumed', () => {
    const stage = new Stage(gates).request('suspend').request('resume', { workflowOnly: true });
    expect([stage.workflow.spec.suspend, stage.phases]).toEqual([undefined, { first: 'Running' }]);
  });

  test.each([
    [{ ...answered, run: 1 }, 'has been retried meanwhile'],
    [{ ...answered, workflowOnly: true }, 'workflowOnly resumes no step'],
  ])('is not approved by %j', (options, why) => {
    const stage = approve(new Stage(gates), 'first', options);
    expect([answerTo(stage.workflow, 'resume').message, stage.phases]).toEqual([
      expect.stringContaining(why),
      { first: 'Running' },
    ]);
  });
});
