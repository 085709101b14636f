import { isFinished, own, type Synchronization, type SynchronizationStatus } from '@tiphys/core';
import type { Guard } from '../runtime/guard.ts';
import type { Order, Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';
import type { Trace } from '../telemetry/trace.ts';
import {
  databaseKey,
  heldLocks,
  holderName,
  parseLimit,
  shownName,
  synchronizationStatus,
  type Lock,
} from './locks.ts';

type Traced = RunView & { readonly trace: Trace | undefined };

export interface LockRequest {
  holder: string;
  synchronization: Synchronization;
  order: Order;
  guard: Guard;
  onWait: (lockName: string, message: string) => void;
}

/** The locks that one workflow holds or waits for. Grants and releases count only once they are stored. */
export class WorkflowLocks {
  readonly #run: Traced;
  readonly #held: Map<string, string[]>;
  readonly #awaited = new Map<string, string[]>();

  constructor(run: Traced) {
    this.#run = run;
    this.#held = heldLocks(run.status.synchronization);
  }

  get holdsAny(): boolean {
    return this.#held.size > 0;
  }

  get status(): SynchronizationStatus | undefined {
    return synchronizationStatus(this.#held, new Set([...this.#awaited.values()].flat()));
  }

  *acquire({ holder, synchronization, order, guard, onWait }: LockRequest): Process {
    if (this.#held.has(holder)) return;
    const { outbox, journal, spec } = this.#run;
    const locks = yield* this.#resolve(synchronization, guard);
    const [first] = locks;
    if (!first) return;
    guard.check();

    const names = locks.map(({ name }) => name);
    this.#awaited.set(holder, names);
    const room = databaseKey(first.name) ? '' : ` Lock status: 0/${first.limit}`;
    onWait(shownName(first.name), `Waiting for ${names.map(shownName).join(', ')} lock.${room}`);
    const askedAt = this.#run.now;
    yield* outbox.ask('acquireLocks', { holder, locks, order, priority: spec.priority ?? 0 }, { guard });
    this.#awaited.delete(holder);
    this.#held.set(holder, names);
    journal.decided('lockGranted');
    const attributes = { lock_name: names.map(shownName).join(), acquired: true };
    this.#run.trace?.record('try_acquire_lock', askedAt, holder.split('/')[2], attributes);
  }

  release(holder: string): void {
    if (!this.#held.delete(holder) && !this.#awaited.delete(holder)) return;
    this.#run.journal.changed();
    this.#run.journal.hurry();
    this.#run.outbox.tell('releaseLocks', { holder });
  }

  /** Releases the locks of nodes that were ended or removed from outside, and all locks of a completed workflow. */
  releaseAbandoned(): void {
    const { identity, nodes, isCompleted } = this.#run;
    for (const holder of [...this.#held.keys(), ...this.#awaited.keys()]) {
      const node = nodes.byId.get(holder.split('/')[2] ?? '');
      const isLive = holder === holderName(identity) || (node !== undefined && !isFinished(node.phase));
      if (isCompleted || !isLive) this.release(holder);
    }
  }

  *#resolve({ mutexes = [], semaphores = [] }: Synchronization, guard: Guard): Process<Lock[]> {
    const home = this.#run.identity.namespace;
    const limits = new Map(
      mutexes.map(({ namespace, name, database }) => [
        `${namespace || home}/${database ? 'DatabaseMutex' : 'Mutex'}/${name}`,
        1,
      ]),
    );
    for (const semaphore of semaphores) {
      const namespace = semaphore.namespace || home;
      if (semaphore.database) {
        // The database applies the limit when it grants the lock.
        limits.set(`${namespace}/Database/${semaphore.database.key}`, 0);
        continue;
      }
      const { name = '', key = '' } = semaphore.configMapKeyRef ?? {};
      const configMap = yield* this.#run.outbox.ask(
        'getConfigMap',
        { namespace, name, needs: { key, as: 'limit' } },
        { guard },
      );
      const limit = parseLimit(own(configMap?.data, key));
      if (limit === undefined) {
        const fault = configMap ? `has no whole number under the key "${key}"` : 'does not exist';
        throw new StepError(`the semaphore has no limit: ConfigMap ${namespace}/${name} ${fault}`);
      }
      limits.set(`${namespace}/ConfigMap/${name}/${key}`, limit);
    }
    return Array.from(limits, ([name, limit]) => ({ name, limit }));
  }
}
