import { describe, expect, test } from 'vitest';
import { exited, withStates } from '../pod/testing/pods.ts';
import { commandOf, play, Stage } from '../testing/stage.ts';
import { abandon } from './abandon.ts';
import { expiryOf } from './expiry.ts';

const library = (word) => `
  entrypoint: outer
  arguments: {parameters: [{name: first, value: theirs}, {name: second, value: theirs}]}
  templates:
    - {name: outer, steps: [[{name: a, template: inner}], [{name: b, template: inner}]]}
    - {name: inner, container: {image: i, command: [say, ${word}]}}`;

describe('a workflow that cannot run', () => {
  test.each([
    {
      spec: 'entrypoint: mian, main: {suspend: {}}',
      phase: 'Failed',
      message: /spec\.entrypoint.*Did you mean "main"/,
    },
    { spec: 'main: {steps: yes}', phase: 'Failed', message: /spec\.templates\[0\]\.steps: must be a list/ },
    {
      spec: 'main: {container: {image: i, comand: [x]}}',
      phase: 'Failed',
      message: /unknown field "comand".*"command"/,
    },
    { spec: 'workflowTemplateRef: {name: absent}', phase: 'Error', message: /"absent" not found/ },
    {
      spec: 'entrypoint: ok, artifactRepositoryRef: {key: k}',
      phase: 'Error',
      message: /no ConfigMap "artifact-repositories" in ns or argo/,
    },
  ])('$spec is $phase and says why', ({ spec, phase, message }) => {
    const stage = play(`{${spec}}`);
    expect(stage.status).toMatchObject({
      phase,
      message: expect.stringMatching(message),
      finishedAt: expect.any(String),
    });
    expect(stage.started).toEqual([]);
  });

  test('is abandoned with its finished nodes intact', () => {
    const { workflow } = new Stage('main: {steps: [[{name: a, template: ok}, {name: b, template: ok}]]}').end('a');
    const { status, metadata } = abandon(workflow, 'too large', 0);
    expect(Object.values(status.nodes).map(({ phase }) => phase)).toEqual(['Error', 'Error', 'Succeeded', 'Error']);
    expect(status).toMatchObject({ phase: 'Error', message: 'too large' });
    expect(metadata.labels['workflows.argoproj.io/completed']).toBe('true');
    expect(abandon({ ...workflow, status: { nodes: 7 } }, 'x', 0).status.message).toContain(
      'status.nodes: must be a map',
    );
  });
});

describe('reuse', () => {
  test.each([
    'main: {steps: [[{name: s, templateRef: {name: library, template: outer}}]]}',
    'workflowTemplateRef: {name: library}',
  ])('editing a template does not affect a running workflow with %s', (spec) => {
    const stage = play(
      spec,
      { templates: { library: library('old') } },
      (each) => (each.options.templates.library = library('new')),
    );
    expect(stage.started.map((name) => commandOf(stage.podOf(name))[1])).toEqual(['old', 'old']);
  });

  test("a workflow's own arguments win over its template's", () => {
    const templates = { library: library("'{{workflow.parameters.first}} {{workflow.parameters.second}}'") };
    const stage = play(
      '{workflowTemplateRef: {name: library}, arguments: {parameters: [{name: second, value: mine}]}}',
      { templates },
    );
    expect(commandOf(stage.podOf('a'))[1]).toBe('theirs mine');
  });

  test('a template may be chosen by a tag', () => {
    const spec = `main: {steps: [[{name: s, templateRef: {name: library, template: '{{item}}'}, withItems: [inner]}]]}`;
    const stage = play(spec, { templates: { library: library('hi') } });
    expect(Object.keys(stage.status.storedTemplates)).toEqual(['namespaced/library/inner']);
    expect(stage.status.phase).toBe('Succeeded');
  });

  test('defaults fill what a workflow and its templates leave out', () => {
    const workflowDefaults = {
      metadata: { labels: { team: 'data' } },
      spec: { serviceAccountName: 'default-account', priority: 1 },
    };
    const stage = play(
      `{entrypoint: ok, priority: 5, templateDefaults: {container: {env: [{name: A, value: b}]}},
        workflowMetadata: {labels: {of: '{{workflow.name}}'}, labelsFrom: {code: {expression: workflow.parameters.code}}}}`,
      { config: { workflowDefaults } },
    );
    expect(stage.workflow.metadata.labels).toMatchObject({ team: 'data', of: 'wf', code: '1' });
    expect(stage.workflow.spec).toMatchObject({ serviceAccountName: 'default-account', priority: 5 });
    expect(stage.podOf('wf').spec.containers[0].env).toContainEqual({ name: 'A', value: 'b' });
  });
});

