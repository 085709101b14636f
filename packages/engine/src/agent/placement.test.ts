import { expect, test } from 'vitest';
import { placeTask } from './placement.ts';
import { agentPodName, taskSetOfPod } from './profile.ts';
import { allOn, pluginContainer, resource, s3, taskRequest, workflow } from './testing/requests.ts';

const http = { url: 'http://localhost' };

test.each([
  { name: 'an HTTP step', request: taskRequest({ http }, { archiveLocation: { archiveLogs: true, s3 } }), usual: true },
  { name: 'a plugin step', request: taskRequest({ plugin: { a: {} } }), usual: true },
  {
    name: 'a resource step as Go writes it',
    request: taskRequest({ resource, metadata: {} }, { archiveLocation: { s3 } }),
    usual: true,
  },
  {
    name: "the workflow's account",
    request: taskRequest({ resource, serviceAccountName: 'a' }, { spec: { serviceAccountName: 'a' } }),
    usual: true,
  },
  { name: 'an account of its own', request: taskRequest({ http, serviceAccountName: 'a' }), usual: false },
  {
    name: "the executor's account",
    request: taskRequest({ resource }, { spec: { executor: { serviceAccountName: 'a' } } }),
    usual: false,
  },
  {
    name: 'logs that need a Secret',
    request: taskRequest({ resource }, { archiveLocation: { archiveLogs: true, s3 } }),
    usual: false,
  },
  {
    name: 'logs that need a sidecar',
    request: taskRequest({ resource }, { archiveLocation: { archiveLogs: true, plugin: { name: 'p', key: 'k' } } }),
    usual: false,
  },
  { name: 'a node selector', request: taskRequest({ resource, nodeSelector: { a: 'b' } }), usual: false },
])('$name goes to the usual agent: $usual', ({ request, usual }) => {
  const { taskSet } = placeTask(request, allOn);
  expect(taskSet).toMatch(usual ? /^wf$/ : /^wf-\d+$/);
  expect(taskSetOfPod(workflow, agentPodName(workflow, taskSet))).toBe(taskSet);
});

test("{{pod.name}} is the agent's pod, under Argo's name", () => {
  expect(placeTask(taskRequest({ resource }), allOn).task.resource?.flags).toEqual(['pod', 'wf-1340600742-agent']);
});

test('steps that share an agent keep their logs apart', () => {
  const [a, b] = ['wf-1', 'wf-2'].map((nodeId) =>
    placeTask(taskRequest({ resource }, { nodeId, archiveLocation: { archiveLogs: true, s3 } }), allOn),
  );
  expect(a?.taskSet).toBe(b?.taskSet);
  expect([a, b].map((placed) => placed?.task.archiveLocation?.s3?.key)).toEqual(['wf/wf-1', 'wf/wf-2']);
});

const fromArtifact = (artifact: object) => ({
  inputs: { artifacts: [{ name: 'm', ...artifact }] },
  resource: { action: 'create', manifestFrom: { artifact: { name: 'm' } } },
});

test("a manifest's key-only artifact is completed from the repository", () => {
  const { task, profile } = placeTask(
    taskRequest(fromArtifact({ s3: { key: 'm.tgz' } }), { archiveLocation: { s3 } }),
    allOn,
  );
  expect(task.resource?.manifestFrom?.artifact.s3).toEqual({ ...s3, key: 'm.tgz' });
  expect(profile.secrets).toEqual([s3.accessKeySecret]);
});

const ownPlugins = {
  executorPlugins: [{ metadata: { name: 'a' }, spec: { sidecar: { container: pluginContainer('a', 1) } } }],
};

test.each([
  [taskRequest({ plugin: { a: {} } }), { installed: false, inWorkflows: true }, 'executor plugins are off'],
  [
    taskRequest({ plugin: { a: {} } }, { spec: ownPlugins }),
    { installed: true, inWorkflows: false },
    'spec.executorPlugins is off',
  ],
  [taskRequest({ http: { ...http, body: '<'.repeat(140_000) } }), allOn, 'accepts at most 768 KiB'],
  [taskRequest(fromArtifact({})), allOn, 'has no location'],
  [taskRequest(fromArtifact({ git: { repo: 'r' } })), allOn, 'Run kubectl in a container step'],
])('impossible task %# is refused', (request, switches, message) => {
  expect(() => placeTask(request, switches)).toThrow(message);
});
