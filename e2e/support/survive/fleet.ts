import { isFinished, labels, requestKeys, type Workflow } from '@tiphys/core';
import { resources } from '@tiphys/kube';
import { client } from '../cluster.ts';
import type { Sandbox } from '../sandbox.ts';
import { watchUntil } from '../wait.ts';
import { exhaustQuota, tenantsShare } from './admission.ts';
import type { Ledger } from './ledger.ts';
import { http, pod, resource, sequence, suspend, withOutput } from './workflows.ts';

/** Each fault of the control plane has a wave: a gate that opens as the fault hits, so that there is work under way. */
export const waves = ['outage', 'crash', 'vacancy', 'second-crash', 'shutdown'] as const;
export type Wave = (typeof waves)[number];

const numbered = (prefix: string, count: number): string[] => Array.from({ length: count }, (_, n) => `${prefix}-${n}`);

/** These hold a pod until their wave, and then run another. */
const runnersOf = (wave: Wave): string[] => numbered(wave, 4);
/** These have an HTTP step and a resource step in every wave. */
const callers = numbered('caller', 2);
/** These are resumed once in every wave. A request that was applied twice would put one a step ahead. */
const sleepers = numbered('sleeper', 22);
/** The first of each holds the mutex, or fills the quota, until the end. */
export const lockers = numbered('locker', 3);
export const tenants = numbered('tenant', 3);

const mutex = { synchronization: { mutexes: [{ name: 'one-locker' }] } };
/** With its pod gone, only the stored status keeps a step from running again. */
const hastyPodGC = { podGC: { strategy: 'OnPodCompletion', deleteDelayDuration: '0s' } };

function runner(wave: Wave, name: string, index: number) {
  const held = index === 0 ? withOutput(pod('held', wave)) : pod('held', wave);
  return sequence(name, [held, pod('next'), suspend('end')], index % 2 === 1 ? hastyPodGC : {});
}

function caller(name: string) {
  const groups = waves.map((wave) => [http(`call-${wave}`, wave), resource(`make-${wave}`, wave)]);
  return sequence(name, [...groups, suspend('end')]);
}

/** Fifty workflows that stay in flight through every fault, until `finish`. */
export class Fleet {
  readonly names = [...waves.flatMap(runnersOf), ...callers, ...sleepers, ...lockers, ...tenants];
  readonly podSteps = [
    ...waves.flatMap(runnersOf).flatMap((name) => [`${name}.held`, `${name}.next`]),
    ...[...lockers, ...tenants].map((name) => `${name}.work`),
  ];
  readonly resourceSteps = callers.flatMap((name) => waves.map((wave) => `${name}.make-${wave}`));
  readonly httpSteps = callers.flatMap((name) => waves.map((wave) => `${name}.call-${wave}`));
  readonly #sandbox: Sandbox;
  readonly #ledger: Ledger;

  constructor(sandbox: Sandbox, ledger: Ledger) {
    this.#sandbox = sandbox;
    this.#ledger = ledger;
  }

  submit(workflow: { spec: object }): Promise<Workflow> {
    const parameters = [{ name: 'ledger', value: this.#ledger.url }];
    return this.#sandbox.submit({ ...workflow, spec: { ...workflow.spec, arguments: { parameters } } });
  }

  async launch(): Promise<void> {
    const locker = (name: string) => sequence(name, [pod('work', 'end')], mutex);
    const tenant = (name: string) => sequence(name, [pod('work', 'end', tenantsShare)]);
    const first = [locker('locker-0'), tenant('tenant-0')];
    await Promise.all(first.map((workflow) => this.submit(workflow)));
    await this.#ledger.waitForArrival('locker-0.work', 'tenant-0.work');
    await exhaustQuota(this.#sandbox.name);

    const others = [
      ...waves.flatMap((wave) => runnersOf(wave).map((name, index) => runner(wave, name, index))),
      ...callers.map(caller),
      ...sleepers.map((name) => sequence(name, [...waves, 'end'].map(suspend))),
      ...lockers.slice(1).map(locker),
      ...tenants.slice(1).map(tenant),
    ];
    await Promise.all(others.map((workflow) => this.submit(workflow)));
    await this.#ledger.waitForArrival(...waves.flatMap(runnersOf).map((name) => `${name}.held`));
    await this.#waitAt(waves[0], []);
  }

  /** Lets the wave's steps go on, and does not wait for them. */
  async release(wave: Wave): Promise<void> {
    await Promise.all([
      this.#ledger.open(wave),
      this.openResources(wave),
      ...sleepers.map((name) => this.#resume(name)),
    ]);
  }

  async openResources(gate: string): Promise<void> {
    const { items } = await client.list(resources.configMaps, {
      namespace: this.#sandbox.name,
      labelSelector: `gate=${gate}`,
    });
    const patch = { type: 'merge', body: { data: { open: 'yes' } } } as const;
    await Promise.all(items.map(({ metadata }) => client.patch(resources.configMaps, metadata, patch)));
  }

  /** Resolves as soon as the controller has made a pod in answer to the wave: it has work under way, and not all stored. */
  async untilBusyWith(wave: Wave): Promise<void> {
    const labelSelector = `${labels.workflow} in (${runnersOf(wave).join(',')})`;
    await watchUntil(resources.pods, { namespace: this.#sandbox.name, labelSelector }, (pods) =>
      pods.some(({ metadata }) => metadata.name?.includes('-next-')),
    );
  }

  async untilHeldPodsEnd(wave: Wave): Promise<void> {
    const ended = (name: string) => this.#sandbox.waitForPods(name, ([held]) => held?.status?.phase === 'Succeeded');
    await Promise.all(runnersOf(wave).map(ended));
  }

  /** Waits until the wave's work is done and stored, and every workflow is held again. */
  async settle(wave: Wave): Promise<void> {
    const position = waves.indexOf(wave) + 1;
    await this.#waitAt(waves[position] ?? 'end', waves.slice(0, position));
  }

  async finish(): Promise<Workflow[]> {
    const suspended = [...waves.flatMap(runnersOf), ...callers, ...sleepers];
    await Promise.all([this.#ledger.open('end'), ...suspended.map((name) => this.#resume(name))]);
    return Promise.all(this.names.map((name) => this.#sandbox.completed(name)));
  }

  async #waitAt(next: Wave | 'end', past: Wave[]): Promise<void> {
    const awaited = [
      ...past.flatMap(runnersOf).map((name) => ({ name, step: 'end' })),
      ...sleepers.map((name) => ({ name, step: next })),
      ...callers.map((name) => ({ name, step: next === 'end' ? next : `make-${next}` })),
    ];
    await Promise.all(awaited.map(({ name, step }) => this.#sandbox.waitForNode(name, step, 'Running')));
    if (next !== 'end') await this.#ledger.waitForArrival(...callers.map((name) => `${name}.call-${next}`));

    const { items } = await client.list(resources.workflows, { namespace: this.#sandbox.name });
    const inFlight = items.filter(({ status }) => !isFinished(status?.phase)).map(({ metadata }) => metadata.name);
    const ended = this.names.filter((name) => !inFlight.includes(name));
    if (ended.length > 0) throw new Error(`These are no longer in flight: ${ended.join(', ')}`);
  }

  #resume(name: string): Promise<Workflow> {
    const body = { metadata: { labels: { [requestKeys('resume').label]: 'true' } } };
    return client.patch(resources.workflows, { namespace: this.#sandbox.name, name }, { type: 'merge', body });
  }
}
