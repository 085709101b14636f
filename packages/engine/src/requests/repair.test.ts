import { annotations, answerTo } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { historyOf } from '../graph/history.ts';
import { play, Stage } from '../testing/stage.ts';
import { applyRequest, digestOfChoice } from './apply.ts';

const dag = (...tasks) => `dag: {tasks: [${tasks.join(', ')}]}`;
const task = (name, template, more = '') => `{name: ${name}, template: ${template}, ${more}}`;
const slow = task('slow', 'hang');
const mended = { parameters: ['code=0'] };
const refusal = (stage, kind) => answerTo(stage.workflow, kind)?.message;
const touched = (stage, step) =>
  stage.effects.filter(
    ({ kind, input }) => /^(expire|delete)Pod$/.test(kind) && input.name === stage.podOf(step).metadata.name,
  );

describe('a retry of a running workflow', () => {
  test.each([
    {
      name: 'a task and what it had cost',
      tasks: [task('a', 'gate'), task('b', 'ok', 'depends: a')],
      runs: ['a', 'b'],
    },
    {
      name: 'one member of a loop',
      tasks: [
        task(
          'a',
          'exit',
          `withItems: [0, '{{workflow.parameters.code}}'], arguments: {parameters: [{name: text, value: '{{item}}'}]}`,
        ),
      ],
      runs: ['a(1:0)'],
    },
    {
      name: 'a step of a template that has ended',
      tasks: [task('a', 'inner')],
      more: `templates: [{name: inner, steps: [[${task('x', 'ok')}], [${task('w', 'gate')}], [${task('z', 'ok')}]]}]`,
      runs: ['a.w', 'a.z'],
    },
    {
      name: 'a step that has used up its retries',
      tasks: [task('a', 'flaky')],
      more: `templates: [{name: flaky, retryStrategy: {limit: 1}, container: {image: i, command: [exit, '{{workflow.parameters.code}}']}}]`,
      runs: ['a(0)'],
    },
    {
      name: 'a step with its exit hook',
      tasks: [task('a', 'gate', 'hooks: {exit: {template: ok}}')],
      runs: ['a', 'a.onExit'],
    },
    {
      name: 'a step whose roll-back has ended',
      tasks: [task('a', 'gate'), task('undo', 'ok', 'depends: a.Failed'), task('b', 'ok', 'depends: a && slow')],
      runs: ['a', 'b'],
    },
  ])('runs $name again, and leaves the other pod alone', ({ tasks, more = '', runs }) => {
    const stage = play(`main: {${dag(...tasks, slow)}}\n${more}`, {}, (each) =>
      each.play().retry(mended).play().end('slow'),
    );
    expect(stage.started).toEqual(runs);
    expect(stage.status.phase).toBe('Succeeded');
    expect(touched(stage, 'slow')).toEqual([]);
  });

  test('leaves a failed hook alone while the exit handler of the template around it runs', () => {
    const inner = `templates: [{name: inner, ${dag(task('x', 'ok', 'hooks: {exit: {template: gate}}'))}}]`;
    const stage = new Stage(`main: {${dag(task('a', 'inner', 'hooks: {exit: {template: hang}}'))}}\n${inner}`).play();
    expect(refusal(stage.retry(mended), 'retry')).toContain('no step has failed');
  });

  test('stops a roll-back before the step runs again, and decides it afresh', () => {
    const spec = `main: {${dag(task('a', 'gate'), task('undo', 'hang', 'depends: a.Failed'), slow)}}`;
    const stage = new Stage(spec).play();
    stage.isKubeletSilent = true;
    expect(stage.retry(mended).started).toEqual([]);
    expect(stage.rebuild().started).toEqual([]);
    stage.isKubeletSilent = false;
    expect(stage.end('undo', 143).started).toEqual(['a']);
    expect(stage.play().end('slow').phases).toEqual({ a: 'Succeeded', undo: 'Omitted', slow: 'Succeeded' });
  });

  test('keeps the lock of a superseded step until its pod has ended', () => {
    const locked = `{name: locked, synchronization: {mutexes: [{name: m}]}, container: {image: i, command: [hang]}}`;
    const stage = new Stage(`main: {${dag(task('a', 'locked'), task('b', 'locked'))}}\ntemplates: [${locked}]`).play();
    stage.isKubeletSilent = true;
    stage.retry({ restartSuccessful: true, nodeFieldSelector: 'step=a' });
    expect([stage.started, stage.status.synchronization.mutex.holding.length]).toEqual([[], 1]);
    stage.isKubeletSilent = false;
    expect(stage.end('a', 143).started).toHaveLength(1);
  });

  test("leaves an agent's task under its attempt, and gives a failed one the next", () => {
    const stage = new Stage(
      `main: {${dag(task('a', 'call'), task('b', 'call'))}}\ntemplates: [{name: call, http: {url: 'http://x'}}]`,
    );
    stage.answer('a', { phase: 'Failed' }).retry({}).rebuild();
    expect(['a', 'b'].map((name) => stage.tasks.get(stage.node(name).id).attempt)).toEqual(['1', '0']);
    stage.answer('a', { phase: 'Succeeded' }).answer('b', { phase: 'Succeeded' });
    expect(stage.status.phase).toBe('Succeeded');
  });

  test('hands new parameters through a template that runs, and not to a step at work', () => {
    const given = (value) => `arguments: {parameters: [{name: text, value: '${value}'}]}`;
    const inner = `{name: inner, inputs: {parameters: [{name: text}]}, ${dag(task('a', 'exit', given('{{inputs.parameters.text}}')), slow)}}`;
    const spec = `main: {${dag(task('in', 'inner', given('{{workflow.parameters.code}}')))}}\ntemplates: [${inner}]`;
    const stage = play(spec, {}, (each) => each.play().retry(mended).play().end('in.slow'));
    expect([stage.status.phase, stage.started]).toEqual(['Succeeded', ['in.a']]);
  });

  test('stops the exit handler, which runs again at the end', () => {
    const stage = play(`main: {${dag(task('a', 'gate'))}}\nonExit: hang`, {}, (each) =>
      each.play().retry(mended).play().end('onExit'),
    );
    expect([stage.status.phase, stage.started]).toEqual(['Succeeded', ['a', 'onExit']]);
  });

  test("runs a step's exit handler that it has stopped, though a stop keeps the step from starting again", () => {
    const stage = new Stage(`main: {${dag(task('a', 'gate', 'hooks: {exit: {template: hang}}'))}}`).play();
    stage.isKubeletSilent = true;
    stage.retry(mended).request('stop');
    stage.isKubeletSilent = false;
    expect(stage.pass(60_000).started).toEqual(['a.onExit']);
    expect(stage.rebuild().end('a.onExit').phases).toEqual({ a: 'Failed', 'a.onExit': 'Succeeded' });
  });

  test.each([
    { name: 'nothing has failed', spec: `main: {${dag(slow)}}`, says: 'in which no step has failed' },
    {
      name: 'a step goes on after the failure',
      spec: `main: {steps: [[${task('a', 'fail', 'continueOn: {failed: true}')}], [${slow}]]}`,
      says: 'if a nodeFieldSelector names it',
    },
    {
      name: 'a strategy is backing off',
      spec: `main: {${dag(task('a', 'later'))}}\ntemplates: [{name: later, retryStrategy: {backoff: {duration: 1h}}, container: {image: i, command: [exit, '1']}}]`,
      act: (stage) => stage.end('a(0)'),
      says: 'in which no step has failed',
    },
    {
      name: 'it is being stopped',
      spec: `main: {${dag(task('a', 'fail'), slow)}}\nonExit: hang`,
      act: (stage) => stage.play().request('stop'),
      says: 'Ask again when it has ended',
    },
  ])('is refused if $name', ({ spec, act = (stage) => stage.play(), says }) => {
    const stage = act(new Stage(spec));
    const { status } = stage;
    expect(refusal(stage.retry({}), 'retry')).toContain(says);
    expect(stage.status).toEqual(status);
  });

  test('with `expect` is refused once another step has failed', () => {
    const stage = new Stage(`main: {${dag(task('a', 'gate'), task('b', 'hang'), slow)}}`).play();
    const digest = digestOfChoice(applyRequest(stage.workflow, { kind: 'retry', options: {} }, 0, { config: {} }));
    expect(refusal(stage.end('b', 1).retry({ expect: digest }), 'retry')).toContain('has moved on');
  });
});

