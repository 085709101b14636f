import { createSecretKey, hash } from 'node:crypto';
import { annotations, cloneJson, isRecord, limits, packNodes } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { resubmit } from '../resubmit.ts';
import { Stage } from '../testing/stage.ts';
import { sealKeys } from './private-annotations.ts';
import { reviewStatus } from './review.ts';
import { openSeal, sealOf } from './seal.ts';

const key = createSecretKey(Buffer.alloc(32, 1));
const release = `
entrypoint: main
arguments: {parameters: [{name: code, value: '1'}]}
templates:
  - name: main
    steps:
      - [{name: build, template: say}]
      - [{name: test, template: ok}]
      - [{name: approve, template: approve}]
      - [{name: check, template: gate}]
      - [{name: deploy, template: ok}]
  - {name: other, steps: [[{name: build, template: gate}], [{name: deploy, template: ok}]]}
  - name: say
    container: {image: approved, command: [say, built]}
    outputs: {parameters: [{name: text, valueFrom: {path: /text}}]}
  - name: ok
    container:
      image: approved
      command: [exit, '0']
      resources: {limits: {cpu: '0.5'}}
      securityContext: {allowPrivilegeEscalation: false}
  - {name: gate, container: {image: approved, command: [exit, '{{workflow.parameters.code}}']}}
  - name: approve
    suspend: {}
    outputs:
      parameters:
        - {name: stage, globalName: stage, enum: [beta, live], valueFrom: {supplied: {}, default: beta}}
        - {name: fixed, value: fixed}
`;

function submit(spec: object = {}): Stage {
  const config = { workflowRestrictions: { templateReferencing: 'Strict' } };
  return new Stage(
    { workflowTemplateRef: { name: 'release' }, ...spec },
    { config, templates: { release, copy: release } },
  );
}

/** Reorders fields, adds empty ones and writes quantities anew, as Argo's Go types do. */
function throughGo(value: any): any {
  if (Array.isArray(value)) return value.map(throughGo);
  if (!isRecord(value)) return value === '0.5' ? '500m' : value;
  const added = value.displayName ? { finishedAt: null } : value.container ? { inputs: {}, metadata: {} } : {};
  const fields = Object.entries({ ...added, ...value }).toReversed();
  return Object.fromEntries(fields.map(([name, field]) => [name, throughGo(field)]));
}

type Change = (workflow: any, node: (name: string) => any) => unknown;

/** Seals the stage's workflow, lets a client change it, and goes on as a controller that has nothing but the object. */
function rewrite(stage: Stage, change: Change, storedBytes = 0) {
  const record = openSeal(sealOf(stage.workflow, key, storedBytes), key);
  const given = throughGo(cloneJson(stage.workflow));
  const { nodes } = given.status;
  change(given, (name) => nodes[stage.node(name).id]);
  const review = reviewStatus(given, { key, record }, stage.now);
  stage.workflow = cloneJson(review.workflow);
  stage.started.length = 0;
  stage.rebuild();
  return { ...review, message: review.event?.message };
}

/** What `argo retry` writes. `removed` are the nodes that it drops. */
const retry =
  (...removed: string[]): Change =>
  ({ spec, status }) => {
    const nodes: any[] = Object.values(status.nodes);
    for (const { id, displayName } of nodes) if (removed.includes(displayName)) delete status.nodes[id];
    for (const node of nodes) {
      for (const edges of ['children', 'outboundNodes']) node[edges] = node[edges]?.filter((id) => status.nodes[id]);
      if (node.type.startsWith('Step')) Object.assign(node, { phase: 'Running', message: '', finishedAt: null });
    }
    Object.assign(status, { phase: undefined, message: undefined, finishedAt: null });
    spec.arguments = { parameters: [{ name: 'code', value: '0' }] };
  };

const setStage =
  (value: string): Change =>
  (_, node) =>
    Object.assign(node('approve').outputs.parameters[0], { value, valueFrom: undefined });
const noise = (length: number): string =>
  Array.from({ length: length / 40 }, (_, index) => hash('sha256', `${index}`, 'base64').slice(0, 40)).join('');

