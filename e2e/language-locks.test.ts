import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { allNodes, client, nodeOf, useSandbox } from './support/index.ts';
import { askByLabel } from './support/requests.ts';
import { mutex, withMain } from './support/specs.ts';

const sandbox = useSandbox('locks');

const semaphore = (name) => ({ synchronization: { semaphores: [{ configMapKeyRef: { name, key: 'limit' } }] } });
const setLimit = (name, limit) =>
  sandbox.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { limit: String(limit) } });
const holds = (workflow) => sandbox.waitForNode(workflow, 'WF', 'Running');
const waits = (workflow) =>
  sandbox.waitFor(workflow, ({ status }) => Object.values(status?.synchronization ?? {}).some((kind) => kind.waiting));
const end = (workflow) => askByLabel(sandbox, workflow, { kind: 'resume' });

/** A workflow that keeps its locks until it is resumed. */
const submit = (name, spec, main = {}) =>
  sandbox.submit({ metadata: { name }, ...withMain({ suspend: {}, ...main }, spec) });

test('a mutex goes to the highest priority, and then to the oldest', async () => {
  const holder = await holds(await submit('line-0', mutex('line')));
  expect(holder.status.synchronization.mutex.holding).toEqual([
    { mutex: `${sandbox.name}/Mutex/line`, holder: `${sandbox.name}/line-0` },
  ]);
  const early = await waits(await submit('line-1', mutex('line')));
  const late = await waits(await submit('line-2', mutex('line')));
  const urgent = await waits(await submit('line-3', { ...mutex('line'), priority: 10 }));
  expect(early.status).toMatchObject({
    phase: 'Pending',
    message: expect.stringContaining(`Waiting for ${sandbox.name}/Mutex/line lock`),
  });

  const line = [holder, urgent, early, late];
  for (const [place, workflow] of line.entries()) {
    await holds(workflow);
    for (const behind of line.slice(place + 1)) expect((await sandbox.get(behind)).status.phase).toBe('Pending');
    await end(workflow);
  }
});

test('deleting the holder frees its mutex, and deleting a waiter frees its place', async () => {
  const holder = await holds(await submit('deleted-0', {}, mutex('deleted')));
  const first = await waits(await submit('deleted-1', {}, mutex('deleted')));
  const second = await waits(await submit('deleted-2', {}, mutex('deleted')));
  for (const { metadata } of [first, holder]) await client.delete(resources.workflows, metadata);
  expect((await holds(second)).status.synchronization.mutex.holding).toHaveLength(1);
});

test("a semaphore follows its ConfigMap's limit up and down", async () => {
  await setLimit('live', 1);
  const first = await holds(await submit('live-0', semaphore('live')));
  const second = await waits(await submit('live-1', semaphore('live')));
  await setLimit('live', 2);
  await holds(second);

  await setLimit('live', 1);
  const third = await waits(await submit('live-2', semaphore('live')));
  await sandbox.completed(await end(first));
  expect((await sandbox.get(third)).status.phase).toBe('Pending');
  await end(second);
  await holds(third);
});

test('the steps of two workflows share one semaphore', async () => {
  await setLimit('steps', 3);
  const steps = [[{ name: 'each', template: 'locked', withSequence: { count: 2 } }]];
  const spec = withMain({ steps }, { templates: [{ name: 'locked', suspend: {}, ...semaphore('steps') }] });
  const holders = (workflow) =>
    allNodes(workflow).filter(({ type, phase }) => type === 'Suspend' && phase === 'Running').length;

  const first = await sandbox.waitFor(await sandbox.submit(spec), (workflow) => holders(workflow) === 2);
  const second = await sandbox.waitFor(await sandbox.submit(spec), (workflow) => holders(workflow) > 0);
  expect(nodeOf(second, 'each(1:1)')).toMatchObject({
    phase: 'Pending',
    synchronizationStatus: { waiting: `${sandbox.name}/ConfigMap/steps/limit` },
  });
  await end(first);
  await sandbox.waitFor(second, (workflow) => holders(workflow) === 2);
});

test('a workflow that needs two locks takes both at once', async () => {
  const holder = await holds(await submit('both-0', mutex('right')));
  const both = await waits(
    await submit('both-1', { synchronization: { mutexes: [{ name: 'left' }, { name: 'right' }] } }),
  );
  expect(both.status.synchronization.mutex.holding).toBeUndefined();
  await end(holder);
  expect((await holds(both)).status.synchronization.mutex.holding).toHaveLength(2);
});

test('a semaphore without a limit ends its workflow with the reason', async () => {
  const { status } = await sandbox.completed(await submit('no-limit', semaphore('absent')));
  expect(status).toMatchObject({
    phase: 'Error',
    message: expect.stringContaining(`ConfigMap ${sandbox.name}/absent does not exist`),
  });
});
