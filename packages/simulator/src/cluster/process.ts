import { DatabaseError, messageOf } from '@tiphys/core';
import { resources, type Clock, type KubeClient, type Logger, type ObjectRef } from '@tiphys/kube';
import { SimulatedClient, type Call, type Link } from '../api/client.ts';
import { expired, unreachable } from '../api/failures.ts';
import type { Write } from '../api/server.ts';
import type { Simulation } from '../simulation.ts';
import { longestFlightMs } from './leader-overlaps.ts';

/** One controller or agent process: the clock, client and logger that it is given, and the faults that reach it. */
export class Process implements Link {
  readonly name: string;
  readonly clock: Clock;
  readonly client: KubeClient;
  readonly logger: Logger;
  isAlive = true;
  readonly #simulation: Simulation;
  readonly #onCrash: () => void;
  /** Each stops one sleep from listening to its signal, which would keep the whole run in memory. */
  readonly #sleeps = new Set<() => void>();
  #frozenUntil = 0;

  constructor(simulation: Simulation, name: string, onCrash: () => void) {
    const { timeline, random, server, note } = simulation;
    const now = (): number => timeline.now;
    const log = (fields: Record<string, unknown>, message: string): void =>
      note?.(name, `${message} ${causeIn(fields)}`);
    const error = (fields: Record<string, unknown>, message: string): void =>
      simulation.violate(
        'no exception',
        `${name}: ${message}: ${fields.err instanceof Error ? fields.err.stack : causeIn(fields)}`,
      );
    this.name = name;
    this.#simulation = simulation;
    this.#onCrash = onCrash;
    this.clock = {
      now,
      monotonic: now,
      random: () => random.next(),
      after: (...timer) => this.#after(...timer),
      sleep: (...wait) => this.#sleep(...wait),
    };
    simulation.ended.addEventListener('abort', () => this.kill());
    this.client = new SimulatedClient(server, this);
    this.logger = { debug() {}, info: log, warn: log, error };
  }