describe.each(['a copy of the nodes', 'tags of the nodes'])('with %s in the seal', (form) => {
  const isCopy = form.startsWith('a copy');
  function waiting(): Stage {
    const stage = submit().play();
    if (!isCopy) stage.edit(() => (stage.node('test').hostNodeName = 'x'.repeat(300_000)));
    expect(openSeal(sealOf(stage.workflow, key), key)?.tags === undefined).toBe(isCopy);
    return stage;
  }
  const failed = (): Stage => waiting().request('resume').play();

  test('a round trip is no change', () => {
    for (const stage of [waiting(), failed()]) {
      const before = cloneJson(stage.status);
      expect(rewrite(stage, ({ spec }) => (spec.priority = 1))).toMatchObject({ isChanged: false, message: undefined });
      expect(stage.status).toMatchObject(before);
    }
  });

  test('a resume goes on with the default', () => {
    const stage = waiting();
    const resume: Change = (workflow, node) => {
      setStage('beta')(workflow, node);
      Object.assign(node('approve'), { phase: 'Succeeded', finishedAt: '2099-01-01T00:00:00Z' });
    };
    expect(rewrite(stage, resume)).toMatchObject({ isChanged: true, message: undefined });
    expect(stage.started).toEqual(['check']);
    expect(stage.node('approve').finishedAt).toMatch(/^2030/);
    expect(stage.status.outputs.parameters).toEqual([{ name: 'stage', value: 'beta' }]);
  });

  test('node set supplies a value, and stop fails the step', () => {
    const stage = waiting();
    const set: Change = (workflow, node) => {
      setStage('live')(workflow, node);
      workflow.status.outputs = {
        parameters: [
          { name: 'stage', value: 'live' },
          { name: 'mine', value: 'mine' },
        ],
      };
    };
    expect(rewrite(stage, set).message).toBeUndefined();
    expect(stage.status.outputs.parameters).toEqual([{ name: 'stage', value: 'live' }]);
    expect(stage.phases.approve).toBe('Running');
    rewrite(stage, (_, node) => Object.assign(node('approve'), { phase: 'Failed', message: 'no' }));
    expect([stage.status.phase, stage.node('approve').message]).toEqual(['Failed', 'no']);
  });

  test.each<[string, Change]>([
    ['must be one of beta, live', setStage('mine')],
    ["cannot set output parameter 'fixed'", (_, node) => (node('approve').outputs.parameters[1].value = 'mine')],
    ['Skipped is an invalid phase', (_, node) => (node('approve').phase = 'Skipped')],
    ['node "wf[2].approve"', (_, node) => (node('approve').outputs.result = 'mine')],
    ['status.phase', ({ status }) => (status.phase = 'Succeeded')],
    ['status.phase', ({ status }) => delete status.phase],
    ['status.startedAt', ({ status }) => (status.startedAt = '2099-01-01T00:00:00Z')],
    ['status.outputs', ({ status }) => (status.outputs = { parameters: [{ name: 'mine', value: 'mine' }] })],
    ['status.synchronization', ({ status }) => (status.synchronization = { mutex: { holding: [{ mutex: 'mine' }] } })],
    ['status.persistentVolumeClaims', ({ status }) => (status.persistentVolumeClaims = [{ name: 'mine' }])],
    ['status.storedWorkflowTemplateSpec', ({ status }) => (status.storedWorkflowTemplateSpec.onExit = 'mine')],
    [`annotation ${annotations.run}`, ({ metadata }) => (metadata.annotations[annotations.run] = 'uid/9')],
    [`annotation ${sealKeys.sourcesChecked}`, ({ metadata }) => delete metadata.annotations[sealKeys.sourcesChecked]],
    [
      `annotation ${annotations.podNameFormat}`,
      ({ metadata }) => (metadata.annotations[annotations.podNameFormat] = 'v1'),
    ],
  ])('a change is undone, naming %s', (named, change) => {
    const stage = waiting();
    const before = cloneJson(stage.workflow);
    expect(rewrite(stage, change)).toMatchObject({ isChanged: true, message: expect.stringContaining(named) });
    expect(stage.workflow.status).toMatchObject(before.status);
    expect(stage.workflow.metadata.annotations).toEqual(before.metadata.annotations);
    expect(JSON.stringify(stage.workflow)).not.toContain('mine');
  });

  test('a change that looks like a round trip reaches no pod', () => {
    const stage = waiting().request('resume');
    stage.edit(({ spec }) => (spec.arguments = { parameters: [{ name: 'code', value: '0' }] }));
    rewrite(
      stage,
      ({ status }) => (status.storedWorkflowTemplateSpec.templates[3].container.securityContext = { runAsUser: 0 }),
    );
    stage.end('check', 0);
    expect(stage.podOf('deploy').spec.containers[0].securityContext).toEqual({ allowPrivilegeEscalation: false });
  });

  const forgedCheck: Change = ({ status }, node) => {
    status.nodes.forged = { ...node('test'), id: 'forged', name: 'wf[3].check', children: undefined };
  };
  const changesOfNodes: [string, Change][] = [
    ['wf[0].build', (_, node) => (node('build').outputs.parameters[0].value = 'mine')],
    ['wf[0].build', (_, node) => (node('build').outputs.result = '')],
    ['wf[3].check', forgedCheck],
    ['wf[1]', ({ status }, node) => delete status.nodes[node('build').id]],
  ];

  test.each(isCopy ? changesOfNodes.slice(0, 3) : [])('a change of the node %s is undone', (name, change) => {
    const stage = waiting();
    const before = cloneJson(stage.status);
    expect(rewrite(stage, change).message).toContain(`node "${name}"`);
    expect(stage.status).toEqual(before);
  });

  test.each(isCopy ? [] : changesOfNodes)('a change at the node %s ends the workflow for good', (name, change) => {
    const stage = waiting();
    rewrite(stage, change);
    expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(`node "${name}"`) });
    expect(stage.phases.test).toBe('Succeeded');
    expect(stage.retry().play().status).toMatchObject({ phase: 'Error', message: expect.stringContaining(name) });
    expect(stage.started).toEqual([]);
  });

  test.each([
    [['check'], ['check', 'deploy']],
    [['test', '[2]', 'approve', '[3]', 'check'], ['test']],
  ])('a retry that removes %j runs %j', (removed, started) => {
    const stage = failed();
    expect(rewrite(stage, retry(...removed)).message).toBeUndefined();
    expect(stage.play().started).toEqual(started);
    expect(stage.workflow.metadata.annotations[annotations.run]).toBe('uid/1');
  });

  test.each<[string, string[], Change]>([
    ['wf[3].check', [], (_, node) => (node('check').phase = 'Succeeded')],
    ['wf[0].build', ['check'], (_, node) => (node('build').outputs.parameters[0].value = 'mine')],
    ['wf[0].build', ['check'], (_, node) => Object.assign(node('build'), { phase: 'Running', finishedAt: null })],
    ['wf[1]', ['check', 'build'], () => {}],
    [
      'wf[3]',
      ['check'],
      (_, node) => Object.assign(node('wf[3]'), { phase: 'Succeeded', finishedAt: node('test').finishedAt }),
    ],
  ])('a retry that also changes %s is refused', (name, removed, change) => {
    const stage = failed();
    const before = cloneJson(stage.status);
    const { message } = rewrite(stage, (workflow, node) =>
      [retry(...removed), change].map((each) => each(workflow, node)),
    );
    expect(message).toContain(`node "${name}"`);
    expect(stage.play().started).toEqual([]);
    expect(stage.status).toMatchObject(isCopy ? before : { phase: 'Error' });
  });

  test.each<[string, Change]>([
    ['text', (workflow) => (workflow.status = 'text')],
    ['null', (workflow) => (workflow.status = null)],
    ['a null node', ({ status }) => (status.nodes.wf = null)],
    ['a number for edges', ({ status }) => (status.nodes.wf.children = 1)],
    ['a map for parameters', (_, node) => (node('approve').outputs.parameters = {})],
    ['bad compression', ({ status }) => (status.compressedNodes = 'AAAA')],
    ['deep nesting', ({ status }) => (status.outputs = JSON.parse(`${'['.repeat(9000)}${']'.repeat(9000)}`))],
  ])('a status with %s is refused', (_, change) => {
    const stage = waiting();
    expect(rewrite(stage, change).message).toMatch(/status\.|node "/);
    expect(stage.started).toEqual([]);
    expect(isCopy ? ['Running'] : ['Running', 'Error']).toContain(stage.status.phase);
  });

  describe('a new workflow', () => {
    /** Creates a workflow that carries the original's seal. */
    function create(original: Stage, given: any, isOriginalGone = isCopy) {
      const record = openSeal(sealOf(original.workflow, key), key);
      const stage = submit({ suspend: true });
      const metadata = { ...given.metadata, uid: 'new', creationTimestamp: stage.workflow.metadata.creationTimestamp };
      const evidence = { key, record, original: isOriginalGone ? undefined : original.workflow };
      stage.workflow = cloneJson(reviewStatus(throughGo({ ...given, metadata }), evidence, stage.now).workflow);
      return stage.rebuild().play();
    }
    function memoized(original: Stage, change: Change = () => {}, isOriginalGone?: boolean): Stage {
      const again: any = cloneJson(resubmit(original.workflow, { memoized: { nameSuffix: 'x' } }));
      change(again, (name) => Object.values<any>(again.status.nodes).find((node) => node.name.endsWith(`.${name}`)));
      return create(original, again, isOriginalGone);
    }

    test('keeps the steps of the original in a memoized resubmit, and none that the client left out runs again', () => {
      const stage = memoized(failed(), ({ status }, node) => delete status.nodes[node('build').id]);
      expect(stage.started).toEqual([]);
      expect(
        stage.nodes
          .filter(({ type }) => type === 'Skipped')
          .map(({ displayName }) => displayName)
          .sort(),
      ).toEqual(['build', 'test']);
      expect(stage.nodes.find(({ type }) => type === 'Suspend').phase).toBe('Running');
    });

    const claim = { type: 'Skipped', phase: 'Skipped', message: 'original pod: x' };
    test.each<[string, Change]>([
      ['node "wf-x[3].check"', (_, node) => Object.assign(node('check'), claim)],
      ['node "wf-x[0].build"', (_, node) => (node('build').outputs.parameters[0].value = 'mine')],
      ['node "wf-x[0].build"', ({ metadata }) => (metadata.namespace = 'other')],
      ['spec.entrypoint', ({ spec }) => (spec.entrypoint = 'other')],
      ['spec.workflowTemplateRef', ({ spec }) => (spec.workflowTemplateRef.name = 'copy')],
      ['status.phase', ({ status }) => (status.phase = 'Running')],
    ])('is refused as a memoized resubmit, naming %s', (named, change) => {
      const stage = memoized(failed(), change);
      expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining(named) });
      expect(stage.started).toEqual([]);
    });

    test('needs the original for a memoized resubmit only if the seal has no copy', () => {
      const { phase, message = '' } = memoized(failed(), undefined, true).status;
      expect([phase, message.includes('node "wf-x[0].build"')]).toEqual(isCopy ? ['Running', false] : ['Error', true]);
    });

    test('is retried from the archive', () => {
      const original = failed();
      const stage = create(original, original.workflow);
      expect(stage.status.phase).toBe('Failed');
      expect(stage.retry().play().started).toEqual(['check', 'deploy']);
    });

    test('is refused as a copy of one that has not ended, or under another name', () => {
      const [running, ended] = [waiting(), failed()];
      const renamed = { ...ended.workflow, metadata: { ...ended.workflow.metadata, name: 'other' } };
      for (const stage of [create(running, running.workflow), create(ended, renamed)])
        expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('status.phase') });
    });
  });
});

