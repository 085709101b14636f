import { describe, expect, test } from 'vitest';
import { stopMethod } from '../pod/index.ts';
import { Stage } from '../testing/stage.ts';

/** Takes the workflow back to what was stored when the last such effect was sent, as a crash right after it would. */
function crashAfterLast(stage: Stage, kind: string): Stage {
  stage.workflow.status = stage.effects.findLast((effect) => effect.kind === kind).stored;
  for (const pod of stage.pods.values()) pod.completed = false;
  return stage;
}

describe('a stop after a crash keeps', () => {
  test('a later attempt', () => {
    const stage = new Stage(`
      main: {steps: [[{name: a, template: flaky}]]}
      templates: [{name: flaky, retryStrategy: {limit: 1}, container: {image: busybox, command: [exit, '0']}}]`);
    crashAfterLast(stage.end('a(0)', 1).end('a(1)'), 'createPod');
    expect(stage.request('stop').phases).toEqual({ a: 'Succeeded', 'a(0)': 'Failed', 'a(1)': 'Succeeded' });
  });

  test('the step after a failure that was tolerated', () => {
    const stage = new Stage(`
      main:
        steps:
          - [{name: a, template: fail, continueOn: {failed: true}}, {name: slow, template: ok}]
          - [{name: b, template: hang}]`);
    crashAfterLast(stage.end('a').end('slow'), 'createPod');
    expect(stage.request('stop').phases).toEqual({ a: 'Failed', slow: 'Succeeded', b: 'Failed' });
  });

  test.each([
    { name: 'whose members were all skipped', loop: `{name: a, template: ok, withItems: [1], when: 'false'}` },
    { name: 'of templates that skipped their steps', loop: '{name: a, template: idle, withItems: [1]}' },
    { name: 'inside a template', loop: '{name: a, template: idle}' },
  ])('the step after a loop $name', ({ loop }) => {
    const stage = new Stage(`
      main: {steps: [[${loop}], [{name: b, template: hang}]]}
      templates: [{name: idle, steps: [[{name: x, template: ok, withItems: [1], when: 'false'}]]}]`);
    stage.workflow.status.nodes = undefined;
    expect(stage.request('stop').phases.b).toBe('Failed');
  });

  test('the step after a DAG that had got past a failure', () => {
    const stage = new Stage(`
      main: {steps: [[{name: a, template: inner}], [{name: b, template: hang}]]}
      templates:
        - name: inner
          dag: {tasks: [{name: x, template: fail, continueOn: {failed: true}}, {name: z, template: ok, dependencies: [x]}]}`);
    const { status } = stage.end('a.x').workflow;
    stage.end('a.z').workflow.status = status;
    for (const pod of stage.pods.values()) pod.completed = false;
    expect(stage.request('stop').phases).toEqual({ a: 'Succeeded', 'a.x': 'Failed', 'a.z': 'Succeeded', b: 'Failed' });
  });

  test('a step that needed a daemon', () => {
    const stage = new Stage(`
      main:
        dag:
          tasks:
            - {name: server, template: daemon}
            - {name: a, template: ok}
            - {name: b, template: ok, dependencies: [server, a]}`);
    crashAfterLast(stage.start('server').end('a'), 'createPod');
    expect(stage.request('stop').phases).toEqual({ server: 'Succeeded', a: 'Succeeded', b: 'Failed' });
  });

  test("an agent's result", () => {
    const stage = new Stage(`
      main: {steps: [[{name: a, template: ok}], [{name: b, template: call}]]}
      templates: [{name: call, http: {url: 'http://service'}}]`);
    stage.end('a').tasks.get(stage.node('b').id).result = { phase: 'Succeeded' };
    expect(crashAfterLast(stage, 'assignTask').request('stop').phases).toEqual({ a: 'Succeeded', b: 'Succeeded' });
  });

  test('a step that had its lock and was not in the cache', () => {
    const stage = new Stage(`
      main: {steps: [[{name: a, template: cached}]]}
      templates:
        - name: cached
          synchronization: {mutexes: [{name: m}]}
          memoize: {key: k, cache: {configMap: {name: memos}}}
          container: {image: busybox, command: [exit, '0']}`);
    // The lock is stored while the cache has yet to answer.
    stage.pods.clear();
    stage.edit(() => delete stage.node('a').memoizationStatus);
    expect(crashAfterLast(stage.end('a'), 'createPod').request('stop').phases).toEqual({ a: 'Succeeded' });
  });

  test('the results of pods that the watch has not shown', () => {
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}');
    stage.end('a').isWatchStalled = true;
    stage.end('b');
    expect(crashAfterLast(stage, 'createPod').request('stop').phases).toEqual({ a: 'Succeeded', b: 'Succeeded' });
  });
});

