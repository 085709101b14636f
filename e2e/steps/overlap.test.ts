import { resources } from '@tiphys/kube';
import { expect, test } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { client, nodeOf, readCase, useSandbox } from '../support/index.ts';
import { labelAsker } from '../support/requests.ts';
import { mutex } from '../support/specs.ts';
import { startStoppable } from './stopping.ts';
import { endOf, fromFile, sh, single, untilStopped } from './templates.ts';

const ns = useSandbox('overlap');
const label = labelAsker(ns);
const mainOf = (pod) => pod.status.containerStatuses.find(({ name }) => name === 'main').state.terminated;

test('stop-waits-for-the-step: the command ends with 143, and only then does the exit handler start', async () => {
  const started = await ns.waitForNode(await ns.submit(readCase('stop-waits-for-the-step')), 'WF', 'Running');
  await label.stop(started);
  const workflow = await ns.completed(started);
  expect(nodeOf(workflow, 'WF')).toMatchObject({ phase: 'Failed', outputs: { exitCode: '143' } });
  const [step, handler] = await Promise.all(['WF', 'WF.onExit'].map((node) => ns.podOf(workflow, node)));
  expect(Date.parse(handler.metadata.creationTimestamp)).toBeGreaterThanOrEqual(Date.parse(mainOf(step).finishedAt));
});

const trapping = sh(`set +e; trap 'echo tidied; exit 7' TERM; sh -c 'echo started; exec sleep 300'; echo went on`);

test.for([
  { name: 'a plain shell', template: { container: sh('echo started; sleep 300; echo went on') }, exitCode: '143' },
  { name: 'the child of a plain shell that has a trap', template: { container: trapping }, exitCode: '7' },
  {
    name: 'the child of a wrapped one',
    template: { container: trapping, outputs: { parameters: [fromFile('out', '/tmp/out', { default: '' })] } },
    exitCode: '7',
  },
])('a stop reaches $name', async ({ template, exitCode }) => {
  const started = await startStoppable(ns, single(template));
  await label.stop(started);
  const workflow = await ns.completed(started);
  expect(nodeOf(workflow, 'WF').outputs.exitCode).toBe(exitCode);
  expect(await ns.logs(workflow, 'WF')).not.toContain('went on');
});

/** As the taint manager does it. A real taint would evict every other pod of the node too. */
async function taintAway({ metadata }) {
  const conditions = [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' }];
  const patch = { type: 'strategic', body: { status: { conditions } } } as const;
  await client.patch(resources.pods, metadata, patch, { subresource: 'status' });
  await client.delete(resources.pods, metadata);
}

test.for([
  { lock: 'tainted', remove: taintAway },
  { lock: 'forced', remove: ({ metadata }) => client.delete(resources.pods, metadata, { gracePeriodSeconds: 0 }) },
  { lock: 'deleted', remove: ({ metadata }) => client.delete(resources.workflows, metadata) },
])('a mutex is kept until its $lock holder has ended', async ({ lock, remove }) => {
  const holder = await startStoppable(ns, single({ container: untilStopped('sleep 4'), ...mutex(lock) }));
  const next = await ns.submit(single({ suspend: { duration: '0' }, ...mutex(lock) }));
  await ns.waitFor(next, ({ status }) => status?.synchronization?.mutex.waiting);
  // A finalizer of the test's own keeps the pod's last state to be read.
  const setFinalizers = (change) =>
    client.patch(resources.pods, holder.metadata, { type: 'strategic', body: { metadata: change } });
  await setFinalizers({ finalizers: ['tiphys.test/keep'] });
  try {
    await remove(holder);
    const { status } = await ns.completed(next);
    const ended = mainOf(await client.get(resources.pods, holder.metadata));
    expect(Date.parse(status.finishedAt)).toBeGreaterThanOrEqual(Date.parse(ended?.finishedAt));
  } finally {
    await setFinalizers({ '$deleteFromPrimitiveList/finalizers': ['tiphys.test/keep'] });
  }
  await eventually(async () => expect(await ns.pods(holder)).toEqual([]));
});

test('launcher-never-starts: the step fails with the cause, and the workflow goes on', async () => {
  const workflow = await ns.run(readCase('launcher-never-starts'));
  expect(workflow.status.phase).toBe('Succeeded');
  expect(endOf(workflow, 'unstartable')).toMatch(/^Failed: main: .*launcher: invalid argument/);
});

test('a container that the kubelet will never create ends its step', async () => {
  const workflow = await ns.run(single({ container: sh('true', { securityContext: { runAsNonRoot: true } }) }));
  expect(endOf(workflow)).toMatch(/^Error: main: CreateContainerConfigError: container has runAsNonRoot/);
});