describe('a workflow without a seal', () => {
  const review = (status: object, given = {}, generation = 1) => {
    const metadata = { name: 'wf', namespace: 'ns', uid: 'uid', generation, annotations: given };
    return reviewStatus({ metadata, spec: {}, status }, { key }, 0);
  };

  test('is new if a client has sent an empty status', () => {
    const { workflow, ...rest } = review({ startedAt: null, finishedAt: null }, { [annotations.run]: 'uid/3', a: 'b' });
    expect(rest).toEqual({ isChanged: false });
    expect([workflow.status, workflow.metadata.annotations]).toEqual([undefined, { a: 'b' }]);
  });

  test('takes no pod from before it was wiped', () => {
    expect(review({}, {}, 9).workflow.metadata.annotations).toEqual({ [annotations.run]: 'uid/9' });
  });

  test('loses a stored spec', () => {
    const { workflow, event } = review({ storedWorkflowTemplateSpec: { entrypoint: 'mine' } });
    expect([workflow.status, event?.message]).toEqual([
      undefined,
      expect.stringContaining('storedWorkflowTemplateSpec'),
    ]);
  });

  test.each([
    { phase: 'Running' },
    { phase: 'Succeeded' },
    { startedAt: '2030-01-01T00:00:00Z' },
    { outputs: { parameters: [{ name: 'a', value: 'b' }] } },
    { synchronization: { mutex: { holding: [{ mutex: 'ns/Mutex/m', holder: 'ns/wf' }] } } },
    { offloadNodeStatusVersion: 'fnv:1' },
    { nodes: { wf: { id: 'wf', name: 'wf', type: 'Pod', phase: 'Failed' } } },
  ])('is refused with the status %j', (status) => {
    const { status: ended } = review(status).workflow;
    expect(ended).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining(`status.${Object.keys(status)[0]}`),
    });
    expect(ended?.synchronization).toBeUndefined();
  });
});

