import { resources, runAsReplica, type ObjectRef, type Work } from '@tiphys/kube';
import { runController } from '@tiphys/reconcile';
import { namespace } from '../scenario/plan.ts';
import type { Simulation } from '../simulation.ts';
import { SimulatedDatabase } from './database.ts';
import { longestFlightMs } from './leader-overlaps.ts';
import { Process } from './process.ts';
import { webhookOf } from './webhook.ts';

const runtime = { executorImage: 'executor', architecture: 'amd64', launchers: { amd64: 'eA==' } };
const timing = { lease: { namespace, name: 'workflow-controller' }, leaseDurationMs: 15_000, retryPeriodMs: 5000 };
/** Any two nodes that can share a chunk get one. */
const chunking = { from: 0, size: 1 };
const takeoverMs = timing.leaseDurationMs + 2 * timing.retryPeriodMs;

interface Replica {
  process: Process;
  stop: AbortController;
  /** The division of the work under which it acts now. */
  epoch?: string;
  /** How long it goes on once it must give its work up. */
  overstayMs: number;
  /** Its lease was taken from it, or it was paused for longer than that lasts. Others may then start before it has stopped. */
  isDeposed?: boolean;
  /** Another has begun since it did, so what it remembers is out of date even once that one has gone. */
  isOvertaken?: boolean;
}

/** The controller's processes. One that ends is started again, as a Deployment would. */
export class Controllers {
  readonly #simulation: Simulation;
  readonly #replicas = new Set<Replica>();
  #started = 0;

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    for (let left = simulation.scenario.replicas ?? 1; left > 0; left--) this.add();
  }

  add(): void {
    this.#start(`replica-${this.#started}`);
  }

  crash(): void {
    const { random } = this.#simulation;
    const victims = random.chance(0.3) ? [...this.#replicas] : [this.#pick() ?? []].flat();
    for (const { process } of victims) process.crash();
  }

  /** As in a roll-out. A lone replica that stops is to its successor like one that has crashed. */
  shutDown(): void {
    const replica = this.#replicas.size > 1 ? this.#pick() : undefined;
    if (replica) this.#simulation.note?.(replica.process.name, 'is told to stop');
    replica?.stop.abort();
  }

  /** Pauses a replica for so long that the others go on without it. */
  pause(): void {
    const { injector, note } = this.#simulation;
    const replica = this.#pick();
    if (!replica) return;
    note?.(replica.process.name, `FAULT: is paused for ${takeoverMs} ms`);
    replica.isDeposed = true;
    replica.process.freeze(injector.disturbFor(takeoverMs));
  }

  /** Has a new replica take the lease, while the others are at work and one of them is paused or slow to stop. */
  depose(): void {
    const { random, injector, server, note } = this.#simulation;
    const replica = this.#pick();
    if (!replica) return;
    const pauseMs = injector.disturbFor(random.pick([0, 0, 1500, 6000]));
    for (const each of this.#replicas) each.isDeposed = true;
    replica.overstayMs = random.pick([0, 2000]);
    replica.process.freeze(pauseMs);
    note?.(
      replica.process.name,
      `FAULT: loses the lease, is paused for ${pauseMs} ms and takes ${replica.overstayMs} ms to stop`,
    );
    // Waiting for the lease to run out would leave little work for the two to meet over.
    server.patch('meddler', resources.leases, timing.lease, { type: 'merge', body: { spec: { holderIdentity: '' } } });
    this.add();
  }

  #pick(): Replica | undefined {
    return this.#simulation.random.pick([...this.#replicas].filter(({ epoch }) => epoch !== undefined));
  }

  #setEpoch(replica: Replica, epoch: string | undefined): void {
    const { twoLeaders, timeline } = this.#simulation;
    Object.assign(replica, { epoch, isOvertaken: false });
    for (const other of epoch === undefined ? [] : this.#replicas) {
      if (other.epoch === undefined || other.epoch === epoch) continue;
      other.isOvertaken = true;
      if (!other.isDeposed && !replica.isDeposed)
        this.#simulation.violate(
          'replicas',
          `${replica.process.name} starts while ${other.process.name} has an earlier share`,
        );
    }
    twoLeaders.record(
      this.#replicas.values().some(({ isOvertaken }) => isOvertaken),
      timeline.now,
    );
  }

  #start(identity: string): void {
    const { timeline, random, injector, scenario, note, ended } = this.#simulation;
    const restart = (): void => {
      this.#replicas.delete(replica);
      this.#setEpoch(replica, undefined);
      const delayMs = random.between(longestFlightMs, 2500);
      // In another pod it has another identity, and the others must wait for the old one's lease to run out.
      const isSamePod = !replica.stop.signal.aborted && random.chance(0.85);
      injector.disturbFor(delayMs + (isSamePod ? 0 : takeoverMs));
      timeline.after(delayMs, () => (isSamePod ? this.#start(identity) : this.add()));
    };
    const process = new Process(this.#simulation, `controller-${++this.#started}`, restart);
    const replica: Replica = { process, stop: new AbortController(), overstayMs: 0 };
    this.#replicas.add(replica);
    const { client, clock, logger } = process;
    const options = {
      client,
      clock,
      logger,
      config: () => scenario.config,
      runtime: { ...runtime, secret: `secret-${this.#started}` },
      controllerNamespace: namespace,
      agentImage: 'agent',
      pluginsEnabled: true,
      ...(scenario.hasChunks && { chunking, databases: new SimulatedDatabase((work) => process.query(work)) }),
      sendHttp: webhookOf(this.#simulation, process),
      readLog: (pod: ObjectRef) => client.get(resources.pods, pod).then(() => 'a line'),
    };

    const work: Work = async (share, ending, holdsLease) => {
      const stop = new AbortController();
      const halt = (): void => {
        stop.abort();
        this.#simulation.server.wakeWatches();
      };
      // Node keeps a combined signal that has a listener until it aborts, and with it the whole run.
      ended.addEventListener('abort', () => stop.abort());
      injector.disturbFor(0);
      ending.addEventListener('abort', () => clock.after(injector.disturbFor(replica.overstayMs), halt), {
        once: true,
      });
      this.#setEpoch(replica, share?.epoch ?? process.name);
      await runController({ ...options, share, holdsLease }, stop.signal);
      this.#setEpoch(replica, undefined);
    };
    runAsReplica(
      { client, logger, clock, identity, ...timing },
      AbortSignal.any([ended, replica.stop.signal]),
      work,
    ).then(
      () => {
        note?.(process.name, 'exits');
        process.kill();
        restart();
      },
      (err: unknown) => logger.error({ err }, 'The controller cannot run'),
    );
  }
}
