import { answerTo, pendingRequests } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { owns } from '@tiphys/reconcile';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { allow, client, cluster, eventually, installedApi, logOf, Sandbox, systemNamespace } from '../support/index.ts';
import { kill, sendKill } from '../support/survive/faults.ts';
import { expectToSurvive, fault, launchFleet } from '../support/survive/fleet.ts';
import * as replicas from '../support/survive/replicas.ts';
import { rights } from '../support/survive/resources.ts';
import { pod, sequence, suspend } from '../support/survive/workflows.ts';

/** Each test has new replicas, and a fleet of its own. */
async function newFleet(count = 2) {
  const [sandbox] = await Promise.all([new Sandbox('survive', { rights }).create(), replicas.startReplicas(count)]);
  onTestFinished(() => sandbox.delete());
  return launchFleet(sandbox);
}

/** After a second death the kubelet holds a container back, so this one is gone before it could run again. */
async function lose(replica) {
  await kill(replica, 'workflow-controller');
  await sendKill(replica, 'workflow-controller');
  await client.delete(resources.pods, replica.metadata);
}

afterAll(replicas.restoreController);

test('etcd is compacted, and steps end while the API server restarts', async () => {
  const fleet = await newFleet();
  const { sandbox, ledger } = fleet;
  const leader = await replicas.leader();
  const { resourceVersion } = (await replicas.readLease()).metadata;
  await ledger.openWhenApiIsDown(fault);
  // This write leaves the version above behind.
  await sandbox.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'history' } });
  const expiredBefore = await expiredWatchesOf(leader);

  await cluster.compactEtcd();
  await cluster.restartApiServer();

  expect(await ledger.entries()).toContainEqual({ step: 'runner-0.held', event: 'passed' });
  const readingHistory = client.list(resources.leases, { resourceVersion, resourceVersionMatch: 'Exact' });
  await expect(readingHistory).rejects.toMatchObject({ code: 410 });
  await fleet.release();
  await expectToSurvive(fleet);
  await eventually(async () => expect(await expiredWatchesOf(leader)).toBeGreaterThan(expiredBefore));
});

/** How many of its watches have been answered with 410. */
async function expiredWatchesOf(controller) {
  const log = await logOf(controller, {});
  return log.split('\n').filter((line) => line.includes('The watch expired')).length;
}

test('the leader is killed at work, and leads again when it has restarted', async () => {
  const fleet = await newFleet();
  const leader = await replicas.leader();
  await Promise.all([fleet.untilBusy().then(() => kill(leader, 'workflow-controller')), fleet.release()]);
  await expectToSurvive(fleet);
  expect((await replicas.leader()).metadata.name).toBe(leader.metadata.name);
});

test('the leader is lost, the server is killed, and the others catch up when the lease runs out', async () => {
  const fleet = await newFleet();
  const { sandbox, ledger } = fleet;
  const namespace = sandbox.name;
  const isLeaders = (name) => owns({ index: 0, count: 2 }, `${namespace}/${name}`);
  const [deleted, asked, latecomer] = ['deleted', 'asked', 'latecomer'].map((prefix) =>
    Array.from({ length: 100 }, (_, n) => `${prefix}${n}`).find(isLeaders),
  );
  await Promise.all([
    fleet.submit(sequence(deleted, [pod('work', 'never')])),
    fleet.submit(sequence(asked, [suspend('first'), suspend('second')])),
  ]);
  await Promise.all([ledger.waitForArrival(`${deleted}.work`), sandbox.waitForNode(asked, 'first', 'Running')]);
  const api = installedApi.as(await sandbox.account('asker', [allow('get patch', 'argoproj.io', 'workflows')]));
  const resume = () => api.json(`PUT /api/v1/workflows/${namespace}/${asked}/resume`, {});
  const untilServed = () => eventually(() => api.json(`GET /api/v1/workflows/${namespace}/${asked}`));
  await untilServed();

  const lost = await replicas.leader();
  await lose(lost);
  const lease = await replicas.readLease();

  const cutOff = resume().catch((error) => error);
  await sandbox.waitFor(asked, (latest) => pendingRequests(latest).includes('resume'));
  const { items: servers } = await client.list(resources.pods, {
    namespace: systemNamespace,
    labelSelector: 'app=argo-server',
  });
  await Promise.all([
    ...servers.filter(({ metadata }) => !metadata.deletionTimestamp).map((server) => kill(server, 'argo-server')),
    fleet.release(),
    client.delete(resources.workflows, { namespace, name: deleted }),
    fleet.submit(sequence(latecomer, [pod('work')])),
  ]);
  expect(await cutOff).toMatchObject({ code: 'ECONNRESET' });
  await fleet.untilHeldPodsEnd(isLeaders);
  expect((await sandbox.get(latecomer)).status?.phase).toBeUndefined();

  await replicas.letLeaseRunOut(lost);
  const holders = await replicas.holdersSince(lease);
  expect(holders).toEqual([lost.metadata.name, (await replicas.leader()).metadata.name]);
  await sandbox.waitForPods(deleted, (pods) => pods.length === 0);
  expect((await sandbox.completed(latecomer)).status.phase).toBe('Succeeded');
  expect(answerTo(await sandbox.waitForNode(asked, 'second', 'Running'), 'resume')).toMatchObject({ applied: true });
  await untilServed();
  await resume();
  expect((await sandbox.completed(asked)).status.phase).toBe('Succeeded');
  for (const name of [deleted, latecomer]) expect(await ledger.arrivalsOf(name)).toEqual([`${name}.work`]);
  await expectToSurvive(fleet);
});

test('a leader that is shut down at work hands the lease to the next replica', async () => {
  const fleet = await newFleet();
  const leader = await replicas.leader();
  const lease = await replicas.readLease();
  const shutDown = () => client.delete(resources.pods, leader.metadata);
  await Promise.all([fleet.untilBusy().then(shutDown), fleet.release()]);

  const holders = await replicas.holdersSince(lease);
  expect(holders).toEqual([leader.metadata.name, (await replicas.leader()).metadata.name]);
  await expectToSurvive(fleet);
});

test('three replicas are lost in turn while they work', async () => {
  const fleet = await newFleet(3);
  const first = await replicas.untilShared(3);
  const loseInTurn = async () => {
    for (const replica of first) {
      await lose(replica);
      await replicas.letLeaseRunOut(replica);
      await replicas.untilShared(3);
    }
  };
  await Promise.all([fleet.untilBusy().then(loseInTurn), fleet.release()]);
  await expectToSurvive(fleet);
});
