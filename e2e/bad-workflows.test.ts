import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { client, nodeOf, phasesOf, useSandbox } from './support/index.ts';

const sandbox = useSandbox('bad');

const container = { image: 'busybox', command: ['true'] };
const withMain = (main) => ({
  entrypoint: 'main',
  templates: [
    { name: 'main', ...main },
    { name: 'ok', container },
  ],
});
const task = (name, more) => ({ name, template: 'ok', ...more });

const faults = [
  { fault: 'no spec', spec: {}, names: 'entrypoint' },
  {
    fault: 'an unknown entrypoint',
    spec: { ...withMain({ container }), entrypoint: 'mian' },
    names: /spec\.entrypoint.*mian/,
  },
  {
    fault: 'an unknown template',
    spec: withMain({ steps: [[task('a', { template: 'nope' })]] }),
    names: /steps\[0\]\[0\].*nope/,
  },
  {
    fault: 'a cycle',
    spec: withMain({ dag: { tasks: [task('a', { depends: 'b' }), task('b', { depends: 'a' })] } }),
    names: /tasks.*cycle/,
  },
  {
    fault: 'a broken depends',
    spec: withMain({ dag: { tasks: [task('a'), task('b', { depends: 'a &&' })] } }),
    names: 'tasks[1].depends',
  },
  {
    fault: 'an unknown variable',
    spec: withMain({ container: { ...container, args: ['{{inputs.parameters.x}}'] } }),
    names: /args\[0\].*inputs\.parameters\.x/,
  },
  {
    fault: 'a misspelt field',
    spec: withMain({ container: { image: 'busybox', comand: ['true'] } }),
    names: /container\.comand.*"command"/,
  },
];

test('each invalid workflow ends with the name of its field, and a good one among them runs', async () => {
  const submitted = await Promise.all(faults.map(({ spec }) => sandbox.submit({ spec })));
  const good = await sandbox.run({ spec: withMain({ steps: [[task('a')], [task('b')]] }) });
  expect(phasesOf(good)).toEqual({ WF: 'Succeeded', a: 'Succeeded', b: 'Succeeded' });

  for (const [index, { fault, names }] of faults.entries()) {
    const { status } = await sandbox.completed(submitted[index]);
    expect(status.phase, fault).toBe('Failed');
    expect(status.message, fault).toMatch(names);
    expect(await sandbox.pods(submitted[index]), fault).toEqual([]);
  }
});

test('a pod that the API server refuses ends its step with the reason', async () => {
  const workflow = await sandbox.run({
    spec: withMain({ container: { ...container, ports: [{ containerPort: 99_999 }] } }),
  });
  expect(workflow.status.phase).toBe('Error');
  expect(workflow.status.message).toContain('containerPort');
});

test('a failed step fails its workflow, and what depends on it does not run', async () => {
  const spec = withMain({ dag: { tasks: [task('bad', { template: 'bad' }), task('after', { depends: 'bad' })] } });
  spec.templates.push({ name: 'bad', container: { image: 'busybox', command: ['sh', '-c', 'exit 3'] } });
  const workflow = await sandbox.run({ spec });
  expect(phasesOf(workflow)).toEqual({ WF: 'Failed', bad: 'Failed', after: 'Omitted' });
  expect(nodeOf(workflow, 'bad')).toMatchObject({
    message: expect.stringContaining('exit code 3'),
    outputs: { exitCode: '3' },
  });
  expect(workflow.status.progress).toBe('0/1');
});

// It exits with 0 when told to end, and the pod's phase is then Succeeded.
const sleeper = { image: 'busybox', command: ['sh', '-c', 'trap "exit 0" TERM; sleep 600 & wait'] };

test('a step whose running pod is deleted ends as an error, and is not run again', async () => {
  const submitted = await sandbox.submit({ spec: withMain({ container: sleeper }) });
  await sandbox.waitForNode(submitted, 'WF', 'Running');
  const pod = await sandbox.waitForPods(submitted, (pods) => pods.find(({ status }) => status.phase === 'Running'));
  await client.delete(resources.pods, pod.metadata, { gracePeriodSeconds: 2 });

  const workflow = await sandbox.completed(submitted);
  expect(workflow.status).toMatchObject({ phase: 'Error', message: 'pod deleted' });
  await sandbox.waitForPods(submitted, (pods) => pods.length === 0);
});

test('a pod that is deleted before it had a node is made again', async () => {
  const submitted = await sandbox.submit({ spec: withMain({ container: sleeper, nodeSelector: { no: 'such-node' } }) });
  const first = await sandbox.waitForPods(submitted, ([pod]) => pod);
  await client.delete(resources.pods, first.metadata);

  await sandbox.waitForPods(submitted, ([pod]) => pod && pod.metadata.uid !== first.metadata.uid);
  expect(phasesOf(await sandbox.waitForNode(submitted, 'WF', 'Pending'))).toEqual({ WF: 'Pending' });
});

test('deleting a running workflow lets its pods go', async () => {
  const submitted = await sandbox.submit({
    spec: { ...withMain({ container: sleeper }), podSpecPatch: 'terminationGracePeriodSeconds: 2' },
  });
  await sandbox.waitForNode(submitted, 'WF', 'Running');
  await client.delete(resources.workflows, submitted.metadata);
  await expect(sandbox.waitForPods(submitted, (pods) => pods.length === 0)).resolves.toBe(true);
});
