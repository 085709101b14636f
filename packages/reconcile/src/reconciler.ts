import type { KeyObject } from 'node:crypto';
import {
  awaitsArchiving,
  cloneJson,
  DatabaseError,
  hasNotices,
  identityOf,
  isFinished,
  messageOf,
  owningWorkflow,
  pendingRequests,
  type Workflow,
  type WorkflowIdentity,
} from '@tiphys/core';
import {
  abandon,
  expiryOf,
  intervene,
  isSubmittedFromCron,
  needsAllSteps,
  withFieldsRestored,
  type Observation,
  type Review,
} from '@tiphys/engine';
import { isOlderVersion, keyOf, KubeError, refOf, resources, unlessNotFound, WorkQueue } from '@tiphys/kube';
import { ActiveWorkflow } from './active-workflow.ts';
import { cronKeyOf } from './caches.ts';
import { readChunkSummaries } from './database/chunks.ts';
import { sourcesFor } from './request-sources.ts';
import { reviewWorkflow } from './seals/review.ts';
import type { Services } from './services.ts';
import { deleteUnlessChanged } from './workflow-deletion.ts';
import { isUnstorable, readWorkflow, storeWorkflow } from './workflow-store.ts';

/** How long a finished workflow stays active for the caches to catch up with its writes, which spares reading it again. */
const lingerMs = 5000;

/** Brings each workflow that something has happened to one step further. */
export class Reconciler {
  readonly queue: WorkQueue;
  readonly #services: Services;
  readonly #activeWorkflows = new Map<string, ActiveWorkflow>();
  /** Completed workflows that something was seen for, and that may need cleaning up after. */
  readonly #untidy = new Set<string>();
  /** The key under which each active workflow was reviewed. */
  readonly #reviewedWith = new WeakMap<ActiveWorkflow, KeyObject | undefined>();
  readonly #finishedAt = new WeakMap<ActiveWorkflow, number>();

  constructor(services: Services) {
    const { clock, logger } = services;
    this.#services = services;
    this.queue = new WorkQueue({
      name: 'workflows',
      concurrency: 32,
      work: (key) => this.#reconcile(key),
      clock,
      logger,
    });
  }

  /** Passes on what a cache has seen. `isPresent` is false when the object has gone, which needs no clean-up. */
  observe(workflow: WorkflowIdentity, observation: Observation, isPresent: boolean): void {
    const key = keyOf(workflow);
    const active = this.#activeWorkflows.get(key);
    if (active?.identity.uid === workflow.uid) return active.observe(observation);
    if (!isPresent) return;
    this.#untidy.add(key);
    this.queue.add(key);
  }

  async #reconcile(key: string): Promise<void> {
    const cached = this.#services.caches.workflows.get(key);
    if (!cached || cached.metadata.deletionTimestamp) return this.#forget(key);

