import { answerTo, labels, pendingRequests } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { agentsGone, runningAgent } from './support/agent/fixtures.ts';
import {
  agentRights,
  allNodes,
  allow,
  allVerbs,
  client,
  cluster,
  eventually,
  executorRights,
  findNode,
  installedApi,
  logOf,
  nodeOf,
  outputOf,
  phasesOf,
  systemNamespace,
  useSandbox,
  watchUntil,
} from './support/index.ts';
import { breakWebhook, denial, denyPods, overQuota, webhookFailure } from './support/survive/admission.ts';
import { evict, kill, sendKill } from './support/survive/faults.ts';
import { Fleet, lockers, tenants, waves } from './support/survive/fleet.ts';
import { Ledger } from './support/survive/ledger.ts';
import * as replicas from './support/survive/replicas.ts';
import { http, pod, resource, retriedPod, sequence, suspend, withOutput } from './support/survive/workflows.ts';

// One story: the fleet is launched once, and each test is a fault that it lives through.

const sandbox = useSandbox('survive', {
  rights: [...executorRights, ...agentRights, allow(allVerbs, '', 'configmaps')],
});
const namespace = sandbox.name;
let ledger;
let fleet;
let hasFailed = false;

beforeAll(async () => {
  [ledger] = await Promise.all([Ledger.start(namespace), replicas.startReplicas(), denyPods(namespace, 'unwelcome')]);
  fleet = new Fleet(sandbox, ledger);
  await fleet.launch();
});

beforeEach(({ skip, onTestFailed }) => {
  skip(hasFailed, 'it builds on a test that failed');
  onTestFailed(() => void (hasFailed = true));
});

afterAll(replicas.restoreController);

const arrivalsOf = async (workflow) => (await ledger.arrivals()).filter((step) => step.startsWith(`${workflow}.`));

async function madeBy(workflow) {
  const { items } = await client.list(resources.configMaps, { namespace, labelSelector: 'by' });
  return items.map(({ metadata }) => metadata.labels.by).filter((step) => step.startsWith(workflow));
}

describe.concurrent('beside the fleet', () => {
  const killExecutor = (victim) => kill(victim, 'wait');
  const killMain = (victim) => kill(victim, 'main');

  test.each([
    { name: 'evicted', fault: evict, step: retriedPod('work'), message: /^pod deleted: EvictionByEvictionAPI/ },
    { name: 'executor-killed', fault: killExecutor, step: withOutput(retriedPod('work')), message: /^wait: .*137/ },
  ])(
    '$name: the attempt ends in Error, and the retry strategy makes another',
    async ({ name, fault, step, message }) => {
      await fleet.submit(sequence(name, [step]));
      await ledger.waitForArrival(`${name}.work0`);
      await fault((await sandbox.pods(name))[0]);

      const done = await sandbox.completed(name);
      expect(phasesOf(done)).toEqual({
        WF: 'Succeeded',
        work: 'Succeeded',
        'work(0)': 'Error',
        'work(1)': 'Succeeded',
      });
      expect(nodeOf(done, 'work(0)').message).toMatch(message);
      expect(await arrivalsOf(name)).toEqual([`${name}.work0`, `${name}.work1`]);
    },
  );

  test.each([
    { name: 'evicted-for-good', fault: evict, step: pod('work', 'never'), phase: 'Error' },
    { name: 'executor-killed-for-good', fault: killExecutor, step: withOutput(pod('work', 'never')), phase: 'Error' },
    { name: 'step-killed', fault: killMain, step: pod('work', 'never'), phase: 'Failed' },
  ])('$name: with no retry strategy, the step does not run again', async ({ name, fault, step, phase }) => {
    await fleet.submit(sequence(name, [step, pod('next')]));
    await ledger.waitForArrival(`${name}.work`);
    await fault((await sandbox.pods(name))[0]);

    expect(phasesOf(await sandbox.completed(name))).toEqual({ WF: 'Failed', work: phase });
    expect(await arrivalsOf(name)).toEqual([`${name}.work`]);
  });

  test.each([
    { name: 'agent-killed', fault: killMain },
    { name: 'agent-evicted', fault: evict },
  ])('$name: the next agent calls again, and creates nothing twice', async ({ name, fault }) => {
    const submitted = await fleet.submit(sequence(name, [[http('call', name), resource('make', name)]]));
    await Promise.all([ledger.waitForArrival(`${name}.call`), sandbox.waitForNode(name, 'make', 'Running')]);
    await eventually(async () => expect(await madeBy(name)).toHaveLength(1));
    await fault(await runningAgent(sandbox, submitted));
    await eventually(async () => expect(await arrivalsOf(name)).toHaveLength(2));
    await Promise.all([ledger.open(name), fleet.openResources(name)]);

    expect(phasesOf(await sandbox.completed(name))).toEqual({ WF: 'Succeeded', call: 'Succeeded', make: 'Succeeded' });
    expect(await madeBy(name)).toEqual([`${name}.make`]);
  });

  test.each([
    { name: 'step-denied', step: pod('work') },
    { name: 'agent-denied', step: http('work', 'open') },
  ])("$name: the step ends in Error, in the policy's words", async ({ name, step }) => {
    await fleet.submit(sequence(name, [step], { podMetadata: { labels: { unwelcome: 'yes' } } }));

    const done = await sandbox.completed(name);
    expect(phasesOf(done)).toEqual({ WF: 'Failed', work: 'Error' });
    expect(nodeOf(done, 'work').message).toContain(denial);
    expect(await arrivalsOf(name)).toEqual([]);
  });

  test('a step waits for an admission webhook that is down', async () => {
    const removeWebhook = await breakWebhook(namespace, 'vetted');
    await fleet.submit(sequence('vetted', [pod('work')], { podMetadata: { labels: { vetted: 'yes' } } }));
    await expectPending('vetted', webhookFailure);
    await removeWebhook();

    expect(phasesOf(await sandbox.completed('vetted'))).toEqual({ WF: 'Succeeded', work: 'Succeeded' });
    expect(await arrivalsOf('vetted')).toEqual(['vetted.work']);
  });

  test.each(tenants.slice(1))('%s waits for the quota', (name) => expectPending(name, overQuota));
});

