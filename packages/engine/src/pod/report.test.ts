import { digestOf, frame, signatureAnnotation, signatureOf } from '@tiphys/step-protocol';
import { describe, expect, test } from 'vitest';
import { assessPod, slimPod, taskResultNameOf } from './index.ts';
import { at, containerOf, exited, podOf, reported, running, variableOf, withStates } from './testing/pods.ts';

const container = 'container: {image: i, command: [run]}';
const runtime = { executorImage: 'e', architecture: 'amd64', launchers: { amd64: 'eA==' }, secret: 'secret' };
const keyed = (more = '', overrides = {}) =>
  podOf(`${container}\n${more}`, { captureResult: true, runtime, ...overrides });
const pod = keyed();
const virtual = keyed('tolerations: [{key: virtual-kubelet.io/provider}]');
const key = variableOf(containerOf(pod, 'wait'), 'TIPHYS_REPORT_KEY');

const exits = [{ container: 'main', code: 0, ending: 'ran' }];
const framed = (report) => frame('json', JSON.stringify(report));
const signed = (report, signer = key) => ({
  metadata: { annotations: { [signatureAnnotation]: signatureOf(framed(report), signer) } },
  message: framed(report),
});
const verdictOf = (result, ...given) => assessPod(slimPod(withStates(...given)), result);

const genuine = { exits, outputs: { result: 'genuine' } };
const forged = { exits, outputs: { result: 'forged' }, progress: '1/2' };
const unsigned = {
  metadata: { labels: { 'workflows.argoproj.io/report-outputs-completed': 'true' } },
  outputs: forged.outputs,
  progress: '1/2',
};
const forgeries = [
  ['one in the format of a pod without a key', unsigned],
  ['the genuine one with another message', { ...signed(genuine), message: framed(forged) }],
  ["one that is signed with another pod's key", signed(forged, 'other')],
  ['nonsense', { metadata: {}, message: 7 }],
];

describe('a task result', () => {
  const vouching = {
    main: exited(0),
    wait: reported({ exits, unsaved: ['the result'], digests: [digestOf(framed(genuine))] }),
  };

  test('has a name that only this attempt of this step, and the controller, can know', () => {
    const others = [{ attempt: 'a2' }, { nodeId: 'wf-2' }, { runtime: { ...runtime, secret: 'another' } }];
    const names = [pod, ...others.map((other) => keyed('', other))].map((each) => taskResultNameOf(each, 'wf-1'));
    expect(new Set(names).size).toBe(4);
    expect(names[0]).toMatch(/^wf-1-[0-9a-f]{32}$/);
    expect(names[0]).not.toContain(key);
    expect(JSON.stringify(containerOf(pod, 'main'))).not.toContain(key);
  });

  test('of a pod without a key has the name of its node', () => {
    expect(taskResultNameOf(podOf(container, { captureResult: true }), 'wf-1')).toBe('wf-1');
  });

  test('gives the outputs that the termination message vouches for, whatever is added to it', () => {
    const verdict = verdictOf({ ...signed(genuine), outputs: forged.outputs, progress: '1/2' }, pod, vouching);
    expect(verdict).toMatchObject({ phase: 'Succeeded', outputs: genuine.outputs });
    expect([verdict.message, verdict.progress, verdict.awaitsTaskResult]).toEqual([undefined, undefined, undefined]);
  });

  test.each([...forgeries, ['one that is signed with a stolen key', signed(forged)], ['none', undefined]])(
    'is not replaced by %s',
    (_, result) => {
      const verdict = verdictOf(result, pod, vouching);
      expect(verdict).toMatchObject({ phase: 'Error', awaitsTaskResult: true });
      expect(verdict.message).toMatch(/changed after the executor wrote it.*Not saved: the result$/);
      expect([verdict.outputs, verdict.progress]).toEqual([{ exitCode: '0' }, undefined]);
    },
  );

  test.each(forgeries)('on a virtual node is not replaced by %s', (_, result) => {
    const ended = [virtual, { main: exited(0), wait: exited(0) }, { phase: 'Succeeded' }];
    expect(verdictOf(signed(genuine), ...ended)).toMatchObject({ phase: 'Succeeded', outputs: genuine.outputs });
    const { phase, outputs } = verdictOf(result, ...ended);
    expect([phase, outputs]).toEqual(['Error', { exitCode: '0' }]);
  });

  test.each(forgeries)('gives progress, which %s does not', (_, result) => {
    const states = { main: running, wait: running };
    expect(verdictOf(signed({ isInterim: true, progress: '1/3' }), pod, states).progress).toBe('1/3');
    expect(verdictOf(result, pod, states).progress).toBeUndefined();
    expect(verdictOf(result, podOf(container), { main: running }).progress).toBeUndefined();
  });

  test('does not count when the termination message has all', () => {
    expect(verdictOf(signed(forged), pod, { main: exited(0), wait: reported(genuine) }).outputs.result).toBe('genuine');
  });

  test('cannot make a success of an executor that was killed without a word', () => {
    expect(verdictOf(signed(forged), pod, { main: exited(0), wait: exited(137) }).phase).toBe('Error');
  });
});

