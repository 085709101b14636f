import { describe, expect, test } from 'vitest';
import { play, Stage } from '../testing/stage.ts';

const four = (template) => `steps: [[{name: each, template: ${template}, withItems: [a, b, c, d]}]]`;
const pair = 'steps: [[{name: p, template: ok}, {name: q, template: ok}]]';
const job = 'container: {image: i, command: [exit, "0"]}';
const configMaps = { limits: { data: { three: '3' } } };

/** The most pods that run at once, ending the oldest each time. */
function peakOf(stage) {
  let peak = 0;
  for (; stage.live.length > 0; stage.end(stage.live[0])) peak = Math.max(peak, stage.live.length);
  return peak;
}

describe.each([false, true])('with a rebuild after each event: %s', (rebuilds) => {
  test.each([
    { name: 'no limit', spec: `main: {${four('ok')}}`, peak: 4, pods: 4 },
    {
      name: "the workflow's parallelism",
      spec: `parallelism: 3, main: {${four('pair')}}, templates: [{name: pair, ${pair}}]`,
      peak: 3,
      pods: 8,
    },
    {
      name: "a template's parallelism",
      spec: `main: {parallelism: 1, ${four('pair')}}, templates: [{name: pair, ${pair}}]`,
      peak: 2,
      pods: 8,
    },
    {
      name: 'a mutex',
      spec: `main: {${four('job')}}, templates: [{name: job, synchronization: {mutexes: [{name: m}]}, ${job}}]`,
      peak: 1,
      pods: 4,
    },
    {
      name: 'a semaphore',
      spec: `main: {${four('job')}}, templates: [{name: job, synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: three}}]}, ${job}}]`,
      peak: 3,
      pods: 4,
    },
    {
      name: 'a semaphore under a lower parallelism',
      spec: `parallelism: 2, main: {${four('job')}}, templates: [{name: job, synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: three}}]}, ${job}}]`,
      peak: 2,
      pods: 4,
    },
  ])('$name lets $peak pods run at once', ({ spec, peak, pods }) => {
    const stage = new Stage(`{${spec}}`, { rebuilds, configMaps });
    expect(peakOf(stage)).toBe(peak);
    expect(stage.play().status.phase).toBe('Succeeded');
    expect(stage.started).toHaveLength(pods);
    expect(stage.started).toEqual(stage.started.toSorted());
  });
});

describe('a lock', () => {
  const spec = `{main: {${four('job')}}, templates: [{name: job, synchronization: {mutexes: [{name: m}]}, ${job}}]}`;

  test('is stored before its holder starts', () => {
    const { effects, status } = new Stage(spec).play();
    for (const { input, stored } of effects.filter(({ kind }) => kind === 'createPod')) {
      const holder = `ns/wf/${input.pod.metadata.annotations['workflows.argoproj.io/node-id']}`;
      expect(stored.synchronization.mutex.holding).toEqual([{ mutex: 'ns/Mutex/m', holder }]);
    }
    expect(status.synchronization).toBeUndefined();
  });

  test('shows on the nodes that wait for it', () => {
    expect(new Stage(spec).node('each(1:b)')).toMatchObject({
      phase: 'Pending',
      message: 'Waiting for ns/Mutex/m lock. Lock status: 0/1',
      synchronizationStatus: { waiting: 'ns/Mutex/m' },
    });
  });

  test('whose limit cannot be read ends the step', () => {
    const stage = play(`main: {synchronization: {semaphores: [{configMapKeyRef: {name: limits, key: two}}]}, ${job}}`, {
      configMaps,
    });
    expect(stage.status).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining('no whole number under the key "two"'),
    });
  });
});

test("a template's failFast leaves out the members that still wait", () => {
  const stage = play(`main: {failFast: true, parallelism: 1, ${four('fail')}}`);
  expect(Object.values(stage.phases)).toEqual(['Failed', 'Omitted', 'Omitted', 'Omitted']);
});

describe('time limits', () => {
  const hang = 'container: {image: i, command: [hang]}';

  test("a virtual node is not waited for to enforce a pod's deadline", () => {
    const stage = new Stage(
      `main: {activeDeadlineSeconds: 5, tolerations: [{key: virtual-kubelet.io/provider}], ${hang}}`,
    );
    expect(stage.start('wf').pass(6000).node('wf').message).toContain('longer than the specified deadline');
  });

  test('a step that runs out of time before it has a node says why', () => {
    const conditions = [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'no room' }];
    const stage = new Stage(`{activeDeadlineSeconds: 10, main: {${hang}}}`);
    stage.setPod('wf', (pod) => ({ ...pod, status: { phase: 'Pending', conditions } })).pass(10_000);
    expect(stage.status.message).toBe('Step exceeded its deadline. The step never started: Unschedulable: no room');
  });

  test.each([
    { spec: `activeDeadlineSeconds: 10, main: {${hang}}`, seconds: 10, message: 'Step exceeded its deadline' },
    { spec: 'activeDeadlineSeconds: 10, entrypoint: wait', seconds: 10, message: 'Step exceeded its deadline' },
    { spec: `main: {timeout: 1m, ${hang}}`, seconds: 60, message: 'timeout: the step did not end within 1m' },
    {
      spec: `main: {timeout: 5s, http: {url: 'http://server'}}`,
      seconds: 5,
      message: 'timeout: the step did not end within 5s',
    },
    // Its kubelet has had its chance by then.
    {
      spec: `main: {activeDeadlineSeconds: 5, ${hang}}`,
      seconds: 20,
      message: 'Pod was active on the node longer than the specified deadline',
    },
  ])('$spec ends it after $seconds s', ({ spec, seconds, message }) => {
    const { status } = play(`{${spec}}`);
    expect(status).toMatchObject({ phase: 'Failed', message });
    expect(Date.parse(status.finishedAt) - Date.parse(status.startedAt)).toBe(seconds * 1000);
  });

  test('pendingTimeout counts only while the pod is pending', () => {
    const spec = `main: {pendingTimeout: 5s, ${hang}}`;
    expect(new Stage(spec).pass(5000).status.message).toBe('timeout: the step was still pending after 5s');
    expect(new Stage(spec).start('wf').pass(5000).status.phase).toBe('Running');
  });

  test('the exit handler outlives the deadline', () => {
    expect(play('{activeDeadlineSeconds: 10, entrypoint: hang, onExit: ok}').phases).toEqual({ onExit: 'Succeeded' });
  });
});