describe('a seal', () => {
  test('opens only unchanged, and with its key', () => {
    const seal = sealOf(submit().workflow, key);
    expect(openSeal(seal, key)?.uid).toBe('uid');
    for (const changed of [undefined, '', '.', `${seal}A`, seal.slice(1), `é${seal.slice(1)}`])
      expect(openSeal(changed, key)).toBeUndefined();
    expect(openSeal(seal, createSecretKey(Buffer.alloc(32, 2)))).toBeUndefined();
  });

  test('covers compressed nodes', () => {
    const stage = submit().play();
    stage.node('test').hostNodeName = 'x'.repeat(limits.uncompressedBytes);
    const record = openSeal(sealOf(stage.workflow, key), key);
    const reviewed = () => reviewStatus(packNodes(stage.workflow).workflow, { key, record }, 0);
    expect(packNodes(stage.workflow).workflow.status?.compressedNodes).toBeDefined();
    expect(reviewed().isChanged).toBe(false);
    stage.node('build').phase = 'Failed';
    expect(reviewed().workflow.status?.message).toContain('node "wf[0].build"');
  });

  test('covers offloaded nodes, by their tags or else by their version', () => {
    const { workflow } = submit().play();
    const { nodes, ...rest } = workflow.status;
    nodes.wf.message = 'x'.repeat(300_000);
    const stored = (version: string, loaded?: object) => ({
      ...workflow,
      status: { ...rest, offloadNodeStatusVersion: version, nodes: loaded },
    });
    for (const sealed of [stored('new', nodes), stored('new')]) {
      const evidence = { key, record: openSeal(sealOf(sealed, key), key) };
      expect(reviewStatus(stored('new'), evidence, 0).isChanged).toBe(false);
      expect(reviewStatus(stored('new', nodes), evidence, 0)).toMatchObject({
        isChanged: false,
        workflow: stored('new', nodes),
      });
      expect(reviewStatus(stored('old', { wf: nodes.wf }), evidence, 0).workflow.status?.phase).toBe('Error');
    }
  });

  test('fits beside a large parameter, which it still covers', () => {
    const stage = submit({ arguments: { parameters: [{ name: 'data', value: noise(400_000) }] } }).play();
    expect(sealOf(stage.workflow, key).length).toBeLessThan(4000);
    expect(rewrite(stage, (_, node) => (node('approve').phase = 'Succeeded')).message).toBeUndefined();
    expect(stage.started).toEqual(['check']);
    rewrite(stage, ({ status }) => (status.storedWorkflowTemplateSpec.arguments.parameters[0].value = 'mine'));
    expect(stage.status).toMatchObject({ phase: 'Error', message: expect.stringContaining('status.storedWorkflowT') });
  });

  test('in its smallest form still tells a change from none', () => {
    const { workflow } = submit().play();
    const record = openSeal(sealOf(workflow, key, 2 * limits.storedBytes), key);
    expect(record).toMatchObject({ nodes: {}, digest: expect.any(String) });
    const given = cloneJson(workflow);
    expect(reviewStatus(given, { key, record }, 0).workflow.status).toEqual(workflow.status);
    given.status.storedWorkflowTemplateSpec.templates[3].container.securityContext.runAsUser = 0;
    expect(reviewStatus(given, { key, record }, 0).workflow.status?.phase).toBe('Error');
  });
});
