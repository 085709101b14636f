import { isDeepStrictEqual } from 'node:util';
import {
  cloneJson,
  instanceSelector,
  labels,
  messageOf,
  requestPatch,
  type CronWorkflow,
  type Workflow,
} from '@tiphys/core';
import { decideCron, withCronCondition, withScheduled, type CronDecision, type CronStatus } from '@tiphys/engine';
import {
  isAlreadyExists,
  isTransient,
  keyOf,
  resources,
  unlessNotFound,
  WatchCache,
  withoutManagedFields,
  WorkQueue,
} from '@tiphys/kube';
import { cronKeyOf } from '../caches.ts';
import { unlessGone } from '../pod-writes.ts';
import type { Services } from '../services.ts';

/** A slot that fell between two leaders is not missed. This is how long a lease lasts. */
const handOverMs = 15_000;

/** Starts the workflows of CronWorkflows when they are due. */
export class CronWorkflows {
  readonly #services: Services;
  readonly #cache: WatchCache<CronWorkflow>;
  readonly #queue: WorkQueue;
  readonly #seenUntil = new Map<string, number>();

  constructor(services: Services) {
    const { client, clock, logger, namespace, config } = services;
    const selection = {
      resource: resources.cronWorkflows,
      namespace,
      labelSelector: instanceSelector(config().instanceID),
    };
    this.#services = services;
    this.#cache = new WatchCache({ client, clock, logger, ...selection, transform: withoutManagedFields });
    this.#queue = new WorkQueue({ name: 'cron', concurrency: 8, work: (key) => this.#reconcile(key), clock, logger });
  }

  /** Works until the controller stops. The cache of workflows must have synced. */
  async run(): Promise<void> {
    const { caches, clock, signal } = this.#services;
    this.#cache.onChange(({ object, old }) => {
      const key = keyOf(object.metadata);
      // A new schedule, or a resumed one, starts from now.
      if (old && !isDeepStrictEqual(timingOf(old), timingOf(object))) this.#seenUntil.set(key, clock.now());
      this.#queue.add(key);
    });
    caches.workflows.onChange(({ type, object, old }) => {
      const key = cronKeyOf(object);
      const isNews =
        type !== 'modified' ||
        old.status?.phase !== object.status?.phase ||
        !isDeepStrictEqual(old.metadata.labels, object.metadata.labels);
      if (key && isNews) this.#queue.add(key);
    });
    await Promise.all([this.#cache.run(signal), this.#queue.run(signal)]);
  }

  async #reconcile(key: string): Promise<void> {
    const { client, clock, signal, telemetry } = this.#services;
    const stored = this.#cache.get(key);
    if (!stored || stored.metadata.deletionTimestamp) {
      this.#seenUntil.delete(key);
      return this.#queue.forget(key);
    }
    const children = await this.#childrenOf(stored);
    const now = clock.now();
    const seenUntil = this.#seenUntil.get(key) ?? now - handOverMs;
    this.#seenUntil.set(key, seenUntil);
    const decision = decideCron({ stored, children, seenUntil, now });
    if (decision.wakeAt !== undefined) this.#queue.addAfter(key, decision.wakeAt - now);
    if (decision.overlap !== undefined) telemetry?.cronOverlapped(stored, decision.overlap);

    const status = await this.#startWorkflow(stored, decision);
    this.#seenUntil.set(key, Math.max(now, this.#seenUntil.get(key) ?? now));
    if (!isDeepStrictEqual(cloneJson(status), stored.status)) {
      await unlessNotFound(client.replace(resources.cronWorkflows, { ...stored, status }, { signal }));
      telemetry?.cronStatusStored(stored, status);
    }
    // Only now that they have been counted.
    for (const { metadata } of decision.remove) {
      const preconditions = { uid: metadata.uid, resourceVersion: metadata.resourceVersion };
      await unlessGone(
        client.delete(resources.workflows, metadata, { preconditions, propagationPolicy: 'Background', signal }),
      );
    }
  }

  async #startWorkflow(cron: CronWorkflow, { status, terminate, create }: CronDecision): Promise<CronStatus> {
    const { client, signal } = this.#services;
    if (!create) return status;
    for (const { metadata } of terminate) {
      const body = requestPatch({ kind: 'stop', value: 'Terminate', options: { uid: metadata.uid } });
      await unlessNotFound(client.patch(resources.workflows, metadata, { type: 'merge', body }, { signal }));
    }
    try {
      const child = await client.create(resources.workflows, create, { signal });
      this.#services.telemetry?.cronTriggered(cron);
      return withScheduled(cron, status, child);
    } catch (error) {
      if (isTransient(error) || signal.aborted) throw error;
      // It is this slot's own, from before a crash or a stale read, and is counted when the cache shows it.
      return isAlreadyExists(error)
        ? status
        : withCronCondition(status, 'SubmissionError', `Failed to submit Workflow: ${messageOf(error)}`);
    }
  }

  /** A workflow that was just created may not be in the cache yet, and must not be taken for gone. */
  async #childrenOf({ metadata, status }: CronWorkflow): Promise<Workflow[]> {
    const { client, caches, signal } = this.#services;
    const cached = caches.workflows.byIndex('cron', keyOf(metadata));
    const known = new Set(cached.map((child) => child.metadata.uid));
    const active = Array.isArray(status?.active) ? status.active : [];
    for (const { name, uid } of active.filter((reference) => reference?.name && !known.has(reference.uid))) {
      const child = await unlessNotFound(
        client.get(resources.workflows, { namespace: metadata.namespace, name }, { signal }),
      );
      // Its end is left for the cache to report, so that it cannot be seen twice.
      if (child && child.metadata.uid === uid && child.metadata.labels?.[labels.cronWorkflow] === metadata.name) {
        cached.push({ ...child, status: undefined });
      }
    }
    return cached;
  }
}

function timingOf({ spec }: Partial<CronWorkflow>): unknown[] {
  return [spec?.schedules, spec?.timezone, Boolean(spec?.suspend)];
}
