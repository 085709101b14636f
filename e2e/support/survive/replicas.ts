import type { Lease, Pod } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client, systemNamespace } from '../cluster.ts';
import { controllerPods } from '../diagnostics.ts';
import { kubectlIn } from '../programs.ts';
import { defaultTimeoutMs, watchUntil } from '../wait.ts';

const kubectl = kubectlIn(systemNamespace);
const deployment = 'deployment/workflow-controller';
const lease = { namespace: systemNamespace, name: 'workflow-controller' };
const leaseSelection = { namespace: lease.namespace, fieldSelector: `metadata.name=${lease.name}` };

/**
 * Longer than any wait of a test. So however slow the machine is, the leader changes only when the lease is released or
 * the test lets it run out.
 */
const longLease = { LEADER_ELECTION_LEASE_DURATION: '10m', LEADER_ELECTION_RENEW_DEADLINE: '9m' };

/** Runs the installed controller as a leader and a standby. */
export async function startReplicas(): Promise<void> {
  await roll(
    Object.entries(longLease).map((variable) => variable.join('=')),
    2,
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
  // A test that failed may have left the long lease to a dead leader.
  await letLeaseRunOut();
  await kubectl(['set', 'env', deployment, ...variables]);
  await kubectl(['scale', deployment, `--replicas=${replicas}`]);
  await kubectl(['rollout', 'status', deployment]);
  await leader();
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

/** Shortens the lease and leaves its holder, so that a standby still has to see it expire. A living leader undoes this. */
export async function letLeaseRunOut(): Promise<void> {
  await client.patch(resources.leases, lease, { type: 'merge', body: { spec: { leaseDurationSeconds: 3 } } });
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
