import { isFinished, labels, own, owningWorkflow, parseTime, type Pod, type Workflow } from '@tiphys/core';
import {
  databaseKey,
  heldLocks,
  killedBy,
  limitSource,
  LockTable,
  mayStillRun,
  parseLimit,
  Throttle,
  type InputOf,
  type Rank,
} from '@tiphys/engine';
import { keyOf, metadataOf, pause, resources, unlessNotFound, WatchCache } from '@tiphys/kube';
import { workflowKeyOf } from './caches.ts';
import { DatabaseLocks } from './database/database-locks.ts';
import type { ControllerOptions } from './options.ts';
import { OutlivingPods, type Holding } from './outliving-pods.ts';
import { SharedGrants } from './replicas/shared-grants.ts';
import type { StepPods } from './step-pods.ts';

/** Limits live in ConfigMaps anywhere in the cluster, so those that somebody waits for are polled. */
const limitPollMs = 3000;

/** What workflows compete for: locks, and the controller's and namespaces' parallelism. */
export class Sharing {
  readonly #databaseLocks: DatabaseLocks;
  readonly #options: ControllerOptions;
  readonly #grants: SharedGrants | undefined;
  readonly #locks: LockTable;
  readonly #throttle: Throttle;
  /** The keys of the workflows whose status says what they hold, by UID. */
  readonly #adopted = new Map<string | undefined, string>();
  readonly #outliving = new OutlivingPods({
    take: (holding) => this.#take(holding),
    giveBack: (owner) => this.#clear(owner),
  });
  #followed: { pods: StepPods; onEnded(key: string): void } | undefined;
  #namespaceLimit: (namespace: string) => number | undefined = () => undefined;

  constructor(options: ControllerOptions) {
    this.#options = options;
    this.#databaseLocks = new DatabaseLocks(options);
    const { share, config } = options;
    const grants = share && new SharedGrants(options, share, () => ({ locks: this.#locks, places: this.#throttle }));
    const onChange = grants && ((): void => grants.changed());
    this.#grants = grants;
    this.#locks = new LockTable(onChange);
    this.#throttle = new Throttle(
      { total: () => config().parallelism, ofNamespace: (namespace) => this.#limitOf(namespace) },
      onChange,
    );
  }

  async start(signal: AbortSignal): Promise<void> {
    void this.#followLimits(signal);
    if (this.#options.namespace === undefined) await this.#watchNamespaces(signal);
  }

  /** Call it once every workflow is adopted and the pods are followed. */
  async run(signal: AbortSignal): Promise<void> {
    await Promise.all([this.#grants?.run(signal), this.#options.databases && this.#databaseLocks.run(signal)]);
  }

  /** Takes what a workflow holds from its stored status, and drops its places in line. */
  adopt({ metadata, status }: Workflow): void {
    const { uid = '', namespace = '' } = metadata;
    if (isFinished(status?.phase)) return this.forget(uid);
    const held = heldLocks(status?.synchronization);
    if (status?.phase === 'Running' || held.size > 0) this.#throttle.occupy(uid, namespace);
    else this.#throttle.release(uid);
    this.#hold(uid, held);
    this.#adopted.set(uid, keyOf(metadata));
    this.#reviewPodsOf(keyOf(metadata));
  }

  /** Frees all that the workflow holds, but for what its pods still run under. */
  forget(uid: string): void {
    const key = this.#adopted.get(uid);
    this.#adopted.delete(uid);
    if (key !== undefined) this.#reviewPodsOf(key);
    this.#clear(uid);
  }

  /** Call it once every workflow is adopted. `onEnded` gets the workflow's key when a pod no longer holds anything. */
  followPods(pods: StepPods, onEnded: (key: string) => void): void {
    this.#followed = { pods, onEnded };
    for (const pod of pods.list()) this.#review(pod);
    pods.onChange(({ type, object }) => this.#review(object, type === 'deleted'));
  }

  /** Whether the pod keeps a lock or a place that its workflow has given up. */
  isHeldBy(pod: Pod): boolean {
    return this.#outliving.has(pod);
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
    if (shared.length > 0) this.#databaseLocks.check(shared);
    return new Promise((resolve) => {
      const onGrant = (): void =>
        resolve(shared.length > 0 ? this.#databaseLocks.acquire(owner, wanted.holder, shared, rank) : undefined);
      if (locks.length === 0) onGrant();
      else this.#locks.apply({ ...wanted, locks, owner, rank, onGrant });
    });
  }

  release({ metadata }: Workflow, holder: string): void {
    this.#locks.release(metadata.uid ?? '', holder);
    this.#databaseLocks.release(metadata.uid ?? '', holder);
  }

  #hold(owner: string, held: ReadonlyMap<string, readonly string[]>): void {
    this.#locks.reset(owner, new Map(Array.from(held, ([holder, names]) => [holder, names.filter(isLocal)])));
    this.#databaseLocks.reset(owner, held);
  }

  #take(holding: Holding): void {
    if ('locks' in holding) this.#hold(holding.owner, new Map([[holding.holder, holding.locks]]));
    else this.#throttle.occupy(holding.owner, holding.namespace);
  }

  #clear(owner: string): void {
    this.#hold(owner, new Map());
    this.#throttle.release(owner);
  }

  #reviewPodsOf(key: string): void {
    for (const pod of this.#followed?.pods.of(key) ?? []) this.#review(pod);
  }

  #review(pod: Pod, isGone = false): void {
    const { clock, config } = this.#options;
    const isOnItsOwn = !isGone && !this.#adopted.has(owningWorkflow(pod)?.uid);
    if (isOnItsOwn && mayStillRun(pod) && clock.now() < (killedBy(pod) ?? Infinity)) {
      const limits = [config().parallelism, this.#limitOf(pod.metadata.namespace ?? '')];
      this.#outliving.keep(pod, limits.some(Boolean));
    } else if (this.#outliving.drop(pod)) {
      this.#followed?.onEnded(workflowKeyOf(pod));
    }
  }

  #limitOf(namespace: string): number | undefined {
    return this.#namespaceLimit(namespace) ?? this.#options.config().namespaceParallelism;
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
      for (const pod of this.#outliving.list()) this.#review(pod);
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