async function expectPending(name, reason) {
  const waiting = await sandbox.waitFor(name, (latest) => findNode(latest, 'work')?.message?.includes(reason));
  expect(nodeOf(waiting, 'work').phase).toBe('Pending');
}

test('etcd is compacted, and steps end while the API server restarts', async () => {
  const leader = await replicas.leader();
  const { resourceVersion } = (await replicas.readLease()).metadata;
  await ledger.openWhenApiIsDown('outage');
  // This write leaves the version above behind.
  await sandbox.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'history' } });
  const expiredBefore = await expiredWatchesOf(leader);

  await cluster.compactEtcd();
  await cluster.restartApiServer();

  expect(await ledger.entries()).toContainEqual({ step: 'outage-0.held', event: 'passed' });
  const readingHistory = client.list(resources.leases, { resourceVersion, resourceVersionMatch: 'Exact' });
  await expect(readingHistory).rejects.toMatchObject({ code: 410 });
  await fleet.release('outage');
  await fleet.settle('outage');
  await eventually(async () => expect(await expiredWatchesOf(leader)).toBeGreaterThan(expiredBefore));
});

/** How many of its watches have been answered with 410. */
async function expiredWatchesOf(controller) {
  const log = await logOf(controller, {});
  return log.split('\n').filter((line) => line.includes('The watch expired')).length;
}

async function expectRecoveryFromKill(wave) {
  const leader = await replicas.leader();
  await Promise.all([fleet.untilBusyWith(wave).then(() => kill(leader, 'workflow-controller')), fleet.release(wave)]);
  await fleet.settle(wave);
  expect((await replicas.leader()).metadata.name).toBe(leader.metadata.name);
}

test('the leader is killed at work, and leads again when it has restarted', () => expectRecoveryFromKill('crash'));

