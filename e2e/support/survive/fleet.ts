import { isFinished, labels, requestKeys, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { expect } from 'vitest';
import { agentsGone } from '../agent/fixtures.ts';
import { client } from '../cluster.ts';
import { eventually } from '../eventually.ts';
import { allNodes, outputOf } from '../nodes.ts';
import type { Sandbox } from '../sandbox.ts';
import { watchUntil } from '../wait.ts';
import { exhaustQuota, expectPending, overQuota, tenantsShare } from './admission.ts';
import { Ledger } from './ledger.ts';
import { madeBy, openResources } from './resources.ts';
import { http, pod, resource, sequence, suspend, withOutput } from './workflows.ts';

/** The gate that opens as the fault hits, so that there is work under way. */
export const fault = 'fault';

const numbered = (prefix: string, count: number): string[] => Array.from({ length: count }, (_, n) => `${prefix}-${n}`);

/** These hold a pod until the fault, and then run another. */
const runners = numbered('runner', 4);
/** These have an HTTP step and a resource step under way. */
const callers = numbered('caller', 2);
/** These are resumed once. A request that was applied twice would end one. */
const sleepers = numbered('sleeper', 22);
/** The first of each holds the mutex, or fills the quota, until the end. */
const lockers = numbered('locker', 3);
const tenants = numbered('tenant', 3);
const suspended = [...runners, ...callers, ...sleepers];
const names = [...suspended, ...lockers, ...tenants];

const mutex = { synchronization: { mutexes: [{ name: 'one-locker' }] } };
/** With its pod gone, only the stored status keeps a step from running again. */
const hastyPodGC = { podGC: { strategy: 'OnPodCompletion', deleteDelayDuration: '0s' } };

function runner(name: string, index: number) {
  const held = index === 0 ? withOutput(pod('held', fault)) : pod('held', fault);
  return sequence(name, [held, pod('next'), suspend('end')], index % 2 === 1 ? hastyPodGC : {});
}

const caller = (name: string) => sequence(name, [[http('call', fault), resource('make', fault)], suspend('end')]);
const locker = (name: string) => sequence(name, [pod('work', 'end')], mutex);
const tenant = (name: string) => sequence(name, [pod('work', 'end', tenantsShare)]);

/** Workflows of every kind that stay in flight through one fault of the control plane. */
export class Fleet {
  readonly sandbox: Sandbox;
  readonly ledger: Ledger;

  constructor(sandbox: Sandbox, ledger: Ledger) {
    this.sandbox = sandbox;
    this.ledger = ledger;
  }

  submit(workflow: { spec: object }): Promise<Workflow> {
    return this.sandbox.submit(this.ledger.witness(workflow));
  }

  /** Lets the held steps go on, and does not wait for them. */
  async release(): Promise<void> {
    await Promise.all([
      this.ledger.open(fault),
      openResources(this.sandbox, fault),
      ...sleepers.map((name) => this.resume(name)),
    ]);
  }

  /** Resolves as soon as the controller has made a pod in answer: it has work under way, and not all stored. */
  async untilBusy(): Promise<void> {
    await watchUntil(resources.pods, { namespace: this.sandbox.name }, (pods) =>
      pods.some(({ metadata }) => metadata.name?.includes('-next-')),
    );
  }

  async untilHeldPodsEnd(among: (name: string) => boolean): Promise<void> {
    const ended = (name: string) => this.sandbox.waitForPods(name, ([held]) => held?.status?.phase === 'Succeeded');
    await Promise.all(runners.filter(among).map(ended));
  }

  resume(name: string): Promise<Workflow> {
    const body = { metadata: { labels: { [requestKeys('resume').label]: 'true' } } };
    return client.patch(resources.workflows, { namespace: this.sandbox.name, name }, { type: 'merge', body });
  }
}

/** Resolves when each workflow is held. */
export async function launchFleet(sandbox: Sandbox): Promise<Fleet> {
  const ledger = await Ledger.start(sandbox.name);
  const fleet = new Fleet(sandbox, ledger);
  await Promise.all([locker('locker-0'), tenant('tenant-0')].map((workflow) => fleet.submit(workflow)));
  await ledger.waitForArrival('locker-0.work', 'tenant-0.work');
  await exhaustQuota(sandbox.name);

  const others = [
    ...runners.map(runner),
    ...callers.map(caller),
    ...sleepers.map((name) => sequence(name, [fault, 'end'].map(suspend))),
    ...lockers.slice(1).map(locker),
    ...tenants.slice(1).map(tenant),
  ];
  await Promise.all(others.map((workflow) => fleet.submit(workflow)));
  await Promise.all([
    ledger.waitForArrival(...runners.map((name) => `${name}.held`), ...callers.map((name) => `${name}.call`)),
    eventually(async () => expect(await madeBy(sandbox, 'caller')).toHaveLength(callers.length)),
    ...sleepers.map((name) => sandbox.waitForNode(name, fault, 'Running')),
    ...tenants.slice(1).map((name) => expectPending(sandbox, name, overQuota)),
  ]);
  return fleet;
}

/** After `release`: every workflow comes to its last gate, then succeeds with each step run once, and leaves nothing. */
export async function expectToSurvive(fleet: Fleet): Promise<void> {
  const { sandbox, ledger } = fleet;
  await Promise.all(suspended.map((name) => sandbox.waitForNode(name, 'end', 'Running')));
  const held = await Promise.all(names.map((name) => sandbox.get(name)));
  expect(held.filter(({ status }) => isFinished(status?.phase))).toEqual([]);

  await Promise.all([ledger.open('end'), ...suspended.map((name) => fleet.resume(name))]);
  const done = await Promise.all(names.map((name) => sandbox.completed(name)));
  expect(done.flatMap(allNodes).filter(({ phase }) => phase !== 'Succeeded')).toEqual([]);
  expect(done.filter(({ status }) => status?.phase !== 'Succeeded')).toEqual([]);
  expect(outputOf(await sandbox.get('runner-0'), 'held', 'reply')).toBe('runner-0.held');

  // No agent was killed, so even the calls were made once.
  const once = [
    ...runners.flatMap((name) => [`${name}.held`, `${name}.next`]),
    ...callers.map((name) => `${name}.call`),
    ...[...lockers, ...tenants].map((name) => `${name}.work`),
  ];
  const arrivals = await Promise.all(names.map((name) => ledger.arrivalsOf(name)));
  expect(arrivals.flat().sort()).toEqual(once.sort());
  expect(await madeBy(sandbox, 'caller')).toEqual(callers.map((name) => `${name}.make`));
  const underMutex = (await ledger.entries()).filter(({ step }) => step.startsWith('locker'));
  expect(underMutex.map(({ event }) => event)).toEqual(lockers.flatMap(() => ['arrived', 'passed']));
  await expectToLeaveNothing(sandbox);
}

async function expectToLeaveNothing(sandbox: Sandbox): Promise<void> {
  const namespace = sandbox.name;
  for (const workflow of (await client.list(resources.workflows, { namespace })).items) {
    const { metadata } = await sandbox.archived(workflow);
    expect(metadata.labels?.[labels.archivingStatus]).toBe('Archived');
    await agentsGone(sandbox, workflow);
    if (workflow.spec.podGC) await sandbox.waitForPods(workflow, (pods) => pods.length === 0);
  }

  await client.deleteCollection(resources.workflows, { namespace });
  const isEmpty = (left: unknown[]): boolean => left.length === 0;
  await watchUntil(resources.workflows, { namespace }, isEmpty);
  for (const resource of [
    resources.pods,
    resources.workflowTaskSets,
    resources.workflowTaskResults,
    resources.secrets,
  ]) {
    await watchUntil<{ metadata: object }, boolean>(resource, { namespace, labelSelector: labels.workflow }, isEmpty);
  }
}