describe.each(['running', 'completed'])('a selector, in a %s workflow,', (state) => {
  const spec = `main: {${dag(task('first', 'ok'), task('a', 'gate', 'depends: first'), task('b', 'gate'), task('c', 'ok', 'depends: a'), slow)}}`;
  function retried(options) {
    return play(spec, {}, (stage) => {
      if (state === 'completed') stage.play().end('slow');
      stage
        .play()
        .retry({ ...mended, ...options })
        .play();
      if (stage.live.includes('slow')) stage.end('slow');
    });
  }

  test.each([
    { options: { nodeFieldSelector: 'displayName=a' }, runs: ['a', 'c'], phase: 'Failed' },
    { options: { nodeFieldSelector: 'templateName=gate' }, runs: ['a', 'b', 'c'], phase: 'Succeeded' },
    {
      options: { nodeFieldSelector: 'step=first', restartSuccessful: true },
      runs: ['a', 'b', 'c', 'first'],
      phase: 'Succeeded',
    },
    {
      options: { nodeFieldSelector: 'step=slow', restartSuccessful: true },
      runs: ['a', 'b', 'c', 'slow'],
      phase: 'Succeeded',
    },
    { options: { nodeFieldSelector: 'step=first' }, runs: [], phase: 'Failed' },
  ])('$options runs $runs', ({ options, runs, phase }) => {
    const stage = retried(options);
    expect([stage.started.toSorted(), stage.status.phase]).toEqual([runs, phase]);
  });
});

