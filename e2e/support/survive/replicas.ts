import type { Lease, Pod } from '@tiphys/core';
import { resources, rosterOf, withRoster } from '@tiphys/kube';
import { expect } from 'vitest';
import { client, systemNamespace } from '../cluster.ts';
import { controllerPods } from '../diagnostics.ts';
import { eventually } from '../eventually.ts';
import { kubectlIn } from '../programs.ts';
import { defaultTimeoutMs, watchUntil } from '../wait.ts';

const kubectl = kubectlIn(systemNamespace);
const deployment = 'deployment/workflow-controller';
const lease = { namespace: systemNamespace, name: 'workflow-controller' };
const leaseSelection = { namespace: lease.namespace, fieldSelector: `metadata.name=${lease.name}` };

/**
 * Longer than any wait of a test. So however slow the machine is, a replica is replaced only when it leaves or
 * the test lets its lease run out.
 */
const longLease = { LEADER_ELECTION_LEASE_DURATION: '10m', LEADER_ELECTION_RENEW_DEADLINE: '9m' };

/** Runs so many replicas of the installed controller. */
export async function startReplicas(count = 2): Promise<void> {
  await roll(
    Object.entries(longLease).map((variable) => variable.join('=')),
    count,
  );
}

export async function restoreController(): Promise<void> {
  await roll(
    Object.keys(longLease).map((name) => `${name}-`),
    1,
  );
}

async function roll(variables: string[], replicas: number): Promise<void> {
  await kubectl(['scale', deployment, '--replicas=0']);
  await watchUntil(
    resources.pods,
    { namespace: systemNamespace, labelSelector: 'app=workflow-controller' },
    ([pod]) => !pod,
  );
  // A test that failed may have left the long lease to a dead replica.
  await client.patch(resources.leases, lease, { type: 'merge', body: { spec: { holderIdentity: '' } } });
  await kubectl(['set', 'env', deployment, ...variables]);
  await kubectl(['scale', deployment, `--replicas=${replicas}`]);
  await kubectl(['rollout', 'status', deployment]);
  await untilShared(replicas);
}

/** Waits until so many pods, none of them on its way out, have divided the work. Gives them in the order of their shares. */
export function untilShared(count: number): Promise<Pod[]> {
  return eventually(async () => {
    const pods = (await controllerPods()).filter(({ metadata }) => !metadata.deletionTimestamp);
    const { members } = rosterOf(await readLease());
    const ready = members.flatMap(({ identity, isReady }) =>
      pods.filter(({ metadata }) => isReady && metadata.name === identity),
    );
    expect([members.length, ready.length]).toEqual([count, count]);
    return ready;
  });
}

/** The pod that holds the lease, once one does that is not on its way out. */
export async function leader(): Promise<Pod> {
  const pods = (await controllerPods()).filter(({ metadata }) => !metadata.deletionTimestamp);
  return watchUntil(resources.leases, leaseSelection, ([held]) =>
    pods.find(({ metadata }) => metadata.name === held?.spec?.holderIdentity),
  );
}

export function readLease(): Promise<Lease> {
  return client.get(resources.leases, lease);
}

/** Shortens one member's lease and leaves it in the roster, so that the others still have to see it expire. */
export async function letLeaseRunOut({ metadata: { name } }: Pod): Promise<void> {
  await eventually(async () => {
    const stored = await readLease();
    const roster = rosterOf(stored);
    const members = roster.members.map((each) =>
      each.identity === name ? { ...each, beat: 'last', seconds: 3, leadSeconds: 0 } : each,
    );
    await client.replace(resources.leases, withRoster(stored, { ...roster, members }, Date.now()));
  });
}

/** Who has held the lease since that version of it, up to the next leader. A released lease shows as ''. */
export async function holdersSince({ metadata: { resourceVersion }, spec }: Lease): Promise<string[]> {
  const holders = new Set([spec?.holderIdentity ?? '']);
  const options = { ...leaseSelection, resourceVersion, signal: AbortSignal.timeout(defaultTimeoutMs) };
  for await (const { object } of client.watch(resources.leases, options)) {
    const holder = object.spec?.holderIdentity ?? '';
    holders.add(holder);
    if (holder && holder !== spec?.holderIdentity) break;
  }
  return [...holders];
}