describe('clean-up', () => {
  test.each([
    { podGC: '{}', left: ['a', 'b'] },
    { podGC: '{strategy: OnPodCompletion}', left: [] },
    { podGC: '{strategy: OnPodSuccess}', left: ['b'] },
    { podGC: '{strategy: OnWorkflowCompletion}', left: [] },
    { podGC: '{strategy: OnWorkflowSuccess}', left: ['a', 'b'] },
    { podGC: '{strategy: OnPodCompletion, labelSelector: {matchLabels: {other: pods}}}', left: ['a', 'b'] },
  ])('podGC $podGC leaves $left of a failed workflow', ({ podGC, left }) => {
    const stage = new Stage(
      `{podGC: ${podGC}, main: {steps: [[{name: a, template: ok}], [{name: b, template: fail}]]}}`,
    ).play();
    expect(['a', 'b'].filter((name) => stage.pods.has(stage.podOf(name).metadata.name))).toEqual(left);
  });

  test.each([
    { entrypoint: 'ok', strategy: 'OnWorkflowSuccess', deleted: true },
    { entrypoint: 'fail', strategy: 'OnWorkflowSuccess', deleted: false },
    { entrypoint: 'fail', strategy: 'OnWorkflowCompletion', deleted: true },
  ])('$strategy after $entrypoint deletes the claim: $deleted', ({ entrypoint, strategy, deleted }) => {
    const { effects } = play(
      `{entrypoint: ${entrypoint}, volumeClaimGC: {strategy: ${strategy}}, volumeClaimTemplates: [{metadata: {name: work}}]}`,
    );
    expect(effects.filter(({ kind }) => kind === 'deleteClaim').map(({ input }) => input.name)).toEqual(
      deleted ? ['wf-work'] : [],
    );
  });

  test.each([
    { ttlStrategy: { secondsAfterCompletion: 5 }, phase: 'Failed', want: 5000 },
    { ttlStrategy: { secondsAfterCompletion: 5, secondsAfterSuccess: 0 }, phase: 'Succeeded', want: 0 },
    { ttlStrategy: { secondsAfterFailure: 7 }, phase: 'Error', want: 7000 },
    { ttlStrategy: { secondsAfterFailure: 7 }, phase: 'Succeeded', want: undefined },
    { ttlStrategy: { secondsAfterCompletion: 5 }, phase: 'Running', want: undefined },
  ])('$ttlStrategy lets a $phase workflow live until $want', ({ ttlStrategy, phase, want }) => {
    expect(
      expiryOf({ metadata: {}, spec: { ttlStrategy }, status: { phase, finishedAt: '1970-01-01T00:00:00Z' } }),
    ).toBe(want);
  });
});

describe('a pod', () => {
  const evicted = (pod) => ({ ...pod, ended: true, status: { phase: 'Failed', reason: 'Evicted', message: 'disk' } });

  test('that vanishes ends its step in Error, and is not made again', () => {
    const stage = new Stage('entrypoint: hang')
      .start('wf')
      .setPod('wf', () => undefined)
      .play();
    expect(stage.node('wf')).toMatchObject({ phase: 'Error', message: 'pod deleted' });
    expect(stage.started).toEqual(['wf']);
  });

  test.each([
    {
      how: 'is deleted',
      change: (pod) => ({ ...pod, metadata: { ...pod.metadata, deletionTimestamp: '2030-01-01T00:00:00Z' } }),
    },
    { how: 'vanishes', change: () => undefined },
  ])('that $how before it has a node is made again', ({ change }) => {
    const stage = new Stage('entrypoint: ok').setPod('wf', change).play();
    expect(stage.node('wf')).toMatchObject({ phase: 'Succeeded', failedPodRestarts: 1 });
  });

  test('that never started is made again, as often as is configured', () => {
    const config = { failedPodRestart: { enabled: true, maxRestarts: 1 } };
    expect(play('entrypoint: ok', { config }, (stage) => stage.setPod('wf', evicted)).node('wf')).toMatchObject({
      phase: 'Succeeded',
      failedPodRestarts: 1,
    });
    expect(
      play('entrypoint: ok', { config }, (stage) => stage.setPod('wf', evicted).setPod('wf', evicted)).status.phase,
    ).toMatch(/Failed|Error/);
    expect(play('entrypoint: ok', {}, (stage) => stage.setPod('wf', evicted)).started).toHaveLength(1);
  });

  test("that has ended but is still Pending holds up the workflow's end, and no step", () => {
    const inPhase = (phase) => (pod) => ({ ...withStates(pod, { main: exited(0) }, { phase }), ended: true });
    const stage = new Stage('main: {steps: [[{name: a, template: ok}], [{name: b, template: ok}]]}');
    expect(stage.setPod('a', inPhase('Pending')).live).toEqual(['b']);
    expect(stage.end('b').status.phase).toBe('Running');
    expect(stage.setPod('a', inPhase('Succeeded')).status.phase).toBe('Succeeded');
  });

  test('of a container set has a node for each container', () => {
    const run = 'image: i, command: [exit, "0"]';
    const stage = play(`
      main: {steps: [[{name: set, template: set}], [{name: next, template: ok}]]}
      templates: [{name: set, containerSet: {containers: [{name: b, dependencies: [a], ${run}}, {name: a, ${run}}]}}]`);
    expect(['set', 'set.a', 'set.b'].map((name) => stage.childrenOf(name))).toEqual([['a'], ['b'], ['[1]']]);
    expect(stage.node('set.b')).toMatchObject({
      type: 'Container',
      phase: 'Succeeded',
      boundaryID: stage.node('set').id,
    });
  });
});

test('events are recorded once the change is stored', () => {
  const { effects } = new Stage('entrypoint: ok').start('wf').play();
  const recorded = effects
    .filter(({ kind }) => kind === 'recordEvent')
    .map(({ input, stored }) => [input.event.reason, stored.phase]);
  expect(recorded).toEqual([
    ['WorkflowRunning', 'Running'],
    ['WorkflowNodeRunning', 'Running'],
    ['WorkflowNodeSucceeded', 'Succeeded'],
    ['WorkflowSucceeded', 'Succeeded'],
  ]);
});