describe('a step whose pod exited 0 and was deleted, found after a crash,', () => {
  const holder = (template: string) => `{name: inner, steps: [[{name: x, template: ${template}}]]}`;
  const call = "{name: call, http: {url: 'http://service'}}";
  const deleted = (pod) => ({
    ...pod,
    metadata: { ...pod.metadata, deletionTimestamp: '2030-01-01T00:00:01Z', deletionGracePeriodSeconds: 0 },
  });
  const expired = (pod) => ({ ...pod, status: { ...pod.status, phase: 'Failed', reason: 'DeadlineExceeded' } });

  test.each([
    { name: 'the next step', main: 'steps: [[{name: a, template: ok}], [{name: b, template: hang}]]' },
    {
      name: 'the next step, though its deadline has passed since',
      main: 'steps: [[{name: a, template: ok}], [{name: b, template: hang}]]',
      fate: expired,
    },
    {
      name: 'a task behind one that was skipped',
      main: `dag: {tasks: [{name: a, template: ok}, {name: s, template: ok, depends: a, when: 'false'},
        {name: b, template: hang, depends: s}]}`,
    },
    {
      name: 'the step after its template',
      main: 'steps: [[{name: a, template: inner}], [{name: b, template: hang}]]',
      templates: holder('ok'),
      step: 'a.x',
    },
    {
      name: "an agent's task inside the next step",
      main: 'steps: [[{name: a, template: ok}], [{name: b, template: inner}]]',
      templates: `${holder('call')}, ${call}`,
      effect: 'assignTask',
    },
  ])(
    'has succeeded if $name has begun',
    ({ main, templates = '', step = 'a', effect = 'createPod', fate = deleted }) => {
      const stage = new Stage(`{main: {${main}}, templates: [${templates}]}`).end(step);
      crashAfterLast(stage, effect).isWatchStalled = true;
      stage.setPod(step, fate).isWatchStalled = false;
      expect(crashAfterLast(stage, effect).rebuild().phases[step]).toBe('Succeeded');
    },
  );

  test.each([
    { name: 'nothing', main: 'steps: [[{name: a, template: ok}], [{name: b, template: ok}]]' },
    {
      name: 'only a step that does not wait for it',
      main: `dag: {tasks: [{name: a, template: ok}, {name: ab, template: ok, depends: a},
        {name: c, template: ok}, {name: abc, template: hang, depends: c}]}`,
      other: 'c',
    },
  ])('was interrupted if $name has begun', ({ main, other }) => {
    const stage = new Stage(`{main: {${main}}}`);
    if (other) stage.end(other);
    stage.isWatchStalled = true;
    stage.end('a').setPod('a', deleted).isWatchStalled = false;
    expect(crashAfterLast(stage, 'createPod').rebuild().node('a').message).toBe('pod deleted');
  });
});

test.each([
  { deadline: 10, stored: 'Succeeded' },
  { deadline: 1000, stored: 'Pending' },
])('with $deadline s to go, a step is stored as $stored when the next begins', ({ deadline, stored }) => {
  const stage = new Stage(`
    activeDeadlineSeconds: ${deadline}
    main: {steps: [[{name: a, template: ok}], [{name: b, template: hang}]]}`);
  expect(crashAfterLast(stage.end('a'), 'createPod').phases.a).toBe(stored);
});

test('a step whose pod somebody else was ending is stored before the next begins', () => {
  const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: hang}]]}');
  stage.setPod('a', (pod) => ({ ...pod, spec: { ...pod.spec, activeDeadlineSeconds: 1 } }));
  expect(crashAfterLast(stage.end('a'), 'createPod').phases.a).toBe('Succeeded');
});

