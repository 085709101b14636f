import { isDeepStrictEqual } from 'node:util';
import {
  cloneJson,
  hasNotices,
  identityOf,
  instanceSelector,
  labels,
  messageOf,
  requestPatch,
  type CronWorkflow,
  type ObjectReference,
  type Workflow,
} from '@tiphys/core';
import { cronMetadata, decideCron, withScheduled } from '@tiphys/engine';
import type { CronDecision, CronFacts, CronProgress } from '@tiphys/engine';
import {
  isAlreadyExists,
  isTransient,
  isUnauthorized,
  keyOf,
  resources,
  unlessNotFound,
  WatchCache,
  WorkQueue,
} from '@tiphys/kube';
import { cronKeyOf, type Caches } from '../caches.ts';
import { unlessGone } from '../pod-writes.ts';
import type { Services } from '../services.ts';

/** Starts the workflows of CronWorkflows when they are due. */
export class CronWorkflows {
  readonly #services: Services;
  readonly #workflows: Caches['workflows'];
  readonly #cache: WatchCache<CronWorkflow>;
  readonly #queue: WorkQueue;
  readonly #leadingSince: number;
  readonly #progress = new Map<string, CronProgress>();
  /** The last workflow of each. The next slot may be due at once, before any cache shows that one. */
  readonly #created = new Map<string, ObjectReference>();

  /** `workflows` must have synced. */
  constructor(services: Services, workflows: Caches['workflows']) {
    const { client, clock, logger, namespace, config } = services;
    const selection = {
      resource: resources.cronWorkflows,
      namespace,
      labelSelector: instanceSelector(config().instanceID),
    };
    this.#services = services;
    this.#workflows = workflows;
    this.#leadingSince = clock.now();
    // `managedFields` are kept: they tell when a schedule was edited.
    this.#cache = new WatchCache({ client, clock, logger, ...selection });
    this.#queue = new WorkQueue({ name: 'cron', concurrency: 8, work: (key) => this.#reconcile(key), clock, logger });
  }

  /** Works until the controller stops. */
  async run(): Promise<void> {
    const { signal } = this.#services;
    this.#cache.onChange(({ object }) => this.#queue.add(keyOf(object.metadata)));
    this.#workflows.onChange(({ type, object, old }) => {
      const key = cronKeyOf(object);
      const isNews =
        type !== 'modified' ||
        old.status?.phase !== object.status?.phase ||
        old.metadata.deletionTimestamp !== object.metadata.deletionTimestamp ||
        hasNotices(old) !== hasNotices(object) ||
        !isDeepStrictEqual(old.metadata.labels, object.metadata.labels);
      if (key && isNews) this.#queue.add(key);
    });
    await Promise.all([this.#cache.run(signal), this.#queue.run(signal)]);
  }

  async #reconcile(key: string): Promise<void> {
    const { client, clock, signal, telemetry } = this.#services;
    const stored = this.#cache.get(key);
    if (!stored || stored.metadata.deletionTimestamp) {
      this.#progress.delete(key);
      this.#created.delete(key);
      return this.#queue.forget(key);
    }
    const children = await this.#childrenOf(stored);
    const remembered = this.#progress.get(key);
    const now = clock.now();
    const decision = await this.#act({
      stored,
      children,
      remembered,
      leadingSince: this.#leadingSince,
      now,
    });
    // One that is due at once waits for the write, or a failure of that would be tried again with no pause.
    if (decision.wakeAt !== undefined && decision.wakeAt > now)
      this.#queue.addAfter(key, decision.wakeAt - clock.now());
    if (decision.overlap !== undefined) telemetry?.cronOverlapped(stored, decision.overlap);
    await this.#store(stored, decision);
    this.#progress.set(key, decision.progress);
    if (decision.wakeAt !== undefined && decision.wakeAt <= now) this.#queue.add(key);
    // Only now that they have been counted.
    for (const { metadata } of decision.remove) {
      const preconditions = { uid: metadata.uid, resourceVersion: metadata.resourceVersion };
      await unlessGone(
        client.delete(resources.workflows, metadata, { preconditions, propagationPolicy: 'Background', signal }),
      );
    }
  }

  /** Starts the workflow that is due, if one is, and gives what is left to do. */
  async #act(facts: CronFacts): Promise<CronDecision> {
    const { client, signal, telemetry } = this.#services;
    const decision = decideCron(facts);
    const { create, terminate } = decision;
    if (!create) return decision;
    try {
      // A workflow is not given up for one that the cluster will refuse.
      if (terminate.length > 0) await client.create(resources.workflows, create, { dryRun: true, signal });
      for (const { metadata } of terminate) {
        const body = requestPatch({ kind: 'stop', value: 'Terminate', options: { uid: metadata.uid } });
        await unlessNotFound(client.patch(resources.workflows, metadata, { type: 'merge', body }, { signal }));
      }
      const child = await client.create(resources.workflows, create, { signal });
      this.#created.set(keyOf(facts.stored.metadata), identityOf(child));
      telemetry?.cronTriggered(facts.stored);
      return { ...decision, status: withScheduled(facts.stored, decision.status, child) };
    } catch (error) {
      if (isTransient(error) || isUnauthorized(error) || signal.aborted) throw error;
      if (isAlreadyExists(error)) {
        const existing = await client.get(resources.workflows, create.metadata, { signal });
        // It is this slot's own, from before a crash or a stale read, and is counted when the cache shows it.
        if (cronKeyOf(existing) === keyOf(facts.stored.metadata)) {
          this.#created.set(keyOf(facts.stored.metadata), identityOf(existing));
          return decision;
        }
      }
      return decideCron({ ...facts, refusal: messageOf(error) });
    }
  }

  async #store(cron: CronWorkflow, { status, progress, backfill, missed, events }: CronDecision): Promise<void> {
    const { client, signal, telemetry } = this.#services;
    const marks = cronMetadata(cron, status, progress, backfill);
    const stored = [cron.status, cron.metadata.labels, cron.metadata.annotations];
    if (isDeepStrictEqual([cloneJson(status), marks.labels, marks.annotations], stored)) return;
    const metadata = { ...cron.metadata, ...marks, managedFields: undefined };
    await unlessNotFound(client.replace(resources.cronWorkflows, { ...cron, metadata, status }, { signal }));
    telemetry?.cronStatusStored(cron, status);
    if (missed > 0) telemetry?.cronMissed(cron, missed);
    for (const event of events) this.#services.events.record(identityOf(cron), event, 'CronWorkflow');
  }

  /** A workflow that was just created may not be in the cache yet, and must not be taken for gone. */
  async #childrenOf({ metadata, status }: CronWorkflow): Promise<Workflow[]> {
    const { client, signal } = this.#services;
    const cached = this.#workflows.byIndex('cron', keyOf(metadata));
    const known = new Set(cached.map((child) => child.metadata.uid));
    const listed = Array.isArray(status?.active) ? status.active : [];
    const created = this.#created.get(keyOf(metadata));
    if (known.has(created?.uid)) this.#created.delete(keyOf(metadata));
    const active =
      created && !listed.some((reference) => reference?.uid === created.uid) ? [...listed, created] : listed;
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
