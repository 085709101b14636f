import { annotations, holdOf, labels } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

const step = (name, template, more = '') => `{name: ${name}, template: ${template}, ${more}}`;
const inTurn = (...steps) => `steps: [${steps.map((each) => `[${each}]`).join(', ')}]`;
const held = (value = 'hold') => ({ annotations: { [annotations.onFailure]: value } });
const reasons = (stage) =>
  stage.effects.flatMap(({ kind, input }) => (kind === 'recordEvent' ? input.event.reason : []));

describe('on-failure', () => {
  const served = inTurn(step('db', 'daemon'), step('a', 'gate'), step('b', 'ok'));
  const rest = `onExit: ok
synchronization: {mutexes: [{name: m}]}
volumeClaimGC: {strategy: OnWorkflowCompletion}
volumeClaimTemplates: [{metadata: {name: v}, spec: {}}]`;
  const shapes = [
    { name: 'the entry point', spec: `main: {${served}}\n${rest}`, prefix: '' },
    {
      name: 'a template within',
      spec: `main: {${inTurn(step('in', 'inner'))}}\ntemplates: [{name: inner, ${served}}]\n${rest}`,
      prefix: 'in.',
    },
  ];

  test.each(shapes)('keeps the daemon of $name, the lock and the claim, until a repair', ({ spec, prefix }) => {
    const stage = play(spec, held(), (each) => {
      each.play();
      expect([each.status.phase, each.live]).toEqual(['Running', [`${prefix}db`]]);
      expect(holdOf(each.status).message).toContain("step 'a'");
      expect(each.status.synchronization.mutex.holding).toHaveLength(1);
      expect(each.effects.map(({ kind }) => kind)).not.toContain('deleteClaim');
      each.retry();
    });
    expect([stage.status.phase, stage.started]).toEqual(['Succeeded', [`${prefix}a`, `${prefix}b`, 'onExit']]);
    expect(reasons(stage).filter((reason) => reason === 'WorkflowHeld')).toHaveLength(1);
    expect(holdOf(stage.status)).toBeUndefined();
  });

  describe.each([...shapes, { name: 'one pod', spec: 'entrypoint: fail\nonExit: ok' }])(
    'of $name ends as it would have',
    ({ spec }) => {
      const { status, phases } = play(spec);
      test.each([
        { by: 'a stop', act: (stage) => stage.play().request('stop') },
        { by: 'its duration', options: held('1h'), waits: 3600 },
        { by: 'its deadline', more: '\nactiveDeadlineSeconds: 600', waits: 600 },
        {
          by: 'the removal of the annotation',
          act: (stage) => stage.play().edit(({ metadata }) => delete metadata.annotations[annotations.onFailure]),
        },
      ])('by $by', ({ act, options = held(), more = '', waits = 0 }) => {
        const stage = play(spec + more, options, act);
        expect([stage.status.phase, stage.status.message, stage.phases]).toEqual([
          status.phase,
          status.message,
          phases,
        ]);
        const seconds = (Date.parse(stage.status.finishedAt) - Date.parse(stage.status.startedAt)) / 1000;
        expect(seconds - waits).toBeGreaterThanOrEqual(0);
        expect(seconds - waits).toBeLessThan(10);
      });
    },
  );

  test('does not hold a failure that is tolerated', () => {
    const spec = `main: {${inTurn(step('in', 'inner', 'continueOn: {failed: true}'))}}\ntemplates: [{name: inner, ${served}}]`;
    expect(play(spec, held()).status.phase).toBe('Succeeded');
  });

  test('holds for an exit handler that fails', () => {
    const stage = play('entrypoint: ok\nonExit: gate', held(), (each) => {
      expect(holdOf(each.play().status)).toBeDefined();
      each.retry();
    });
    expect([stage.status.phase, stage.started]).toEqual(['Succeeded', ['onExit']]);
  });
});

describe('break-before', () => {
  const given = `arguments: {parameters: [{name: text, value: '{{steps.a.outputs.result}}'}]}`;
  const spec = `main: {${inTurn(step('a', 'say', `arguments: {parameters: [{name: text, value: prod}]}`), step('b', 'timed', given))}}
templates: [{name: timed, timeout: 1m, inputs: {parameters: [{name: text}]}, container: {image: i, command: [exit, '0']}}]`;
  const before = (selector) => ({ annotations: { [annotations.breakBefore]: selector } });

  test.each([
    { selector: 'displayName=b', resume: {} },
    { selector: 'step=b', resume: { nodeFieldSelector: 'step=b', outputParameters: '{}' } },
    { selector: 'templateName=timed,inputs.parameters.text.value=prod', resume: {} },
  ])('$selector shows the inputs, and waits without using up a timeout', ({ selector, resume }) => {
    const stage = play(spec, before(selector), (each) => {
      each.play().pass(3_600_000);
      expect([each.started, each.input('b'), each.node('b').phase]).toEqual([['a'], 'prod', 'Pending']);
      expect(each.workflow.metadata.labels[labels.awaitingApproval]).toBe('true');
      each.request('resume', resume);
    });
    expect(stage.status.phase).toBe('Succeeded');
  });

  test.each([
    { name: 'a stop', act: (stage) => stage.request('stop'), phase: 'Failed', started: ['a'] },
    {
      name: 'a skip',
      act: (stage) => stage.request('skip', { nodeFieldSelector: 'step=b' }),
      phase: 'Succeeded',
      started: ['a'],
    },
    {
      name: 'its removal',
      act: (stage) => stage.edit(({ metadata }) => delete metadata.annotations[annotations.breakBefore]),
      phase: 'Succeeded',
      started: ['a', 'b'],
    },
  ])('ends with $name', ({ act, phase, started }) => {
    const stage = play(spec, before('step=b'), (each) => act(each.play()));
    expect([stage.status.phase, stage.started]).toEqual([phase, started]);
  });

  test('that is spoilt while the workflow runs lets no step pass', () => {
    const stage = new Stage(spec, before('step=none'));
    stage.edit(({ metadata }) => (metadata.annotations[annotations.breakBefore] = 'b')).play();
    expect(stage.node('b').message).toContain('cannot be read');
  });
});

test.each([
  [annotations.onFailure, 'wait', 'must be hold, or a duration'],
  [annotations.breakBefore, 'nmae=a', 'Did you mean "name"?'],
])('%s: %s is refused before any step runs', (key, value, says) => {
  const stage = play('entrypoint: ok', { annotations: { [key]: value } });
  expect([stage.status.phase, stage.status.message, stage.started]).toEqual([
    'Failed',
    expect.stringContaining(says),
    [],
  ]);
});

test('a suspension does not hide the pod of a step that was last stored as waiting', () => {
  const stage = new Stage(`main: {${inTurn(step('a', 'hang'))}}`);
  const { workflow, now, pods } = stage;
  stage.node('a').synchronizationStatus = { waiting: 'parallelism' };
  workflow.spec.suspend = true;
  const rebuilt = new Stage({}, { stored: { workflow, now, pods: [...pods.values()] } }).start('a');
  expect(rebuilt.node('a').phase).toBe('Running');
  expect(rebuilt.node('a').synchronizationStatus).toBeUndefined();
});