describe('a pod that is being stopped', () => {
  test('ends its step as was decided, even after a crash', () => {
    const stage = new Stage(`
      synchronization: {mutexes: [{name: m}]}
      main: {steps: [[{name: server, template: daemon}]]}`);
    crashAfterLast(stage.start('server'), 'expirePod');
    expect(stage.rebuild().phases).toEqual({ server: 'Succeeded' });
  });

  test('is not waited for once it is deleted without a node', () => {
    const pod = { metadata: {}, spec: { containers: [{ name: 'main' }] }, status: { phase: 'Pending' } };
    expect(stopMethod(pod)?.kind).toBe('delete');
    expect(stopMethod({ ...pod, metadata: { deletionTimestamp: '2030-01-01T00:00:00Z' } })).toBeUndefined();
  });

  test('is not deleted if it has in truth ended', () => {
    const stage = new Stage(`
      main: {steps: [[{name: a, template: timed}]]}
      templates: [{name: timed, timeout: 10s, container: {image: busybox, command: [exit, '0']}}]`);
    stage.isWatchStalled = true;
    stage.end('a').pass(60_000);
    expect(stage.status.phase).toBe('Failed');
    expect(stage.pods.size).toBe(1);
  });
});

test('a rebuild waits for the exit handler of a daemon that has ended', () => {
  const stage = new Stage('main: {steps: [[{name: server, template: daemon, onExit: ok}]]}').start('server').rebuild();
  expect(stage.status.phase).toBe('Running');
  expect(stage.play().phases).toEqual({ server: 'Succeeded', 'server.onExit': 'Succeeded' });
});

test("after a stop, a daemon's exit handler waits for the slot of a later step", () => {
  const stage = new Stage(`
    parallelism: 1
    main: {steps: [[{name: server, template: daemon, onExit: ok}], [{name: b, template: hang}]]}`);
  stage.start('server').start('b').request('stop');
  const { stored } = stage.effects.findLast(({ kind }) => kind === 'createPod');
  expect(stored.nodes[stage.node('b').id].phase).toBe('Failed');
  expect(stage.play().phases).toEqual({ server: 'Succeeded', 'server.onExit': 'Succeeded', b: 'Failed' });
});

test("a daemon's exit handler is retried although its template is ending", () => {
  const stage = new Stage(`
    main: {steps: [[{name: server, template: daemon, onExit: flaky}]]}
    templates: [{name: flaky, retryStrategy: {limit: 1}, container: {image: busybox, command: [exit, '0']}}]`);
  expect(stage.start('server').end('server.onExit(0)', 1).play().phases['server.onExit']).toBe('Succeeded');
});

test('a looped task that was omitted fires no hook after a rebuild', () => {
  const stage = new Stage(`
    main:
      dag:
        tasks:
          - {name: a, template: ok}
          - {name: slow, template: hang}
          - name: b
            template: ok
            depends: a.Failed
            withItems: [1]
            hooks: {seen: {template: ok, expression: tasks.b.status == "Running"}}`);
  expect(stage.end('a').rebuild().started).toEqual(['a', 'slow']);
});

test('an attempt that fills a gap left by the stock CLI is still awaited after a rebuild', () => {
  const stage = new Stage(`
    main: {steps: [[{name: a, template: flaky}], [{name: b, template: fail}]]}
    templates: [{name: flaky, retryStrategy: {limit: 1}, container: {image: busybox, command: [exit, '0']}}]`);
  stage.end('a(0)', 1).play();
  const [retry, first] = [stage.node('a'), stage.node('a(0)')];
  stage.edit(({ status }) => {
    delete status.nodes[first.id];
    Object.assign(retry, { phase: 'Running', children: retry.children.slice(1) });
    status.phase = undefined;
  });
  expect(stage.rebuild().phases).toMatchObject({ a: 'Running', 'a(0)': 'Pending' });
});

test('the pod of a step that a rebuild leaves out is deleted', () => {
  const stage = new Stage('main: {dag: {tasks: [{name: a, template: ok}, {name: b, template: ok, depends: a}]}}');
  stage.end('a').isWatchStalled = true;
  crashAfterLast(stage.end('a', 1).end('b'), 'createPod').isWatchStalled = false;
  expect(stage.rebuild().phases).toEqual({ a: 'Failed', b: 'Omitted' });
  expect(stage.pods.size).toBe(1);
});