test('the leader is lost, the server is killed, and the standby catches up when the lease runs out', async () => {
  await Promise.all([
    fleet.submit(sequence('deleted', [pod('work', 'never')])),
    fleet.submit(sequence('asked', [suspend('first'), suspend('second')])),
  ]);
  await Promise.all([ledger.waitForArrival('deleted.work'), sandbox.waitForNode('asked', 'first', 'Running')]);
  const api = installedApi.as(await sandbox.account('asker', [allow('get patch', 'argoproj.io', 'workflows')]));
  const resume = () => api.json(`PUT /api/v1/workflows/${namespace}/asked/resume`, {});
  const untilServed = () => eventually(() => api.json(`GET /api/v1/workflows/${namespace}/asked`));
  await untilServed();

  // After a second death the kubelet holds a container back, so this one is gone before it could run again.
  const lost = await replicas.leader();
  await sendKill(lost, 'workflow-controller');
  await client.delete(resources.pods, lost.metadata);
  const lease = await replicas.readLease();

  const cutOff = resume().catch((error) => error);
  await sandbox.waitFor('asked', (latest) => pendingRequests(latest).includes('resume'));
  const { items: servers } = await client.list(resources.pods, {
    namespace: systemNamespace,
    labelSelector: 'app=argo-server',
  });
  await Promise.all([
    ...servers.filter(({ metadata }) => !metadata.deletionTimestamp).map((server) => kill(server, 'argo-server')),
    fleet.release('vacancy'),
    client.delete(resources.workflows, { namespace, name: 'deleted' }),
    fleet.submit(sequence('latecomer', [pod('work')])),
  ]);
  expect(await cutOff).toMatchObject({ code: 'ECONNRESET' });
  await fleet.untilHeldPodsEnd('vacancy');
  expect((await sandbox.get('latecomer')).status?.phase).toBeUndefined();

  await replicas.letLeaseRunOut();
  const holders = await replicas.holdersSince(lease);
  expect(holders).toEqual([lost.metadata.name, (await replicas.leader()).metadata.name]);
  await fleet.settle('vacancy');
  await sandbox.waitForPods('deleted', (pods) => pods.length === 0);
  expect((await sandbox.completed('latecomer')).status.phase).toBe('Succeeded');
  expect(answerTo(await sandbox.waitForNode('asked', 'second', 'Running'), 'resume')).toMatchObject({ applied: true });
  await untilServed();
  await resume();
  expect((await sandbox.completed('asked')).status.phase).toBe('Succeeded');
});

test('the new leader is killed at work too', () => expectRecoveryFromKill('second-crash'));

test('a leader that is shut down at work releases the lease, and the standby takes it', async () => {
  const leader = await replicas.leader();
  const lease = await replicas.readLease();
  const shutDown = () => client.delete(resources.pods, leader.metadata);
  await Promise.all([fleet.untilBusyWith('shutdown').then(shutDown), fleet.release('shutdown')]);

  const holders = await replicas.holdersSince(lease);
  expect(holders).toEqual([leader.metadata.name, '', (await replicas.leader()).metadata.name]);
  await fleet.settle('shutdown');
});

test('every workflow of the fleet succeeds, and has run each step once', async () => {
  const done = await fleet.finish();
  expect(done).toHaveLength(50);
  const unsuccessful = done.flatMap(allNodes).filter(({ phase }) => phase !== 'Succeeded');
  expect(unsuccessful).toEqual([]);
  expect(done.filter(({ status }) => status.phase !== 'Succeeded')).toEqual([]);
  for (const wave of waves) expect(outputOf(await sandbox.get(`${wave}-0`), 'held', 'reply')).toBe(`${wave}-0.held`);

  // The fleet's agents were never killed, so even their calls were made once.
  const arrivals = await Promise.all([...fleet.names, 'deleted', 'latecomer'].map(arrivalsOf));
  const once = [...fleet.podSteps, ...fleet.httpSteps, 'deleted.work', 'latecomer.work'];
  expect(arrivals.flat().sort()).toEqual(once.sort());
  expect((await madeBy('caller')).sort()).toEqual(fleet.resourceSteps.toSorted());

  const underMutex = (await ledger.entries()).filter(({ step }) => step.startsWith('locker'));
  expect(underMutex.map(({ event }) => event)).toEqual(lockers.flatMap(() => ['arrived', 'passed']));
});

test('all are archived, and nothing is left of them once they are deleted', async () => {
  const { items } = await client.list(resources.workflows, { namespace });
  for (const workflow of items) {
    const { metadata } = await sandbox.archived(workflow);
    expect(metadata.labels[labels.archivingStatus]).toBe('Archived');
    await agentsGone(sandbox, workflow);
    if (workflow.spec.podGC) await sandbox.waitForPods(workflow, (pods) => pods.length === 0);
  }

  await client.deleteCollection(resources.workflows, { namespace });
  const kinds = ['pods', 'workflowTaskSets', 'workflowTaskResults', 'secrets'];
  const selection = { namespace, labelSelector: labels.workflow };
  await watchUntil(resources.workflows, { namespace }, (left) => left.length === 0);
  await Promise.all(kinds.map((kind) => watchUntil(resources[kind], selection, (left) => left.length === 0)));
});
