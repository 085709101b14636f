import { deflateRawSync } from 'node:zlib';
import { frame } from '@tiphys/step-protocol';
import { describe, expect, test } from 'vitest';
import { assessPod, slimPod, stopMethod, withTrouble } from './index.ts';
import { at, exited, podOf, reported, running, waiting, withStates } from './testing/pods.ts';

const container = 'container: {image: i, command: [run]}';
const toleration = 'tolerations: [{key: virtual-kubelet.io/provider}]';
const plain = podOf(container);
const wrapped = podOf(container, { captureResult: true });
const withSidecar = podOf(`${container}\nsidecars: [{name: side, image: i, command: [s]}]`);
const withInit = podOf(`${container}\ninitContainers: [{name: first, image: i}]`);
const virtualPlain = podOf(`${container}\n${toleration}`);
const virtual = podOf(`${container}\n${toleration}`, { captureResult: true });

const ran = (code = 0, ending = 'ran') => [{ container: 'main', code, ending }];
const done = reported({ exits: ran(), outputs: { result: 'r' } });
const deletedAt = (second) => ({ deletionTimestamp: at(second + 30), deletionGracePeriodSeconds: 30 });
const taskResult = (report, fields = {}) => ({
  metadata: {
    labels: { 'workflows.argoproj.io/report-outputs-completed': 'true' },
    annotations: { 'workflows.argoproj.io/report': JSON.stringify(report) },
  },
  ...fields,
});

/** The controller sees only slim pods, so every verdict must survive slimming. */
function verdictOf(pod, result) {
  const verdict = assessPod(slimPod(pod), result);
  expect(verdict).toEqual(assessPod(pod, result));
  return verdict;
}

