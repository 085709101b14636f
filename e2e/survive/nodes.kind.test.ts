import { KindCluster } from '@tiphys/cluster';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { cluster, eventually, kubectlIn, nodeOf, phasesOf, systemNamespace, useSandbox } from '../support/index.ts';
import { Ledger } from '../support/survive/ledger.ts';
import { leader } from '../support/survive/replicas.ts';
import { madeBy, openResources, rights } from '../support/survive/resources.ts';
import { http, pod, resource, retriedPod, sequence, withOutput } from '../support/survive/workflows.ts';

const kubectl = kubectlIn(systemNamespace);
const workers = (
  await kubectl([
    'get',
    'nodes',
    '--selector=!node-role.kubernetes.io/control-plane',
    '--output=jsonpath={.items[*].metadata.name}',
  ])
).split(' ');
if (!(cluster instanceof KindCluster) || workers.length !== 2) {
  throw new Error(
    'This suite needs a kind cluster of three nodes. Remove this one with `tiphys down`, and run it again.',
  );
}
const sandbox = useSandbox('nodes', { rights });
const [victim, survivor] = workers;
let ledger;
beforeAll(async () => void (ledger = await Ledger.start(sandbox.name)));

/** Puts the controller, two steps and an agent on one worker. Returns what checks that the loss of it did no harm. */
async function workOnVictim(fault) {
  const [retried, once, agent] = ['retried', 'once', 'agent'].map((kind) => `${fault}-${kind}`);
  await kubectl(['cordon', survivor]);
  onTestFinished(() => kubectl(['uncordon', ...workers]));
  await kubectl(['delete', 'pod', '--selector=app=workflow-controller']);
  await kubectl(['rollout', 'status', 'deployment/workflow-controller']);
  const workflows = [
    sequence(retried, [pod('first'), withOutput(retriedPod('work')), pod('next')]),
    sequence(once, [pod('work', 'never'), pod('next')]),
    sequence(agent, [[http('call', fault), resource('make', fault)]]),
  ];
  for (const workflow of workflows) await sandbox.submit(ledger.witness(workflow));
  await ledger.waitForArrival(`${retried}.work0`, `${once}.work`, `${agent}.call`);
  await eventually(async () => expect(await madeBy(sandbox, agent)).toHaveLength(1));
  expect((await leader()).spec.nodeName).toBe(victim);
  await kubectl(['uncordon', survivor]);

  return async function expectNoHarm() {
    const done = await sandbox.completed(retried, { timeoutMs: 300_000 });
    expect(phasesOf(done)).toMatchObject({
      WF: 'Succeeded',
      'work(0)': 'Error',
      'work(1)': 'Succeeded',
      next: 'Succeeded',
    });
    expect(['work(0)', 'work(1)'].map((name) => nodeOf(done, name).hostNodeName)).toEqual([victim, survivor]);
    expect(await ledger.arrivalsOf(retried)).toEqual(
      ['first', 'next', 'work0', 'work1'].map((step) => `${retried}.${step}`),
    );

    expect(phasesOf(await sandbox.completed(once))).toEqual({ WF: 'Failed', work: 'Error' });
    expect(await ledger.arrivalsOf(once)).toEqual([`${once}.work`]);

    await eventually(async () => expect(await ledger.arrivalsOf(agent)).toHaveLength(2));
    await Promise.all([ledger.open(fault), openResources(sandbox, fault)]);
    expect(phasesOf(await sandbox.completed(agent))).toEqual({ WF: 'Succeeded', call: 'Succeeded', make: 'Succeeded' });
    expect(await madeBy(sandbox, agent)).toEqual([`${agent}.make`]);
    expect((await leader()).spec.nodeName).toBe(survivor);
  };
}

test('a node is drained of the controller, steps and an agent, and no finalizer holds the drain up', async () => {
  const expectNoHarm = await workOnVictim('drain');
  await kubectl(['drain', victim, '--ignore-daemonsets', '--delete-emptydir-data', '--force', '--timeout=200s']);
  await expectNoHarm();
});

test('a node is lost with the controller, steps and an agent on it', async () => {
  const expectNoHarm = await workOnVictim('loss');
  await cluster.killNode(victim);
  onTestFinished(async () => {
    await cluster.restartNode(victim);
    await eventually(() => kubectl(['wait', '--for=condition=Ready', `node/${victim}`]));
  });
  // As a cloud's controller does when the machine is gone. Kubernetes then gives up the node's pods.
  await kubectl(['delete', 'node', victim]);
  await expectNoHarm();
});
