import { describe, expect, test } from 'vitest';
import { adaptedTo } from './adaptations.ts';
import { containerOf, names, plan, podOf } from './testing/pods.ts';

const script = 'script: {image: a, command: [sh], source: echo hello}';
const box = 'container: {image: a, command: [a]}';
const onVolume = `volumes: [{name: v, emptyDir: {}}]
container: {image: a, command: [a], volumeMounts: [{name: v, mountPath: /v}]}
outputs: {parameters: [{name: p, valueFrom: {path: /v/p}}]}`;

test.each([
  [
    'pods "a" is forbidden: unable to validate against any security context constraint: [...]',
    {},
    { leavesUsers: true },
  ],
  ['pods "a" is forbidden: violates PodSecurity "restricted:latest": runAsUser=0', {}, { leavesUsers: true }],
  ['pods "a" is forbidden: violates PodSecurity "restricted:latest": runAsUser=0', { leavesUsers: true }, undefined],
  [
    'configmaps "a" is forbidden: exceeded quota: q',
    { leavesUsers: true },
    { leavesUsers: true, avoidsConfigMaps: true },
  ],
  ['pods "configmaps" is forbidden: exceeded quota: q', {}, undefined],
])('after "%s" and %j, the next try has %j', (refusal, tried, want) => {
  expect(adaptedTo(refusal, tried)).toEqual(want);
});

test('where admission gives the user, the pod names none and adds no capability', () => {
  expect(containerOf(podOf(onVolume), 'wait').securityContext.runAsUser).toBe(0);
  expect(JSON.stringify(podOf(onVolume, { leavesUsers: true }).spec)).not.toMatch(/runAsUser|runAsGroup|"add"/);
});

describe('with no room for ConfigMaps', () => {
  test("an init container writes the files, before the user's own", () => {
    const { pod, configMaps } = plan(`${script}\ninitContainers: [{name: own, image: a}]`, {
      avoidsConfigMaps: true,
      captureResult: true,
    });
    expect([configMaps, pod.spec.volumes.filter(({ configMap }) => configMap)]).toEqual([[], []]);
    expect(names(pod.spec.initContainers)).toEqual(['argo-files', 'own']);
    expect(containerOf(pod, 'argo-files').args.slice(0, 2)).toEqual(['/files/argo-script/script', btoa('echo hello')]);
  });

  test('a pod that may have no init container is refused with the cause', () => {
    expect(() => plan(script, { avoidsConfigMaps: true, config: { initContainers: 'Never' } })).toThrow(
      'Raise the quota',
    );
  });
});

describe.each([
  'nodeSelector: {kubernetes.io/os: windows}',
  'podSpecPatch: "os: {name: windows}"',
  `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [
    {matchExpressions: [{key: kubernetes.io/os, operator: In, values: [windows]}]}]}}}`,
])('on Windows, by %s', (placement) => {
  test.each([box, script])('%s is a plain pod with nothing of Linux', (step) => {
    const { spec } = podOf(`${step}\n${placement}`);
    expect(names(spec.containers)).toEqual(['main']);
    expect(JSON.stringify(spec)).not.toMatch(/shareProcessNamespace|preStop|subPath/);
  });

  test.each([
    [onVolume, {}, 'it has output parameters from files'],
    [script, { captureResult: true }, 'its result is read'],
    [`${box}\nsidecars: [{name: s, image: a, command: [a]}]`, {}, 'it has sidecars'],
  ])('any other step is refused %#', (step, request, cause) => {
    expect(() => plan(`${step}\n${placement}`, request)).toThrow(`since ${cause}, and that does not run on Windows`);
  });
});
