import { resources, runAsLeader, type ObjectRef } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { namespace } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { longestFlightMs } from './leader-overlaps.ts';
import { Process } from './process.ts';
import { webhookOf } from './webhook.ts';

const runtime = { executorImage: 'executor', architecture: 'amd64', launchers: { amd64: 'eA==' } };
const election = { lease: { namespace, name: 'workflow-controller' }, leaseDurationMs: 15_000, retryPeriodMs: 5000 };
const takeoverMs = election.leaseDurationMs + 2 * election.retryPeriodMs;

interface Leader {
  process: Process;
  /** How long it goes on once it has lost the lease. */
  overstayMs: number;
  /** Another has led since it began, so what it remembers is out of date even once that one has gone. */
  isOvertaken?: boolean;
}

/** The controller's processes. One that ends is started again, as a Deployment would. */
export class Controllers {
  readonly #simulation: Simulation;
  readonly #leaders = new Set<Leader>();
  #started = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#start('first');
  }

  crash(): void {
    for (const { process } of this.#leaders) process.crash();
  }

  /** Has a second replica take the lease, while the leader is paused or while it is at work and slow to notice. */
  depose(): void {
    const { random, injector, server, note } = this.#simulation;
    const [leader] = this.#leaders;
    if (!leader) return;
    const pauseMs = injector.disturbFor(random.pick([0, 0, 1500, 6000]));
    leader.overstayMs = random.pick([0, 2000]);
    leader.process.freeze(pauseMs);
    note?.(
      leader.process.name,
      `FAULT: loses the lease, is paused for ${pauseMs} ms and takes ${leader.overstayMs} ms to stop`,
    );
    // Waiting for the lease to run out would leave little work for the two to meet over.
    server.patch('meddler', resources.leases, election.lease, {
      type: 'merge',
      body: { spec: { holderIdentity: '' } },
    });
    this.#start(`replica-${this.#started}`);
  }

  #recordOverlap(): void {
    const { twoLeaders, timeline } = this.#simulation;
    twoLeaders.record(
      this.#leaders.values().some(({ isOvertaken }) => isOvertaken),
      timeline.now,
    );
  }

  #start(identity: string): void {
    const { timeline, random, injector, scenario, note } = this.#simulation;
    const restart = (): void => {
      this.#leaders.delete(leader);
      this.#recordOverlap();
      const delayMs = random.between(longestFlightMs, 2500);
      // In another pod it has another identity, and must wait for the lease to run out.
      const isSamePod = random.chance(0.85);
      injector.disturbFor(delayMs + (isSamePod ? 0 : takeoverMs));
      timeline.after(delayMs, () => this.#start(isSamePod ? identity : `replica-${this.#started}`));
    };
    const process = new Process(this.#simulation, `controller-${++this.#started}`, restart);
    const leader: Leader = { process, overstayMs: 0 };
    const { client, clock, logger } = process;
    const options = {
      client,
      clock,
      logger,
      runtime: { ...runtime, secret: `secret-${this.#started}` },
      controllerNamespace: namespace,
      agentImage: 'agent',
      pluginsEnabled: true,
      sendHttp: webhookOf(this.#simulation, process),
    };

    const lead = (leading: AbortSignal, holdsLease: () => boolean): Promise<void> => {
      const stop = new AbortController();
      const halt = (): void => {
        stop.abort();
        this.#simulation.server.wakeWatches();
      };
      // Node keeps a combined signal that has a listener until it aborts, and with it the whole run.
      this.#simulation.ended.addEventListener('abort', () => stop.abort());
      injector.disturbFor(0);
      leading.addEventListener('abort', () => clock.after(injector.disturbFor(leader.overstayMs), halt), {
        once: true,
      });
      for (const earlier of this.#leaders) earlier.isOvertaken = true;
      this.#leaders.add(leader);
      this.#recordOverlap();
      const readLog = (pod: ObjectRef): Promise<string> => client.get(resources.pods, pod).then(() => 'a line');
      return runController({ ...options, holdsLease, readLog, config: () => scenario.config }, stop.signal);
    };
    runAsLeader({ client, logger, clock, identity, ...election }, this.#simulation.ended, lead).then(
      () => {
        note?.(process.name, 'exits');
        process.kill();
        restart();
      },
      (err: unknown) => logger.error({ err }, 'The controller cannot run'),
    );
  }
}
