import { formatTime } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { exited, running, waiting, withStates } from '../pod/testing/pods.ts';
import { Stage } from '../testing/stage.ts';

const hang = 'container: {image: i, command: [hang]}';
const sidecar = 'sidecars: [{name: side, image: i, command: [hang]}]';
const then = (more = '') => `steps: [[{name: a, template: a${more}}], [{name: next, template: ok}]]`;
const goesOn = then(', continueOn: {failed: true, error: true}');
const onNode = (pod) => ({ ...pod, spec: { ...pod.spec, nodeName: 'node' } });
const inStates = (states) => (pod) => withStates(pod, states);

describe.each([false, true])('with a rebuild after each event: %s', (rebuilds) => {
  /** The step `a` runs, on a kubelet that does nothing unless the test says so. */
  function runningStep(spec: string, a = hang, name = 'a'): Stage {
    const stage = new Stage(`{${spec}, templates: [{name: a, ${a}}]}`, { rebuilds });
    stage.isKubeletSilent = true;
    return stage.setPod(name, onNode).start(name);
  }

  describe('nothing follows a step while its pod runs', () => {
    const stop = (stage) => stage.request('stop');
    const wait = (stage) => stage.pass(10_000);

    test.each([
      { after: 'a stop', spec: `onExit: ok, main: {${then()}}`, act: stop, follower: 'onExit' },
      {
        after: 'a stop, with a handler of its own',
        spec: `main: {${then(', onExit: ok')}}`,
        act: stop,
        follower: 'a.onExit',
      },
      {
        after: 'a deadline',
        spec: `activeDeadlineSeconds: 10, onExit: ok, main: {${then()}}`,
        act: wait,
        follower: 'onExit',
      },
      { after: 'a timeout', spec: `main: {${goesOn}}`, a: `timeout: 10s, ${hang}`, act: wait, follower: 'next' },
      {
        after: "its pod's deadline",
        spec: `main: {${goesOn}}`,
        a: `activeDeadlineSeconds: 5, ${hang}`,
        act: wait,
        follower: 'next',
      },
    ])('after $after', ({ spec, a, act, follower }) => {
      const stage = act(runningStep(spec, a));
      expect([stage.started, stage.node('a').phase]).toEqual([['a'], 'Running']);
      expect(stage.end('a', 143).started).toEqual(['a', follower]);
      expect(stage.node('a')).toMatchObject({ phase: 'Failed', outputs: { exitCode: '143' } });
    });

    test('not the end of a terminated workflow, nor a retry of it', () => {
      const stage = runningStep(`main: {${then()}}`).request('stop', {}, 'Terminate').request('retry');
      expect([stage.status.phase, stage.started]).toEqual(['Running', ['a']]);
      expect(stage.end('a', 0).status.phase).toBe('Failed');
    });

    test('not what comes after the template of a daemon', () => {
      const stage = runningStep('onExit: ok, main: {steps: [[{name: a, template: a}]]}', `daemon: true, ${hang}`);
      expect(stage.started).toEqual(['a']);
      expect(stage.end('a', 143).phases).toEqual({ a: 'Succeeded', onExit: 'Pending' });
    });

    test.each([
      {
        cause: 'its executor is killed',
        states: { wait: exited(137), main: running, side: running },
        phase: 'Error',
        message: /^wait: the executor ended/,
      },
      {
        cause: 'its sidecar cannot start',
        states: { wait: running, main: running, side: exited(128, { reason: 'StartError' }) },
        phase: 'Failed',
        message: /^side: StartError/,
      },
    ])('when $cause', ({ states, phase, message }) => {
      const stage = runningStep(`main: {${goesOn}}`, `${hang}, ${sidecar}`).setPod('a', inStates(states));
      expect([stage.started, stage.pods.values().next().value.spec.activeDeadlineSeconds]).toEqual([['a'], 1]);
      expect(stage.end('a', 143).started).toEqual(['a', 'next']);
      expect(stage.node('a')).toMatchObject({ phase, message: expect.stringMatching(message) });
    });

    test('but an injected sidecar holds nothing up', () => {
      const stage = runningStep(`main: {${then()}}`).setPod('a', (pod) => {
        const spec = { ...pod.spec, containers: [...pod.spec.containers, { name: 'mesh' }] };
        return withStates({ ...pod, spec }, { main: exited(0), mesh: running });
      });
      expect(stage.started).toEqual(['a', 'next']);
    });
  });

  describe.each([
    {
      how: 'by the taint manager',
      grace: 30,
      status: { conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' }] },
    },
    { how: 'with its grace period', grace: 30, status: {} },
    { how: 'by force', grace: 0, status: {} },
    {
      how: 'with its Node',
      grace: 0,
      status: {
        phase: 'Failed',
        conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByPodGC' }],
      },
    },
  ])('a pod that is deleted $how keeps its mutex', ({ grace, status }) => {
    function deleted(): Stage {
      const main = 'main: {steps: [[{name: a, template: a}, {name: b, template: a}]]}';
      const stage = runningStep(main, `synchronization: {mutexes: [{name: m}]}, ${hang}`);
      const deletion = { deletionTimestamp: formatTime(stage.now + grace * 1000), deletionGracePeriodSeconds: grace };
      return stage.setPod('a', (pod) => ({
        ...pod,
        metadata: { ...pod.metadata, ...deletion },
        status: { ...pod.status, ...status },
      }));
    }

    test('until its command has ended', () => {
      const stage = deleted().pass(20_000);
      expect(stage.started).toEqual(['a']);
      expect(stage.end('a', 0).phases).toEqual({ a: 'Error', b: 'Pending' });
      expect(stage.started).toEqual(['a', 'b']);
    });

    test('for its grace period and 15 s, if its node is gone', () => {
      const stage = deleted().pass(44_000);
      expect(stage.started).toEqual(['a']);
      expect(stage.pass(1000).started).toEqual(['a', 'b']);
      expect(stage.node('a')).toMatchObject({ phase: 'Error', message: expect.stringMatching(/^pod deleted/) });
    });
  });

  test.each([
    { by: 'the controller', act: (stage) => stage.request('stop') },
    { by: 'the kubelet', act: (stage) => stage },
  ])('a step that is ended by $by waits for an exit code that comes after the phase', ({ act }) => {
    const failed = { phase: 'Failed', reason: 'DeadlineExceeded' };
    const stage = act(runningStep(`main: {${then()}}`)).setPod('a', (pod) =>
      withStates(pod, { main: running }, failed),
    );
    expect(stage.node('a').phase).toBe('Running');
    stage.setPod('a', (pod) => withStates(pod, { main: exited(143) }, failed));
    expect(stage.node('a')).toMatchObject({ phase: 'Failed', outputs: { exitCode: '143' } });
  });

  test('a pod whose object is removed is given its grace period', () => {
    const a = `podSpecPatch: 'terminationGracePeriodSeconds: 100', ${hang}`;
    const stage = runningStep(`main: {${goesOn}}`, a);
    stage.pods.clear();
    expect(stage.rebuild().pass(114_000).started).toEqual(['a']);
    expect(stage.pass(1000).started).toEqual(['a', 'next']);
    expect(stage.node('a')).toMatchObject({ phase: 'Error', message: 'pod deleted' });
  });
});

test('a node that is gone holds up neither a stop nor the retry after it for ever', () => {
  const stage = new Stage('entrypoint: hang');
  stage.isKubeletSilent = true;
  stage.setPod('wf', onNode).start('wf').request('stop').pass(45_000).pass(44_000);
  expect(stage.status.phase).toBe('Running');
  expect(stage.pass(1000).status.phase).toBe('Failed');
  expect(stage.retry().pass(500).pass(500).started).toEqual(['wf']);
});

test('a stopped pod that its node is still setting up is waited for', () => {
  const stage = new Stage('{entrypoint: hang, onExit: ok}');
  stage.isKubeletSilent = true;
  stage.setPod('wf', onNode).setPod('wf', inStates({ main: waiting('ContainerCreating') }));
  expect(stage.request('stop').started).toEqual(['wf']);
  expect(stage.setPod('wf', (pod) => withStates(pod, {}, { phase: 'Failed' })).started).toEqual(['wf', 'onExit']);
});

test("a stopped HTTP step's task is taken from its agent before the step ends and the exit handler starts", () => {
  const stage = new Stage("{onExit: ok, main: {http: {url: 'http://server'}}}").request('stop');
  const [dropped, created] = ['dropTask', 'createPod'].map((kind) =>
    stage.effects.findIndex((each) => each.kind === kind),
  );
  expect(stage.effects[dropped].stored.nodes.wf).toMatchObject({
    phase: 'Pending',
    message: expect.stringMatching(/^Stopping: /),
  });
  expect(dropped).toBeLessThan(created);
  expect(stage.node('wf')).toMatchObject({ phase: 'Failed', message: 'workflow shutdown with strategy:  Stop' });
});
