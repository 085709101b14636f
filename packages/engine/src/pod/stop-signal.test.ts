import { expect, test } from 'vitest';
import { containerOf, podOf } from './testing/pods.ts';

const container = 'container: {image: i, command: [run]}';
const patched = (patch) => `${container}\npodSpecPatch: '${patch}'`;

test.each([
  ['a plain step', container, true, '/bin/sh'],
  ['a step that runs its entrypoint', 'container: {image: i}', true, '/bin/sh'],
  ['a hook of the user', 'container: {image: i, lifecycle: {preStop: {exec: {command: [own]}}}}', true, 'own'],
  ['a virtual node', `${container}\ntolerations: [{key: virtual-kubelet.io/provider}]`, true, undefined],
  ['a patch that says no', patched('shareProcessNamespace: false'), false, undefined],
  ['hostPID', patched('hostPID: true'), undefined, undefined],
  ['a Windows pod', patched('os: {name: windows}'), undefined, undefined],
  ['a Windows node', `${container}\nnodeSelector: {kubernetes.io/os: windows}`, undefined, undefined],
  ['a wrapped step', `${container}\noutputs: {parameters: [{name: p, valueFrom: {path: /p}}]}`, undefined, undefined],
  ['a use of process 1', 'container: {image: i, command: [cat, /proc/1/environ]}', undefined, undefined],
])('shared processes and the preStop hook, with %s', (_, template, isShared, hook) => {
  const pod = podOf(template);
  const { lifecycle } = containerOf(pod, 'main');
  expect([pod.spec.shareProcessNamespace, lifecycle?.preStop.exec.command[0]]).toEqual([isShared, hook]);
});