    const active = await this.#activate(key, cached);
    try {
      if (active?.fault) throw active.fault;
      if (active && active.advance() === 'finished') this.#retire(key, active, cached);
    } catch (error) {
      return this.#giveUp(key, error);
    }
    await this.#expire(key, cached);
  }

  /** The workflow in memory, which is rebuilt first if the workflow was changed from outside. */
  async #activate(key: string, cached: Workflow): Promise<ActiveWorkflow | undefined> {
    const active = this.#activeWorkflows.get(key);
    // The cache can show our own write before its reply has come.
    if (active?.isSaving) return active;
    if (active && !active.isOutdated && !isOlderVersion(active.resourceVersion, cached.metadata.resourceVersion))
      return active;
    // Its pods may have come into view before it did.
    const isUntidy = this.#untidy.has(key) || this.#hasEvidence(key, cached);
    const needsWork = !isFinished(cached.status?.phase) || pendingRequests(cached).length > 0 || isUntidy;
    if (!active && !needsWork) return undefined;

    const sealKey = await this.#services.seals.key();
    const read = this.#takeArrival(cached) ?? (await this.#read(key));
    const stored = read && isSubmittedFromCron(read) ? await this.#withFieldsOfCron(read) : read;
    const review = stored && (await reviewWorkflow(this.#services, stored, sealKey));
    const mayGoOn = active && review && !review.isChanged && this.#reviewedWith.get(active) === sealKey;
    if (mayGoOn && active.rebase({ ...stored, metadata: review.workflow.metadata })) return active;
    // Its clean-up may be unfinished, and opening it again may fail.
    if (active) this.#untidy.add(key);
    this.#close(key);
    const opened = review && (await this.#open(key, stored, review, active));
    if (opened) this.#reviewedWith.set(opened, sealKey);
    return opened;
  }

  async #open(
    key: string,
    given: Workflow,
    review: Review,
    previous?: ActiveWorkflow,
  ): Promise<ActiveWorkflow | undefined> {
    const { clock, events, sharing, logger } = this.#services;
    const read = review.workflow;
    let stored = read;
    try {
      if (read.status?.offloadNodeStatusVersion && !read.status.nodes && !isFinished(read.status.phase)) {
        throw new Error('its nodes were offloaded, and the database under `persistence` does not have them');
      }
      // A repair waits for an engine that stores every step that has begun.
      const mustWait = needsAllSteps(read) && !previous?.hasHandedOver(given);
      while (!mustWait) {
        const sources = await sourcesFor(this.#services, stored);
        const next = intervene(stored, clock.now(), sources);
        if (!next) break;
        // The archive's copy keeps its seal, by which a retry of it is checked.
        const ended = stored === read && !review.isChanged ? { ...stored, metadata: given.metadata } : stored;
        await this.#services.unsavedRuns.saveBeforeRetry(ended, next.workflow);
        ({ stored } = await storeWorkflow(this.#services, next.workflow));
        if (next.event) events.record(identityOf(stored), next.event);
        logger.info({ workflow: key }, next.event?.message ?? 'Took over a reset that a client made');
      }
      if (review.isChanged && stored === read) ({ stored } = await storeWorkflow(this.#services, read));
      if (review.event) {
        events.record(identityOf(stored), review.event);
        logger.warn({ workflow: key }, review.event.message);
      }
      // What was just written must reach the engine as a read would give it.
      if (stored !== read) stored = cloneJson(stored);
      const chunks = await readChunkSummaries(this.#services, stored);
      if (!this.#isCurrent(stored)) return undefined;
      sharing.adopt(stored);
      const active = new ActiveWorkflow(this.#services, { stored, chunks }, this.#waker(key), previous);
      this.#activeWorkflows.set(key, active);
      this.#untidy.delete(key);
      return active;
    } catch (error) {
      if (error instanceof DatabaseError || (error instanceof KubeError && !isUnstorable(error))) throw error;
      await this.#giveUp(key, error);
      return undefined;
    }
  }

  #hasEvidence(key: string, cached: Workflow): boolean {
    const { caches, agents, workers } = this.#services;
    const seen = [...caches.pods.byIndex('workflow', key), ...caches.taskResults.byIndex('workflow', key)];
    return (
      seen.some((object) => owningWorkflow(object)?.uid === cached.metadata.uid) ||
      agents.entries(identityOf(cached)).size > 0 ||
      workers.find(cached.metadata.uid) !== undefined
    );
  }

  /** Made apart from `#open`, whose variables it would otherwise keep alive. */
  #waker(key: string): (delayMs?: number) => void {
    return (delayMs = 0) => this.queue.addAfter(key, delayMs);
  }

  /** A workflow that cannot be run or stored ends in Error, and harms no other. */
  async #giveUp(key: string, error: unknown): Promise<void> {
    const { clock, logger, seals, sharing, events, signal } = this.#services;
    signal.throwIfAborted();
    const version = this.#activeWorkflows.get(key)?.resourceVersion;
    this.#close(key);
    logger.error({ workflow: key, err: error }, 'Cannot go on with the workflow');
    this.#services.telemetry?.gaveUp();
    const sealKey = await seals.key();
    const read = await this.#read(key);
    const stored = read && (await reviewWorkflow(this.#services, read, sealKey)).workflow;
    if (!stored || isFinished(stored.status?.phase)) return;
    // The change may have mended it.
    if (version !== undefined && version !== stored.metadata.resourceVersion) return this.queue.add(key);
    const { stored: ended } = await storeWorkflow(this.#services, abandon(stored, messageOf(error), clock.now()));
    sharing.adopt(ended);
    events.record(identityOf(ended), {
      type: 'Warning',
      reason: 'WorkflowFailed',
      message: ended.status?.message ?? '',
    });
    this.#untidy.add(key);
  }

  #retire(key: string, active: ActiveWorkflow, cached: Workflow): void {
    const { caches, clock } = this.#services;
    const since = this.#finishedAt.get(active) ?? clock.now();
    this.#finishedAt.set(active, since);
    const cachesLag =
      isOlderVersion(cached.metadata.resourceVersion, active.resourceVersion) ||
      caches.pods.byIndex('workflow', key).length > 0;
    if (cachesLag && clock.now() < since + lingerMs) this.queue.addAfter(key, since + lingerMs - clock.now());
    else this.#close(key);
  }

  async #expire(key: string, cached: Workflow): Promise<void> {
    const { clock } = this.#services;
    const expiry = expiryOf(cached);
    if (expiry === undefined || pendingRequests(cached).length > 0 || hasNotices(cached)) return;
    if (expiry > clock.now()) return this.queue.addAfter(key, expiry - clock.now());
    // Archiving wakes it, and so must an edit of the configuration that turns archiving off.
    if (awaitsArchiving(cached, this.#services.config())) return this.queue.addAfter(key, 60_000);
    await deleteUnlessChanged(this.#services, cached);
  }

  /** Spares a new workflow its first read. It serves once only, since after our first write it is out of date. */
  #takeArrival(cached: Workflow): Workflow | undefined {
    const { arrivals } = this.#services.caches;
    const whole = arrivals.get(cached);
    arrivals.delete(cached);
    return whole?.status?.offloadNodeStatusVersion ? undefined : whole && withFieldsRestored(whole);
  }

  async #withFieldsOfCron(workflow: Workflow): Promise<Workflow> {
    const { client, signal } = this.#services;
    const ref = refOf(cronKeyOf(workflow) ?? '');
    const cron = await unlessNotFound(client.get(resources.cronWorkflows, ref, { signal }));
    return cron ? withFieldsRestored(workflow, cron) : workflow;
  }

  async #read(key: string): Promise<Workflow | undefined> {
    const stored = await readWorkflow(this.#services, key);
    return stored && this.#isCurrent(stored) ? stored : undefined;
  }

  /** Whether the cache shows this very workflow. If it does not, its next event will say what has become of it. */
  #isCurrent({ metadata }: Workflow): boolean {
    const cached = this.#services.caches.workflows.get(metadata)?.metadata;
    return cached?.uid === metadata.uid && !cached?.deletionTimestamp && !metadata.deletionTimestamp;
  }

  #forget(key: string): void {
    this.#close(key);
    this.#untidy.delete(key);
    this.queue.forget(key);
  }

  /** Drops the workflow's engine and cancels its effects that have not been sent. */
  #close(key: string): void {
    this.#activeWorkflows.get(key)?.close();
    this.#activeWorkflows.delete(key);
  }

  /** The workflow is gone, or is being deleted: nothing more may be done in its name. */
  drop(workflow: WorkflowIdentity): void {
    const { sharing, agents, workers } = this.#services;
    if (this.#activeWorkflows.get(keyOf(workflow))?.identity.uid === workflow.uid) this.#close(keyOf(workflow));
    sharing.forget(workflow.uid);
    agents.dismiss(workflow);
    workers.find(workflow.uid)?.drop();
  }
}
