import { isFinished, labels, own, parseTime, type Workflow } from '@tiphys/core';
import {
  databaseKey,
  heldLocks,
  limitSource,
  LockTable,
  parseLimit,
  Throttle,
  type InputOf,
  type Rank,
} from '@tiphys/engine';
import { keyOf, metadataOf, pause, resources, unlessNotFound, WatchCache } from '@tiphys/kube';
import { DatabaseLocks } from './database/database-locks.ts';
import type { ControllerOptions } from './options.ts';

/** Limits live in ConfigMaps anywhere in the cluster, so those that somebody waits for are polled. */
const limitPollMs = 3000;

/** What workflows compete for: locks, and the controller's and namespaces' parallelism. */
export class Sharing {
  readonly databaseLocks: DatabaseLocks;
  readonly #options: ControllerOptions;
  readonly #locks = new LockTable();
  readonly #throttle: Throttle;
  #namespaceLimit: (namespace: string) => number | undefined = () => undefined;

  constructor(options: ControllerOptions) {
    this.#options = options;
    this.databaseLocks = new DatabaseLocks(options);
    this.#throttle = new Throttle({
      total: () => options.config().parallelism,
      ofNamespace: (namespace) => this.#namespaceLimit(namespace) ?? options.config().namespaceParallelism,
    });
  }

  async start(signal: AbortSignal): Promise<void> {
    void this.#followLimits(signal);
    if (this.#options.namespace === undefined) await this.#watchNamespaces(signal);
  }

  /** Takes what a workflow holds from its stored status, and drops its places in line. */
  adopt({ metadata: { uid = '', namespace = '' }, status }: Workflow): void {
    if (isFinished(status?.phase)) return this.forget(uid);
    const held = heldLocks(status?.synchronization);
    if (status?.phase === 'Running' || held.size > 0) this.#throttle.occupy(uid, namespace);
    else this.#throttle.release(uid);
    this.#locks.reset(uid, new Map(Array.from(held, ([holder, names]) => [holder, names.filter(isLocal)])));
    this.databaseLocks.reset(uid, held);
  }

  forget(uid: string): void {
    this.#locks.reset(uid, new Map());
    this.databaseLocks.reset(uid, new Map());
    this.#throttle.release(uid);
  }

  admit(workflow: Workflow, priority: number): Promise<void> {
    const { uid = '', namespace = '' } = workflow.metadata;
    return new Promise((onAdmit) =>
      this.#throttle.apply({ uid, namespace, rank: rankOf(workflow, priority), onAdmit }),
    );
  }

  /** Local locks come first and those in the database after them, so that claims on both cannot wait in a circle. */
  acquire(workflow: Workflow, { priority, ...wanted }: InputOf<'acquireLocks'>): Promise<void> {
    const owner = workflow.metadata.uid ?? '';
    const rank = rankOf(workflow, priority);
    const locks = wanted.locks.filter(({ name }) => isLocal(name));
    const shared = wanted.locks.map(({ name }) => name).filter((name) => !isLocal(name));
    if (shared.length > 0) this.databaseLocks.check(shared);
    return new Promise((resolve) => {
      const onGrant = (): void =>
        resolve(shared.length > 0 ? this.databaseLocks.acquire(owner, wanted.holder, shared, rank) : undefined);
      if (locks.length === 0) onGrant();
      else this.#locks.apply({ ...wanted, locks, owner, rank, onGrant });
    });
  }

  release({ metadata }: Workflow, holder: string): void {
    this.#locks.release(metadata.uid ?? '', holder);
    this.databaseLocks.release(metadata.uid ?? '', holder);
  }

  /** The right to read namespaces is optional: without it their labels do not count. */
  async #watchNamespaces(signal: AbortSignal): Promise<void> {
    const { client, clock, logger } = this.#options;
    const failed = Promise.withResolvers<void>();
    const selection = { resource: metadataOf(resources.namespaces), labelSelector: labels.parallelismLimit };
    const namespaces = new WatchCache({
      client,
      clock,
      logger,
      ...selection,
      optional: true,
      onError: () => failed.resolve(),
    });
    this.#namespaceLimit = (name) => parseLimit(namespaces.get(name)?.metadata.labels?.[labels.parallelismLimit]);
    namespaces.onChange(() => this.#throttle.admit());
    void namespaces.run(signal);
    await Promise.race([namespaces.synced, failed.promise]);
  }

  async #followLimits(signal: AbortSignal): Promise<void> {
    const { clock, logger } = this.#options;
    while (!signal.aborted) {
      await pause(clock, limitPollMs, signal);
      this.#throttle.admit();
      for (const lock of this.#locks.contended) {
        await this.#refreshLimit(lock, signal).catch((err) => logger.debug({ lock, err }, 'Could not read a limit'));
      }
    }
  }

  async #refreshLimit(lock: string, signal: AbortSignal): Promise<void> {
    const source = limitSource(lock);
    if (!source) return;
    const configMap = await unlessNotFound(this.#options.client.get(resources.configMaps, source, { signal }));
    const limit = parseLimit(own(configMap?.data, source.key));
    if (limit !== undefined) this.#locks.setLimit(lock, limit);
  }
}

function isLocal(lockName: string): boolean {
  return databaseKey(lockName) === undefined;
}

function rankOf({ metadata }: Workflow, priority: number): Rank {
  return { priority, createdAt: parseTime(metadata.creationTimestamp) ?? 0, key: keyOf(metadata) };
}