  /** Nothing more happens in it. What it has sent may still arrive. */
  kill(): void {
    this.isAlive = false;
    for (const detach of this.#sleeps) detach();
  }

  crash(): void {
    if (!this.isAlive) return;
    this.#simulation.note?.(this.name, 'FAULT: crashes');
    this.kill();
    this.#onCrash();
  }

  /** Stands still, as in a long pause of its machine. Afterwards its timers and replies come in any order. */
  freeze(durationMs: number): void {
    this.#frozenUntil = this.#simulation.timeline.now + durationMs;
  }

  call<T>(call: Call, perform: () => T): Promise<T> {
    const { timeline, injector, note } = this.#simulation;
    const { verb, resource, ref, signal } = call;
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const isWrite = verb !== 'read' && resource !== resources.leases;
    const report = (fault: string): void =>
      note?.(this.name, `FAULT: ${fault} (${verb} ${resource.kind} ${ref?.name ?? ''})`);
    const reply = (settle: () => void): void =>
      void this.#after(this.#latencyMs(), () => (signal?.aborted ? reject(signal.reason) : settle()));
    const fail = (fault: string): void => {
      report(fault);
      reply(() => reject(unreachable()));
    };

    const sentAt = timeline.now;
    const carryOut = (hasTimedOut = false): T => {
      this.#simulation.call = { sentAt, isAbandoned: hasTimedOut || !this.isAlive || signal?.aborted === true };
      return perform();
    };

    const arrive = (): void => {
      if ((isWrite && injector.hasOutage(resource)) || injector.strikes('refusedCall')) return fail('the call is lost');
      if (isWrite && injector.strikes('lateWrite')) {
        timeline.after(this.#latencyMs() + longestFlightMs / 3, () => attempt(() => carryOut(true)));
        return fail('the call times out, and arrives later');
      }
      if (ref && isWrite && verb !== 'create' && resource === resources.workflows && injector.strikes('conflict'))
        this.#meddleWith(ref);
      const outcome = attempt(carryOut);
      if (isWrite && injector.strikes('crashAfterWrite')) return this.crash();
      if (injector.strikes('lostReply')) return fail('the reply is lost');
      if ('error' in outcome && isWrite)
        note?.(this.name, `cannot ${verb} ${resource.kind} ${ref?.name}: ${messageOf(outcome.error)}`);
      reply(() => ('error' in outcome ? reject(outcome.error) : resolve(outcome.value)));
    };

    if (signal?.aborted) reject(signal.reason);
    else if (this.isAlive) timeline.after(this.#latencyMs(), arrive);
    return promise;
  }

  /** A call to the database. */
  query<T>(perform: () => T): Promise<T> {
    const { timeline, injector, note } = this.#simulation;
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const fail = (fault: string): void => {
      note?.(this.name, `FAULT: ${fault} (database)`);
      this.#after(this.#latencyMs(), () => reject(new DatabaseError(`The database failed: ${fault}`)));
    };
    const arrive = (): void => {
      if (injector.strikes('refusedCall')) return fail('the call is lost');
      const value = perform();
      if (injector.strikes('crashAfterWrite')) return this.crash();
      if (injector.strikes('lostReply')) return fail('the reply is lost');
      this.#after(this.#latencyMs(), () => resolve(value));
    };
    if (this.isAlive) timeline.after(this.#latencyMs(), arrive);
    return promise;
  }

  carry({ at, resource }: Write): Promise<void> {
    const { timeline, random, injector, note } = this.#simulation;
    const failure = injector.strikes('expiredWatch')
      ? expired()
      : injector.strikes('brokenWatch')
        ? unreachable()
        : undefined;
    const isStale = (failure && random.chance(0.5)) || injector.strikes('staleWatch');
    const lagMs = isStale
      ? injector.disturbFor(random.pick([100, 700, 3000, 8000, 20_000]))
      : at + random.between(1, 6) - timeline.now;
    if (isStale || failure) {
      note?.(
        this.name,
        `FAULT: the ${resource.kind} watch stalls for ${Math.max(0, lagMs)} ms${failure ? `, then: ${failure.message}` : ''}`,
      );
    }
    return new Promise((resolve, reject) => this.#after(lagMs, () => (failure ? reject(failure) : resolve())));
  }

  #latencyMs(): number {
    const { random, injector } = this.#simulation;
    return random.between(1, injector.strikes('slowCall') ? longestFlightMs / 3 : 5);
  }

  /** Somebody else's write gets in first. */
  #meddleWith(workflow: ObjectRef): void {
    const { server } = this.#simulation;
    const body = { metadata: { annotations: { 'simulator/meddled': String(server.version) } } };
    attempt(() => server.patch('meddler', resources.workflows, workflow, { type: 'merge', body }));
  }

  #sleep(delayMs: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (!this.isAlive) return;
      const detach = (): void => {
        cancel();
        signal?.removeEventListener('abort', wake);
        this.#sleeps.delete(detach);
      };
      const wake = (): void => {
        detach();
        if (signal?.aborted) reject(signal.reason);
        else resolve();
      };
      const cancel = this.#after(delayMs, wake);
      signal?.addEventListener('abort', wake);
      this.#sleeps.add(detach);
    });
  }

  #after(delayMs: number, callback: () => void): () => void {
    const { timeline, random } = this.#simulation;
    const fire = (): void => {
      if (!this.isAlive) return;
      if (timeline.now < this.#frozenUntil)
        cancel = timeline.after(this.#frozenUntil - timeline.now + random.between(0, 20), fire);
      else callback();
    };
    let cancel = timeline.after(delayMs, fire);
    return () => cancel();
  }
}

function attempt<T>(perform: () => T): { value: T } | { error: unknown } {
  try {
    return { value: perform() };
  } catch (error) {
    return { error };
  }
}

function causeIn({ workflow, effect, err, cause }: Record<string, unknown>): string {
  return [workflow, effect, err && messageOf(err), cause].filter(Boolean).join(' ');
}