describe('a skip', () => {
  const reads = (what) =>
    task('b', 'say', `depends: a, arguments: {parameters: [{name: text, value: '{{tasks.a.${what}}}'}]}`);
  const source = (outputs) =>
    `templates: [{name: source, container: {image: i, command: [exit, '1']}, outputs: {${outputs}}}]`;
  const parameter = (more = '') => source(`parameters: [{name: num, valueFrom: {path: /n, ${more}}}]`);
  const skip = (stage, options = {}) => stage.request('skip', { nodeFieldSelector: 'displayName=a', ...options });

  test("leaves no template's node for the stock CLI's retry to reopen", () => {
    const inner = `templates: [{name: inner, ${dag(task('x', 'gate'))}}]`;
    const stage = play(`main: {${dag(task('a', 'inner', 'hooks: {exit: {template: ok}}'))}}\n${inner}`, {}, (each) =>
      skip(each.play()),
    );
    expect(stage.node('a')).toMatchObject({ type: 'Skipped', phase: 'Succeeded' });
    expect(stage.started).toEqual(['a.x', 'a.onExit', 'a.onExit']);
  });

  test.each([
    { name: 'a value', what: 'outputs.parameters.num', source: parameter(), given: '{"num": 7}', gets: '7' },
    {
      name: 'a value as an object',
      what: 'outputs.parameters.num',
      source: parameter(),
      given: { num: '{{x}}' },
      gets: '{{x}}',
    },
    { name: 'its default', what: 'outputs.parameters.num', source: parameter('default: none'), gets: 'none' },
    { name: 'a result', what: 'outputs.result', source: parameter(), given: { result: 'r' }, gets: 'r' },
    { name: 'exit code 0', what: 'exitCode', source: parameter(), gets: '0' },
  ])('gives later steps $name, even after the end', ({ what, source: templates, given, gets }) => {
    const stage = play(`main: {${dag(task('a', 'source'), reads(what))}}\n${templates}`, {}, (each) =>
      skip(each.play(), { outputParameters: given, message: 'known bug' }),
    );
    expect([stage.status.phase, stage.input('b'), stage.started]).toEqual(['Succeeded', gets, ['a', 'b']]);
    expect(stage.node('a')).toMatchObject({ phase: 'Succeeded', message: 'skipped by request: known bug' });
  });

  test.each([
    { name: 'runs', template: '{name: t, container: {image: i, command: [hang]}}' },
    { name: 'is suspended', template: '{name: t, suspend: {}}' },
    { name: 'is an HTTP call', template: `{name: t, http: {url: 'http://x'}}` },
    { name: 'is between attempts', template: `{name: t, retryStrategy: {}, container: {image: i, command: [hang]}}` },
    { name: 'is a template', template: `{name: t, ${dag(task('x', 'ok'), task('w', 'hang'))}}` },
  ])('ends a step that $name', ({ template }) => {
    const stage = play(
      `main: {${dag(task('a', 't'), task('b', 'ok', 'depends: a'))}}\ntemplates: [${template}]`,
      {},
      (each) => skip(each.play()),
    );
    expect([stage.status.phase, stage.phases]).toEqual(['Succeeded', { a: 'Succeeded', b: 'Succeeded' }]);
  });

  test('takes the innermost of the nodes that match, and leaves other failures', () => {
    const spec = `main: {steps: [[${task('a', 'fail')}, ${task('b', 'gate')}], [${task('c', 'ok')}]]}`;
    expect(play(spec, {}, (each) => skip(each.play())).phases).toEqual({ a: 'Succeeded', b: 'Failed' });
    expect(play(spec, {}, (each) => skip(each.play(), { nodeFieldSelector: 'phase=Failed' })).node('c').phase).toBe(
      'Succeeded',
    );
  });

  test('needs no output that only a roll-back reads', () => {
    const undo = reads('outputs.parameters.num').replace('depends: a', 'depends: a.Failed');
    const spec = `main: {${dag(task('a', 'source'), undo, task('c', 'ok', 'depends: a'))}}\n${parameter()}`;
    expect(play(spec, {}, (each) => skip(each.play())).phases).toEqual({
      a: 'Succeeded',
      b: 'Omitted',
      c: 'Succeeded',
    });
  });

  const artifact = task(
    'b',
    'ok',
    `depends: a, arguments: {artifacts: [{name: f, from: '{{tasks.a.outputs.artifacts.f}}'}]}`,
  );
  test.each([
    {
      b: reads('outputs.parameters.num'),
      says: 'step "b" needs outputs.parameters.num of step "a", which has no value or default. Give "num"',
    },
    { b: reads('outputs.result'), says: 'Give "result"' },
    { b: artifact, templates: source('artifacts: [{name: f, path: /f}]'), says: 'A skip cannot give that' },
    { options: { outputParameters: { m: 1 } }, says: 'has no output parameter "m"' },
    { options: { nodeFieldSelector: 'displayName=b' }, says: 'no failed, waiting or running step matches' },
    { options: { nodeFieldSelector: '' }, says: 'needs a nodeFieldSelector' },
  ])('is refused: $says', ({ b = task('b', 'ok'), templates = parameter(), options, says }) => {
    const stage = new Stage(`main: {${dag(task('a', 'source'), b)}}\n${templates}`).play();
    const { status } = stage;
    expect(refusal(skip(stage, options), 'skip')).toContain(says);
    expect(stage.status).toEqual(status);
  });

  test('is refused under workflowRestrictions', () => {
    const { workflow } = new Stage(`main: {${dag(task('a', 'fail'))}}`).play();
    const config = { workflowRestrictions: { templateReferencing: 'Strict' } };
    const request = { kind: 'skip', options: { nodeFieldSelector: 'step=a' } };
    expect(() => applyRequest(workflow, request, 0, { config })).toThrow('workflowRestrictions');
  });
});

