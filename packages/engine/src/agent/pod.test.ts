import { agentSettingsOf, Secret } from '@tiphys/core';
import { expect, test } from 'vitest';
import type { TaskRequest } from './contract.ts';
import { agentHealth } from './health.ts';
import { placeTask } from './placement.ts';
import type { PluginIdentity, StartedPlugin } from './plugins.ts';
import { buildAgentPod } from './pod.ts';
import { sidecarSecrets } from './sidecars.ts';
import { allOn, pluginContainer, resource, s3, taskRequest, workflow } from './testing/requests.ts';

const config = {
  instanceID: 'blue',
  artifactDrivers: [
    { name: 'p', image: 'driver' },
    { name: 'q', image: 'driver' },
  ],
};
const plugin = (name: string, identity: PluginIdentity): StartedPlugin => ({
  name,
  port: 1,
  container: pluginContainer(name, 1),
  wantsKubernetesToken: true,
  identity,
});
const plugins = [
  plugin('a', { kind: 'none' }),
  plugin('b', { kind: 'agent' }),
  plugin('c', { kind: 'tokenSecret', name: 'c-token' }),
];

function podFor(request: TaskRequest, started: StartedPlugin[] = []) {
  return buildAgentPod({
    request,
    placement: placeTask(request, allOn),
    pluginKeys: [],
    plugins: started,
    agentImage: 'agent',
    config,
  });
}
const mountsOf = (pod: ReturnType<typeof podFor>) =>
  Object.fromEntries(
    pod.spec!.containers.map(({ name, volumeMounts = [] }) => [name, volumeMounts.map(({ mountPath }) => mountPath)]),
  );
const token = '/var/run/secrets/kubernetes.io/serviceaccount';

test('the pod has no init container, downward API, subPath or finalizer', () => {
  const pod = podFor(taskRequest({ resource }, { archiveLocation: { archiveLogs: true, s3 } }), plugins);
  expect(JSON.stringify(pod)).not.toMatch(/initContainers|downwardAPI|fieldRef|subPath|finalizers/);
  expect(pod.spec?.automountServiceAccountToken).toBe(false);
  expect(pod.metadata.labels).toMatchObject({
    'workflows.argoproj.io/component': 'agent',
    'workflows.argoproj.io/controller-instanceid': 'blue',
  });
  expect(agentSettingsOf(pod)).toMatchObject({ workflow, plugins: [{ name: 'a' }, { name: 'b' }, { name: 'c' }] });
});

test('a plugin gets its own call token, and a Kubernetes token only if it asks', () => {
  const pod = podFor(taskRequest({ plugin: { a: {} } }), plugins);
  expect(mountsOf(pod)).toMatchObject({
    a: ['/var/run/argo'],
    b: ['/var/run/argo', token],
    c: ['/var/run/argo', token],
  });
  const made = sidecarSecrets(workflow, { plugins, artifactPlugins: [] }, () => new Secret('t')).map(
    ({ metadata }) => metadata.name,
  );
  expect(new Set(made).size).toBe(4);
  for (const name of made) expect(JSON.stringify(pod.spec?.volumes)).toContain(name);
});

test('each artifact plugin shares a folder with the agent alone', () => {
  const template = {
    inputs: { artifacts: [{ name: 'm', plugin: { name: 'q', key: 'm' } }] },
    resource: { action: 'create', manifestFrom: { artifact: { name: 'm' } } },
  };
  const pod = podFor(
    taskRequest(template, { archiveLocation: { archiveLogs: true, plugin: { name: 'p', key: 'k' } } }),
  );
  expect(mountsOf(pod)).toEqual({
    'artifact-plugin-p': ['/tmp', '/tmp/artifact-plugins/p', token],
    'artifact-plugin-q': ['/tmp', '/tmp/artifact-plugins/q', token],
    main: [token, '/tmp', '/etc/ssl/certs/ca-certificates', '/tmp/artifact-plugins/p', '/tmp/artifact-plugins/q'],
  });
  const scratch = pod.spec!.containers.map(
    ({ volumeMounts }) => volumeMounts?.find(({ mountPath }) => mountPath === '/tmp')?.name,
  );
  expect(new Set(scratch).size).toBe(3);
});