test('a kept pod that a late patch of the first run labels complete is brought back for pod GC', () => {
  const stage = new Stage(`
    podGC: {strategy: OnWorkflowSuccess}
    main: {steps: [[{name: a, template: ok}], [{name: b, template: gate}]]}`);
  const kept = stage.play().retry().podOf('a').metadata.name;
  stage.setPod('a', (pod) => ({ ...pod, completed: true })).end('b');
  expect(stage.pods.get(kept).completed).toBe(false);
  expect(stage.rebuild().play().pods.size).toBe(0);
});

test('the pod of another workflow of the same name is waited out, never deleted', () => {
  const stage = new Stage('main: {steps: [[{name: a, template: ok}]]}');
  stage.isWatchStalled = true;
  stage.setPod('a', (pod) => {
    const ownerReferences = [{ ...pod.metadata.ownerReferences[0], uid: 'another' }];
    return { ...pod, metadata: { ...pod.metadata, ownerReferences } };
  });
  expect(stage.rebuild().node('a').message).toContain("is not this workflow's");
  expect(stage.pods.size).toBe(1);
  stage.pods.clear();
  stage.isWatchStalled = false;
  expect(stage.play().phases).toEqual({ a: 'Succeeded' });
});

describe('a volume claim', () => {
  const spec = `
    volumeClaimTemplates: [{metadata: {name: work}, spec: {}}]
    main: {steps: [[{name: a, template: ok}]]}`;

  test('is deleted even if it was never recorded', () => {
    const stage = new Stage(`${spec}\n    volumeClaimGC: {strategy: OnWorkflowCompletion}`);
    crashAfterLast(stage, 'createClaim').request('stop', {}, 'Terminate');
    expect(stage.effects.filter(({ kind }) => kind === 'deleteClaim')).toMatchObject([{ input: { name: 'wf-work' } }]);
  });

  test('of a deleted workflow of the same name is waited out', () => {
    const claim = { metadata: { ownerReferences: [{ kind: 'Workflow', name: 'wf', uid: 'earlier' }] } };
    const stage = new Stage(spec, { claim });
    expect(stage.started).toEqual([]);
    stage.options.claim = undefined;
    expect(stage.play().phases).toEqual({ a: 'Succeeded' });
  });

  test.each([
    { name: 'is waited for by the exit handler, past the deadline', goesAfterMs: 10_000, claims: 1 },
    { name: 'that never comes holds the exit handler up for 30 s', goesAfterMs: 40_000, claims: 0 },
  ])('$name', ({ goesAfterMs, claims }) => {
    const claim = { metadata: { ownerReferences: [{ kind: 'Workflow', name: 'wf', uid: 'earlier' }] } };
    const stage = new Stage(`${spec}\n    activeDeadlineSeconds: 2\n    onExit: ok`, { claim }).pass(goesAfterMs);
    stage.options.claim = undefined;
    expect(stage.play().phases).toEqual({ a: 'Failed', onExit: 'Succeeded' });
    expect(stage.status.persistentVolumeClaims ?? []).toHaveLength(claims);
  });
});

test('a pod that a late patch brings back into view is labelled complete again', () => {
  const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: hang}]]}').end('a');
  const labellings = () => stage.effects.filter(({ kind, input }) => kind === 'releasePod' && input.completed);
  expect(labellings()).toHaveLength(1);
  stage.setPod('a', (pod) => ({ ...pod, completed: false }));
  expect(labellings()).toHaveLength(2);
});

test.each(['timeout', 'pendingTimeout'])('a %s stops a pod that the watch has not shown since a rebuild', (field) => {
  const stage = new Stage(`main: {${field}: 5s, container: {image: i, command: [hang]}}`);
  stage.isWatchStalled = true;
  stage.now += 6000;
  const ending = stage.rebuild().effects.find(({ kind }) => kind === 'deletePod' || kind === 'expirePod');
  expect(ending.stored.nodes.wf).toMatchObject({
    phase: 'Pending',
    message: expect.stringMatching(/^Stopping: timeout/),
  });
});
