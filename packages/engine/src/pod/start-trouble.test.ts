import { describe, expect, test } from 'vitest';
import { Stage } from '../testing/stage.ts';
import { at, containerOf, exited, podOf, running, waiting, withStates } from './testing/pods.ts';

const hang = 'image: i, command: [hang]';
const plain = `container: {${hang}}`;
const wrapped = `${plain}, outputs: {parameters: [{name: p, valueFrom: {path: /p}}]}`;
const virtual = `${wrapped}, tolerations: [{key: virtual-kubelet.io/provider}]`;
const withSidecar = `${plain}, sidecars: [{name: side, ${hang}}]`;
const set = `containerSet: {containers: [{name: a, ${hang}}, {name: main, dependencies: [a], ${hang}}]}`;
const failed = (message?: string, code = 1) => exited(code, { message, finishedAt: at(0) });
const refused = failed('exec /argo/launcher/launcher: invalid argument\n');

/** How the step has ended, at once and after half a minute. */
function endsOf(template: string, states: object, rebuilds: boolean) {
  const stage = new Stage(`main: {${template}}`, { rebuilds }).setPod('wf', (pod) => withStates(pod, states));
  return [0, 30_000].map((ms) => {
    const { phase, message } = stage.pass(ms).node('wf');
    return phase === 'Running' || phase === 'Pending' ? 'waits' : `${phase}: ${message}`;
  });
}

describe.each([false, true])('with a rebuild after each event: %s', (rebuilds) => {
  const noImage = waiting('InvalidImageName', 'bad');

  test.each([
    [
      'a launcher that the kernel refuses',
      wrapped,
      { wait: running, main: refused },
      /^Failed: main: .*invalid argument$/,
    ],
    ["a sidecar's", withSidecar, { wait: running, main: running, side: refused }, /^Failed: side: /],
    ['that of a member with dependants', set, { wait: running, a: refused, main: running }, /^Failed: a: /],
    ['an image name that is none', plain, { main: noImage }, /^Error: main: InvalidImageName: bad$/],
    ["the executor's", wrapped, { wait: noImage, main: running }, /^Error: wait: InvalidImageName/],
    [
      "an init container's",
      `${plain}, initContainers: [{name: first, ${hang}}]`,
      { first: noImage },
      /^Error: first: /,
    ],
    [
      'an image without a command',
      plain,
      { main: waiting('CreateContainerError', 'failed to generate spec: no command specified') },
      /^Error: .*no command/,
    ],
    [
      'a root image',
      plain,
      { main: waiting('CreateContainerConfigError', 'container has runAsNonRoot and image will run as root') },
      /^Error: .*runAsNonRoot/,
    ],
  ])('%s ends the step at once', (_, template, states, end) => {
    expect(endsOf(template, states, rebuilds)[0]).toMatch(end);
  });

  test.each([
    ['was killed before it began', wrapped, failed(undefined, 137)],
    [
      'is for another processor, of which the executor says nothing',
      wrapped,
      failed('exec /argo/launcher/launcher: exec format error'),
    ],
    ['failed at once on a virtual node', virtual, failed()],
  ])('a launcher that %s ends the step after 30 s', (_, template, main) => {
    expect(endsOf(template, { wait: running, main }, rebuilds)).toEqual([
      'waits',
      expect.stringMatching(/^Failed: main: /),
    ]);
  });

  test.each([
    ['the outputs of a command that failed at once', wrapped, { wait: running, main: failed('\n') }],
    ['those of one that left a message', wrapped, { wait: running, main: failed('why') }],
    [
      'those of one that ran on a virtual node',
      virtual,
      { wait: running, main: exited(1, { startedAt: '2029-12-31T23:00:00Z', finishedAt: at(0) }) },
    ],
    ['a Secret', plain, { main: waiting('CreateContainerConfigError', 'secret "s" not found') }],
    ['an image', plain, { main: waiting('ImagePullBackOff') }],
    ['a busy runtime', plain, { main: waiting('CreateContainerError', 'context deadline exceeded') }],
  ])('a step waits for %s', (_, template, states) => {
    expect(endsOf(template, states, rebuilds)).toEqual(['waits', 'waits']);
  });
});

test.each([
  ['the usual file', '', '/dev/termination-log'],
  ["the user's file", ', terminationMessagePath: /why', '/why'],
  ["nothing where the user wants the log's end", ', terminationMessagePolicy: FallbackToLogsOnError', undefined],
])('a launcher marks %s', (_, more, path) => {
  const { command } = containerOf(podOf(`container: {${hang}${more}}`, { captureResult: true }), 'main');
  expect(command.includes('--mark') ? command[command.indexOf('--mark') + 1] : undefined).toBe(path);
});