describe('a plain step', () => {
  const unschedulable = { type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message: 'no room' };
  const disruption = { type: 'DisruptionTarget', status: 'True', reason: 'EvictionByEvictionAPI' };
  const evicted = { phase: 'Failed', reason: 'Evicted', message: 'low on disk' };

  test.each([
    ['is unscheduled', {}, { conditions: [unschedulable] }, {}, 'Pending', 'Unschedulable: no room'],
    ['lacks its image', { main: waiting('ErrImagePull', 'no "i"') }, {}, {}, 'Pending', 'ErrImagePull: no "i"'],
    ['is being created', { main: waiting('ContainerCreating') }, {}, {}, 'Pending', undefined],
    ['runs', { main: running }, {}, {}, 'Running', undefined],
    ['ends before its phase does', { main: exited(0) }, { phase: 'Pending' }, {}, 'Succeeded', undefined],
    ['ends beside an injected sidecar', { main: exited(0), mesh: running }, {}, {}, 'Succeeded', undefined],
    [
      'outlives a failed injected sidecar',
      { main: exited(0), mesh: exited(1) },
      { phase: 'Failed' },
      {},
      'Succeeded',
      undefined,
    ],
    ['fails', { main: exited(3, { message: 'why\n' }) }, {}, {}, 'Failed', 'main: Error (exit code 3): why'],
    [
      'runs out of memory',
      { main: exited(137, { reason: 'OOMKilled' }) },
      {},
      {},
      'Failed',
      'main: OOMKilled (exit code 137)',
    ],
    ['survives the killing of a child', { main: exited(0, { reason: 'OOMKilled' }) }, {}, {}, 'Succeeded', undefined],
    [
      'exits 0 at its deadline',
      { main: exited(0) },
      { reason: 'DeadlineExceeded', message: 'late' },
      {},
      'Failed',
      'late',
    ],
    ['exits 0 when evicted', { main: exited(0) }, evicted, {}, 'Failed', 'Evicted: low on disk'],
    ['exits 0 when deleted', { main: exited(0) }, { phase: 'Succeeded' }, deletedAt(10), 'Error', 'pod deleted'],
    [
      'is drained',
      { main: exited(0) },
      { conditions: [disruption] },
      deletedAt(9),
      'Error',
      'pod deleted: EvictionByEvictionAPI',
    ],
    [
      'exits 0 when deleted, and is seen late',
      { main: exited(0) },
      { phase: 'Succeeded' },
      { deletionTimestamp: at(12), deletionGracePeriodSeconds: 0 },
      'Error',
      'pod deleted',
    ],
    ['is deleted after its end', { main: exited(0) }, {}, deletedAt(11), 'Succeeded', undefined],
    ['uses its grace period', { main: running }, {}, deletedAt(5), 'Running', undefined],
    [
      'is deleted by force',
      { main: running },
      {},
      { ...deletedAt(5), deletionGracePeriodSeconds: 0 },
      'Error',
      'pod deleted',
    ],
  ])('that %s', (_, states, status, metadata, phase, message) => {
    const verdict = verdictOf(withStates(plain, states, status, metadata));
    expect([verdict.phase, verdict.message, verdict.neverStarted]).toEqual([phase, message, undefined]);
  });

  test('that is evicted before it starts can be made again', () => {
    const pod = withStates(plain, { main: waiting('ContainerCreating') }, evicted);
    expect(verdictOf(pod)).toMatchObject({ phase: 'Failed', neverStarted: { reason: 'infrastructure' } });
  });

  const unknown = { terminated: { exitCode: 137, reason: 'ContainerStatusUnknown' } };
  const writtenOff = [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByPodGC' }];

  test.each([
    { when: 'unbound', states: {}, status: { phase: 'Pending' }, want: true },
    { when: 'unbound, and marked as Failed', states: {}, status: { phase: 'Failed' }, want: true },
    { when: 'before its kubelet began', nodeName: 'n', states: { main: unknown }, want: true },
    { when: 'after its init container ran', nodeName: 'n', states: { first: exited(0), main: unknown }, want: false },
    { when: 'with its node', nodeName: 'n', states: {}, status: { conditions: writtenOff }, want: false },
  ])('that is deleted $when is made again: $want', ({ nodeName, states, status, want }) => {
    const bound = { ...withInit, spec: { ...withInit.spec, nodeName } };
    const verdict = verdictOf(withStates(bound, states, { phase: 'Failed', ...status }, deletedAt(0)));
    expect([verdict.phase, verdict.neverStarted]).toEqual(['Error', want ? { reason: 'deleted' } : undefined]);
  });

  test('whose init container fails is in error', () => {
    const pod = withStates(withInit, { first: exited(2), main: waiting('PodInitializing') });
    expect(verdictOf(pod)).toMatchObject({ phase: 'Error', message: 'first: Error (exit code 2)' });
  });

  test('gives its exit code, fixed outputs, end and use of resources', () => {
    const resources = '{limits: {cpu: 2000m, memory: 1Gi, nvidia.com/gpu: "1"}, requests: {cpu: 500m}}';
    const pod = podOf(`container: {image: i, resources: ${resources}}\noutputs: {parameters: [{name: p, value: v}]}`);
    expect(verdictOf(withStates(pod, { main: exited(0) }))).toEqual({
      phase: 'Succeeded',
      finishedAt: at(10),
      outputs: { exitCode: '0', parameters: [{ name: 'p', value: 'v' }] },
      resourcesDuration: { cpu: 5, memory: 102, 'nvidia.com/gpu': 10 },
    });
  });

  test('is a daemon once it is ready and has an address', () => {
    const pod = withStates(podOf(`${container}\ndaemon: true`), { main: running }, { podIP: '10.0.0.1' });
    expect(verdictOf(pod)).toEqual({ phase: 'Running', daemoned: true, podIP: '10.0.0.1' });
    pod.status.containerStatuses[0].ready = false;
    expect(verdictOf(pod).daemoned).toBeUndefined();
  });

  test.each(['{', 'null', '{"mains": 3}', '{"mains": []}'])('survives the annotation %s', (facts) => {
    const annotations = { 'workflows.argoproj.io/step': facts, 'workflows.argoproj.io/progress': '9/1' };
    const verdict = verdictOf(withStates(plain, { main: exited(0) }, {}, { annotations }));
    expect([verdict.phase, verdict.progress]).toEqual(['Succeeded', undefined]);
  });
});

describe('a wrapped step', () => {
  const cut = (from, to) => exited(0, { message: done.terminated.message.slice(from, to) });
  const missing = (code) => reported({ exits: ran(code), error: 'no /out' });

  test.each([
    ['waits for the executor', { main: exited(0), wait: running }, 'Running', /^$/],
    ['waits for the status of main', { main: running, wait: missing(1) }, 'Running', /^$/],
    ['succeeds', { main: exited(0), wait: done }, 'Succeeded', /^$/],
    ['lacks an output', { main: exited(0), wait: missing(0) }, 'Error', /^no \/out$/],
    ['fails, and so lacks an output', { main: exited(1), wait: missing(1) }, 'Failed', /^main: Error \(exit code 1\)$/],
    ['lacks an input', { main: exited(64), wait: reported({ error: 'no input' }) }, 'Error', /^no input$/],
    [
      'loses its executor',
      { main: running, wait: exited(137, { reason: 'OOMKilled' }) },
      'Error',
      /executor ended.*OOMKilled/,
    ],
    ['has no frame', { main: exited(0), wait: exited(0) }, 'Error', /termination message is missing/],
    ['loses the start of its frame', { main: exited(0), wait: cut(3) }, 'Error', /cut short/],
    ['loses the end of its frame', { main: exited(0), wait: cut(0, -5) }, 'Error', /cut short/],
    ['cannot start', { main: exited(128, { reason: 'StartError' }), wait: running }, 'Failed', /^main: StartError/],
  ])('that %s', (_, states, phase, message) => {
    const verdict = verdictOf(withStates(wrapped, states));
    expect([verdict.phase, verdict.message ?? '']).toEqual([phase, expect.stringMatching(message)]);
  });

  test.each([
    ['still runs', running, 'Running'],
    ['was signalled', exited(143), 'Succeeded'],
    ['failed by itself', exited(1), 'Failed'],
    ['never got its image', waiting('ImagePullBackOff'), 'Succeeded'],
  ])('whose sidecar %s', (_, side, phase) => {
    expect(verdictOf(withStates(withSidecar, { main: exited(0), wait: done, side })).phase).toBe(phase);
  });

  test('that fails beside a dead sidecar names both', () => {
    const states = { main: exited(7), wait: reported({ exits: ran(7) }), side: exited(2) };
    expect(verdictOf(withStates(withSidecar, states)).message).toBe(
      'main: Error (exit code 7). A sidecar failed: side: Error (exit code 2)',
    );
  });

  test.each([
    ['ran', 'Succeeded'],
    ['interrupted', 'Error'],
  ])('that is deleted just as its launcher says "%s"', (ending, phase) => {
    const states = { main: exited(0), wait: reported({ exits: ran(0, ending) }) };
    expect(verdictOf(withStates(wrapped, states, {}, deletedAt(10))).phase).toBe(phase);
  });

  test('reads a compressed frame', () => {
    const message = frame('deflate', deflateRawSync('{"outputs":{"result":"é"}}').toString('base64'));
    const pod = withStates(wrapped, { main: exited(0), wait: exited(0, { message }) });
    expect(verdictOf(pod).outputs).toEqual({ result: 'é', exitCode: '0' });
  });

  test('takes progress, and then large outputs, from its task result', () => {
    const pod = withStates(wrapped, { main: exited(0), wait: reported({ inTaskResult: true }) });
    expect(verdictOf(pod, { metadata: {}, progress: '1/2' })).toMatchObject({
      awaitsTaskResult: true,
      progress: '1/2',
    });
    const final = taskResult({ exits: ran() }, { outputs: { result: 'r' } });
    expect(verdictOf(pod, final)).toMatchObject({ phase: 'Succeeded', outputs: { result: 'r' } });
    expect(verdictOf(pod, { ...final, outputs: 7 })).toMatchObject({
      phase: 'Error',
      message: expect.stringContaining('malformed'),
    });
  });

  test('is made again for another architecture, but only once', () => {
    const states = { main: exited(1), wait: reported({ misfit: { architecture: 'arm64' }, error: 'wrong' }) };
    const { architecture } = verdictOf(withStates(wrapped, states)).neverStarted;
    const again = verdictOf(withStates(podOf(container, { captureResult: true, architecture }), states));
    expect([again.phase, again.neverStarted]).toEqual(['Error', undefined]);
  });

  test('blames the member of a container set that failed, not those that it kept from running', () => {
    const members = '[{name: b, command: [c], dependencies: [a]}, {name: a, command: [c]}]';
    const exits = [
      { container: 'b', code: 64, ending: 'skipped' },
      { container: 'a', code: 2, ending: 'ran' },
    ];
    const states = { a: exited(2), b: exited(64), wait: reported({ exits }) };
    const { message, containers } = verdictOf(withStates(podOf(`containerSet: {containers: ${members}}`), states));
    expect([message, containers.get('a').phase, containers.get('b').phase]).toEqual([
      'a: Error (exit code 2)',
      'Failed',
      'Error',
    ]);
  });
});

test.each([
  {
    pod: withStates(plain, {}, { conditions: [{ type: 'PodScheduled', status: 'False', message: 'no room' }] }),
    want: 'late. The step never started: no room',
  },
  {
    pod: withStates(plain, { main: waiting('ErrImagePull', 'no "i"') }),
    want: 'late. The step never started: ErrImagePull: no "i"',
  },
  {
    pod: withStates(withInit, { first: running, main: waiting('PodInitializing') }),
    want: 'late. The step never started: the init container "first" was still running',
  },
  {
    pod: withStates(withSidecar, { main: running, side: exited(1) }),
    want: 'late. A sidecar failed: side: Error (exit code 1)',
  },
  { pod: withStates(withSidecar, { main: running, side: running }), want: 'late' },
])('a step that is cut off says "$want"', ({ pod, want }) => {
  expect(withTrouble('late', slimPod(pod))).toBe(want);
});

describe('on a virtual node', () => {
  const ended = { main: exited(0), wait: exited(0) };

  test.each([
    ['Running', 'Running'],
    ['Succeeded', 'Succeeded'],
    ['Failed', 'Failed'],
  ])('exit code 0 in a %s pod means %s', (phase, want) => {
    expect(verdictOf(withStates(virtualPlain, { main: exited(0) }, { phase })).phase).toBe(want);
  });

  test("the launcher's exit code counts", () => {
    const verdict = verdictOf(withStates(virtual, ended, { phase: 'Succeeded' }), taskResult({ exits: ran(3) }));
    expect(verdict).toMatchObject({
      phase: 'Failed',
      message: 'main: Error (exit code 3)',
      outputs: { exitCode: '3' },
    });
  });

  test('a missing task result names the right', () => {
    const verdict = verdictOf(withStates(virtual, ended, { phase: 'Succeeded' }));
    expect(verdict).toMatchObject({ awaitsTaskResult: true, message: expect.stringContaining('workflowtaskresults') });
  });
});

describe('a pod that Argo started', () => {
  const started = { metadata: {}, spec: { containers: [{ name: 'wait' }, { name: 'main' }] } };
  const outputs = { parameters: [{ name: 'o', value: 'hi' }] };
  const result = { metadata: { labels: taskResult().metadata.labels }, outputs };

  test.each([
    { states: { main: exited(0), wait: running }, phase: 'Running', want: { phase: 'Running' } },
    { states: { main: exited(0), wait: exited(0) }, phase: 'Succeeded', want: { phase: 'Succeeded', outputs } },
    {
      states: { main: exited(3), wait: exited(0) },
      phase: 'Failed',
      want: { phase: 'Failed', outputs: { exitCode: '3' } },
    },
    { states: { main: exited(0), wait: exited(64) }, phase: 'Failed', want: { phase: 'Error' } },
  ])('is $want.phase, by its executor and its task result', ({ states, phase, want }) => {
    expect(verdictOf(withStates(started, states, { phase }), result)).toMatchObject(want);
  });
});

describe('stopping', () => {
  const injected = { ...plain, spec: { containers: [{ name: 'main' }, { name: 'mesh' }] } };

  test.each([
    ['a running pod', withStates(plain, { main: running }), 'deadline'],
    ['a pod that has not started', withStates(plain, { main: waiting('ContainerCreating') }), 'delete'],
    ['an unscheduled pod', plain, 'delete'],
    ['a pod on a virtual node', withStates(virtualPlain, { main: running }), 'delete'],
    ['an injected sidecar', withStates(injected, { main: exited(0), mesh: running }), 'deadline'],
    ['a pod whose containers have ended', withStates(wrapped, { main: exited(0), wait: exited(0) }), undefined],
    ['a pod whose init container failed', withStates(withInit, { first: exited(1) }), undefined],
    ['a failed pod', withStates(plain, {}, { phase: 'Failed' }), undefined],
  ])('%s', (_, pod, kind) => {
    expect(stopMethod(slimPod(pod))).toEqual(kind && { kind, graceMs: 30_000 });
  });
});

test.each([
  { name: 'has crashed', plugin: { state: exited(2, { message: 'no licence' }) }, want: 'Error' },
  { name: 'runs again after a crash', plugin: { state: running, lastState: exited(2) }, want: 'Error' },
  { name: 'was signalled', plugin: { state: exited(143) }, want: 'Pending' },
])('a step is $want when the plugin beside its init container $name', ({ plugin, want }) => {
  const inputs = 'inputs: {artifacts: [{name: a, path: /a, plugin: {name: p, key: k}}]}';
  const pod = podOf(`${container}\n${inputs}`, {
    config: { artifactDrivers: [{ name: 'p', image: 'p' }], images: { p: { entrypoint: ['p'] } } },
  });
  const initContainerStatuses = [
    { name: 'artifact-plugin-p', ...plugin },
    { name: 'init', state: running },
  ];
  expect(assessPod({ ...pod, status: { phase: 'Pending', initContainerStatuses } }, undefined).phase).toBe(want);
});
