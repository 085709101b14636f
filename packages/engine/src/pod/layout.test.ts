import { describe, expect, test } from 'vitest';
import { containerOf, names, plan, podOf, repository } from './testing/pods.ts';

const input = (path, name = 'a') => ({ name, path, raw: { data: 'x' } });
const work = { name: 'v', mountPath: '/v' };
const helper = { name: 'helper', image: 'i', command: ['help'] };
const probe = { exec: { command: ['check'] } };
const tolerations = [{ key: 'virtual-kubelet.io/provider' }];
const never = { config: { initContainers: 'Never' } };

const step = ({ path = '/v/in', main = {}, ...template }) =>
  JSON.stringify({
    volumes: [
      { name: 'v', emptyDir: {} },
      { name: 'other', emptyDir: {} },
      { name: 'settings', configMap: { name: 'settings' } },
    ],
    inputs: { artifacts: [input(path)] },
    container: { image: 'i', command: ['run'], volumeMounts: [work], ...main },
    ...template,
  });
const isStaged = (pod) => names(pod.spec.initContainers).includes('init');
const mountsInputs = 'initContainers: [{name: helper, volumeMounts: [{name: input-artifacts, mountPath: /i}]}]';

const wrapped = [
  { name: 'an input on a volume' },
  { name: 'a working directory above it', main: { workingDir: '/v' } },
  { name: 'an init container that does not mount its volume', initContainers: [helper] },
];
const stagedIfAllowed = [
  { name: 'an input in the image', path: '/in' },
  { name: 'an input in a ConfigMap', main: { volumeMounts: [{ name: 'settings', mountPath: '/v' }] } },
  { name: 'a working directory in it', main: { workingDir: '/v/in/src' } },
  { name: 'a mount below it', main: { volumeMounts: [work, { name: 'other', mountPath: '/v/in/cache' }] } },
  { name: 'a subPath of its volume', main: { volumeMounts: [work, { ...work, mountPath: '/w', subPath: 'in' }] } },
  { name: 'a sidecar', sidecars: [helper] },
  { name: 'a daemon that says when it is ready', daemon: true, main: { readinessProbe: probe } },
];
const onlyStaged = [
  { name: 'a startup probe', main: { startupProbe: probe }, reader: 'the startupProbe of "main"' },
  { name: 'a postStart hook', main: { lifecycle: { postStart: probe } }, reader: 'the postStart hook of "main"' },
  {
    name: "a sidecar's liveness probe",
    sidecars: [{ ...helper, livenessProbe: probe }],
    reader: 'the livenessProbe of "helper"',
  },
  { name: 'a daemon that is ready at once', daemon: true, reader: 'the steps after this daemon' },
  {
    name: 'an init container that mirrors the mounts',
    initContainers: [{ ...helper, mirrorVolumeMounts: true }],
    reader: 'the init container "helper"',
  },
  {
    name: 'an init container that mounts its volume',
    initContainers: [{ ...helper, volumeMounts: [work] }],
    reader: 'the init container "helper"',
  },
  {
    name: "a patch that mounts Argo's volume",
    initContainers: [helper],
    podSpecPatch: mountsInputs,
    reader: 'the volume input-artifacts',
  },
];

test.each(wrapped)('with $name, the inputs are loaded beside the container', ({ name: _name, ...fields }) => {
  expect(isStaged(podOf(step(fields)))).toBe(false);
});

test.each([...stagedIfAllowed, ...onlyStaged])('with $name, they are staged', ({ name: _name, ...fields }) => {
  expect(names(podOf(step(fields)).spec.initContainers)[0]).toBe('init');
});

describe.each([
  { place: 'on a virtual node', more: { tolerations }, overrides: {}, why: 'tolerates virtual nodes' },
  { place: 'where init containers are off', more: {}, overrides: never, why: 'initContainers: Never' },
])('$place', ({ more, overrides, why }) => {
  test.each(stagedIfAllowed)('with $name, they are not staged', ({ name: _name, ...fields }) => {
    const pod = podOf(step({ ...fields, ...more }), overrides);
    expect([isStaged(pod), names(pod.spec.volumes).includes('input-artifacts')]).toEqual([false, false]);
  });

  test.each(onlyStaged)('with $name, the step is refused', ({ name: _name, reader, ...fields }) => {
    expect(() => plan(step({ ...fields, ...more }), overrides)).toThrow(new RegExp(`too late for ${reader}.*${why}`));
  });
});

test('a staged input is mounted at its path, in main and in the containers that mirror it', () => {
  const pod = podOf(
    step({
      inputs: { artifacts: [input('etc/app/'), input('/v/b', 'b')] },
      sidecars: [
        { ...helper, mirrorVolumeMounts: true },
        { ...helper, name: 'blind' },
      ],
    }),
  );
  const inputMounts = (name) => containerOf(pod, name).volumeMounts.filter((mount) => mount.name === 'input-artifacts');
  const mounted = [{ name: 'input-artifacts', mountPath: '/etc/app', subPath: 'a' }];
  expect(['main', 'helper', 'blind'].map(inputMounts)).toEqual([mounted, mounted, []]);
});

test("a patch chooses the kind of the inputs' volume", () => {
  const podSpecPatch = 'volumes: [{name: input-artifacts, emptyDir: {medium: Memory}}]';
  const { volumes } = podOf(step({ path: '/in', podSpecPatch })).spec;
  expect(volumes).toContainEqual({ name: 'input-artifacts', emptyDir: { medium: 'Memory' } });
});

test('only the plugin of a staged input starts before the init container', () => {
  const artifact = (name) => ({ name, path: `/${name}`, plugin: { name, key: 'k' } });
  const artifactDrivers = ['in', 'out'].map((name) => ({ name, image: 'driver' }));
  const { spec } = podOf(step({ inputs: { artifacts: [artifact('in')] }, outputs: { artifacts: [artifact('out')] } }), {
    archiveLocation: repository,
    config: { artifactDrivers, images: { driver: { cmd: ['serve'] } } },
  });
  expect(names(spec.initContainers)).toEqual(['artifact-plugin-in', 'init']);
  expect(names(spec.containers)).toEqual(['wait', 'artifact-plugin-out', 'main']);
});