describe('a stop with `running`', () => {
  const spec = `main: {${dag(task('a', 'hang'), task('undo', 'ok', 'depends: a.Failed'), task('in', 'inner'), slow)}}
templates: [{name: inner, steps: [[${task('x', 'hang')}, ${task('w', 'wait')}]]}]`;
  const stop = (nodeFieldSelector, more = {}) =>
    new Stage(spec)
      .play()
      .request('stop', { nodeFieldSelector, running: true, ...more })
      .play();

  test('fails the step as any failure would, and no other', () => {
    const stage = stop('step=a', { message: 'stuck' });
    expect(stage.node('a')).toMatchObject({ phase: 'Failed', message: 'stuck' });
    expect([stage.phases.undo, stage.live, stage.workflow.spec.shutdown]).toEqual([
      'Succeeded',
      ['in.x', 'slow'],
      undefined,
    ]);
  });

  test('fails all that is in a template', () => {
    expect(stop('step=in').phases).toMatchObject({ in: 'Failed', 'in.x': 'Failed', 'in.w': 'Failed', a: 'Running' });
  });

  test('is what it takes to stop a pod', () => {
    expect(refusal(stop('step=a', { running: undefined }), 'stop')).toContain('no suspend nodes matching');
    expect(refusal(stop('step=undo'), 'stop')).toContain('no waiting or running step');
  });
});

describe('the history', () => {
  test('has each superseded attempt and each request', () => {
    const stage = new Stage(
      `main: {${dag(task('a', 'exit', `arguments: {parameters: [{name: text, value: '{{workflow.parameters.code}}'}]}`), slow)}}`,
    );
    stage
      .play()
      .retry({ parameters: ['code=2'], by: 'ada' })
      .play()
      .retry(mended)
      .play()
      .retry({});
    const { attempts, requests } = historyOf(stage.workflow);
    expect(
      attempts.map(({ node, run }) => [run, node.phase, node.inputs.parameters[0].value, node.outputs.exitCode]),
    ).toEqual([
      [1, 'Failed', '1', '1'],
      [2, 'Failed', '2', '2'],
    ]);
    expect(requests.map(({ kind, by, applied }) => [kind, by, applied])).toEqual([
      ['retry', 'ada', true],
      ['retry', undefined, true],
      ['retry', undefined, false],
    ]);
    const kinds = stage.effects.map(({ kind }) => kind).filter((kind) => ['keepLog', 'deletePod'].includes(kind));
    expect(kinds.join(' ')).toMatch(/^(keepLog( deletePod)+ ?){2}$/);
  });

  test('keeps to its bounds', () => {
    const stage = new Stage(`main: {${dag(task('a', 'gate', 'withSequence: {count: 150}'))}}`).play().retry({});
    const { attempts } = historyOf(stage.workflow);
    expect([attempts.length, attempts.filter(({ hasLog }) => hasLog).length]).toEqual([100, 20]);
    expect(stage.workflow.metadata.annotations[annotations.history].length).toBeLessThan(48 * 1024);
  });

  test.each(['', 'uid/', 'uid/AAAA', 'another/q1ZKLClJzS0oKVayio7VUSpKLSxNLYbwagE'])(
    'that reads %j is empty',
    (value) => {
      const metadata = { uid: 'uid', annotations: { [annotations.history]: value } };
      expect(historyOf({ metadata })).toEqual({ attempts: [], requests: [] });
    },
  );
});