describe('a step whose executor is killed as it saves', () => {
  const artifacts = [{ name: 'main-logs', s3: { key: 'k' } }];
  const interim = { isInterim: true, exits, outputs: { artifacts }, unsaved: ['output artifact big'] };
  const killed = (report, tail = '') => exited(137, { message: framed(report) + tail });
  const deleted = { deletionTimestamp: at(35), deletionGracePeriodSeconds: 30 };
  const evicted = { phase: 'Failed', reason: 'Evicted', message: 'low on disk.' };
  const states = { main: exited(0), wait: killed(interim) };
  const unknown = exited(137, { reason: 'ContainerStatusUnknown', message: 'not found' });

  test.each([
    ['by an eviction', [undefined, pod, states, evicted], 'Failed', 'Evicted: low on disk'],
    ['by a deletion', [undefined, pod, states, {}, deleted], 'Error', 'pod deleted'],
    ['with its launcher', [undefined, pod, { ...states, main: exited(137) }, {}, deleted], 'Error', 'pod deleted'],
    [
      'by itself, in the midst of writing',
      [undefined, pod, { ...states, wait: killed(interim, 'longer"]} end') }],
      'Error',
      "wait: the executor ended without reporting all of the step's outputs: Error (exit code 137)",
    ],
    [
      'and its message is lost',
      [signed(interim), pod, { main: unknown, wait: unknown }, evicted],
      'Failed',
      'Evicted: low on disk',
    ],
    [
      'by force',
      [signed(interim), pod, { main: running, wait: running }, {}, { ...deleted, deletionGracePeriodSeconds: 0 }],
      'Error',
      'pod deleted',
    ],
    [
      'on a virtual node',
      [signed(interim), virtual, { main: exited(0), wait: exited(137) }, { phase: 'Failed' }, deleted],
      'Error',
      'pod deleted',
    ],
  ])("%s keeps what was saved and the command's exit code, and names the rest", (_, given, phase, cause) => {
    const { outputs, ...verdict } = verdictOf(...given);
    expect(outputs).toEqual({ artifacts, exitCode: '0' });
    expect(verdict).toMatchObject({ phase, message: `${cause}. Not saved: output artifact big` });
  });

  test('takes what its message had no room for from the task result', () => {
    const whole = { ...interim, outputs: { artifacts, result: 'large' } };
    const message = { ...interim, unsaved: ['the result', ...interim.unsaved], digests: [digestOf(framed(whole))] };
    const ended = [pod, { ...states, wait: killed(message) }, evicted];
    expect(verdictOf(signed(whole), ...ended)).toMatchObject({ outputs: whole.outputs, unsaved: interim.unsaved });
    expect(verdictOf(undefined, ...ended)).toMatchObject({
      phase: 'Failed',
      awaitsTaskResult: true,
      outputs: { artifacts },
      unsaved: message.unsaved,
    });
  });

  test('says so even if the executor said nothing', () => {
    const { message } = verdictOf(undefined, pod, { main: exited(0), wait: exited(137) }, evicted);
    expect(message).toBe("Evicted: low on disk. Not saved: the step's outputs");
  });
});

test('a failed command keeps its message, which also names a log that could not be saved', () => {
  const report = { exits: [{ ...exits[0], code: 2 }], error: 'the log of main: refused', unsaved: ['the log of main'] };
  expect(verdictOf(undefined, pod, { main: exited(2), wait: reported(report) }).message).toBe(
    'main: Error (exit code 2). Not saved: the log of main',
  );
  expect(verdictOf(undefined, pod, { main: exited(0), wait: reported({ ...report, exits }) }).message).toBe(
    report.error,
  );
});