test('an artifact plugin must be configured', () => {
  const archiveLocation = { archiveLogs: true, plugin: { name: 'other', key: 'k' } };
  expect(() => podFor(taskRequest({ resource }, { archiveLocation }))).toThrow(
    "not among the controller's artifactDrivers",
  );
});

test("the workflow's settings apply, and its patch may name containers of step pods", () => {
  const podSpecPatch = 'containers: [{name: wait, tty: true}, {name: main, resources: {limits: {memory: 1Gi}}}]';
  const spec = {
    podSpecPatch,
    nodeSelector: { a: 'b' },
    podMetadata: { labels: { team: '<pod>' } },
    securityContext: { runAsUser: 0 },
  };
  expect(podFor(taskRequest({ resource }, { spec }))).toMatchObject({
    metadata: { labels: { team: 'wf-1340600742-agent' } },
    spec: {
      nodeSelector: { a: 'b' },
      containers: [{ name: 'main', resources: { limits: { memory: '1Gi' } }, securityContext: { runAsUser: 8737 } }],
    },
  });
});

test("a patch may not take away the agent's settings", () => {
  const podSpecPatch = 'containers: [{name: main, $patch: delete}]';
  expect(() => podFor(taskRequest({ resource }, { spec: { podSpecPatch } }))).toThrow('must keep the container "main"');
});

const crashed = (exitCode: number) => ({ terminated: { exitCode, reason: 'Error', message: 'why' } });
const waiting = (reason: string) => ({ waiting: { reason } });

test.each([
  {
    name: 'running after a crash',
    container: { state: { running: {} }, lastState: crashed(1), restartCount: 5 },
    want: {},
  },
  {
    name: 'a first crash',
    container: { state: waiting('CrashLoopBackOff'), lastState: crashed(1), restartCount: 1 },
    want: {},
  },
  {
    name: 'a crash loop',
    container: { state: waiting('CrashLoopBackOff'), lastState: crashed(1), restartCount: 2 },
    want: { broken: 'it keeps ending with Error (exit code 1): why' },
  },
  { name: 'giving up', container: { state: crashed(78) }, want: { broken: 'why' } },
  { name: 'a clean exit', container: { state: crashed(0) }, want: { ended: 'it was stopped' } },
  { name: 'a bad image name', container: { state: waiting('InvalidImageName') }, want: { broken: 'InvalidImageName' } },
  {
    name: 'a failed pull at first',
    container: { state: waiting('ErrImagePull') },
    want: { waiting: 'ErrImagePull', recheckAt: 20_000 },
  },
  {
    name: 'a failed pull later',
    container: { state: waiting('ErrImagePull') },
    now: 20_000,
    want: { broken: 'ErrImagePull' },
  },
  {
    name: "a plugin's bad image",
    container: { name: 'a', state: waiting('InvalidImageName') },
    want: { brokenPlugins: new Map([['a', 'InvalidImageName']]) },
  },
  { name: 'an eviction', status: { phase: 'Failed', reason: 'Evicted' }, want: { ended: 'Evicted' } },
  {
    name: 'no node',
    status: { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] },
    want: { waiting: 'Unschedulable' },
  },
])('the health of a pod with $name', ({ container, status, now = 0, want }) => {
  const containerStatuses = [{ name: 'main', image: '', imageID: '', ready: false, restartCount: 0, ...container }];
  const pod = {
    ...podFor(taskRequest({ resource }), plugins),
    status: { startTime: '1970-01-01T00:00:00Z', containerStatuses, ...status },
  };
  expect(agentHealth(pod, now)).toEqual({ brokenPlugins: new Map(), ...want });
});

test.each([
  { name: 'is on its usual port', port: 27_460 },
  { name: "avoids a plugin's port", pluginPort: 27_460, port: 27_461 },
  { name: "is left out on the host's network", podSpecPatch: '{hostNetwork: true}', port: undefined },
])('the liveness probe $name', ({ pluginPort = 1, podSpecPatch, port }) => {
  const started = { ...plugin('a', { kind: 'none' }), container: pluginContainer('a', pluginPort) };
  const main = podFor(taskRequest({ resource }, { spec: { podSpecPatch } }), [started]).spec!.containers.at(-1)!;
  expect(main.livenessProbe?.httpGet?.port).toBe(port);
  expect(main.env!.find(({ name }) => name === 'TIPHYS_AGENT_HEALTH_PORT')?.value).toBe(port?.toString());
});
