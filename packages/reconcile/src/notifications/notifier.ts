import {
  annotations,
  didYouMean,
  hasNotices,
  identityOf,
  messageOf,
  noticesOf,
  own,
  parseTime,
  type Workflow,
} from '@tiphys/core';
import type { Notification } from '@tiphys/engine';
import { isInvalid, isNotFound, keyOf, metadataOf, resources, WorkQueue } from '@tiphys/kube';
import { idempotencyKey } from '@tiphys/net/idempotency-key';
import { backoffMs } from '@tiphys/net/retry';
import { owns } from '../replicas/share.ts';
import type { Services } from '../services.ts';
import { Outbox } from './outbox.ts';
import { callWebhook } from './webhook.ts';

const giveUpAfterMs = 24 * 60 * 60_000;
const retryBackoff = { firstMs: 1000, longestMs: 5 * 60_000 };
/** Of one namespace. Further notices stay on their workflows until there is room. */
const mostWaiting = 2000;
const fullRetryMs = 60_000;
/** A service that does not answer must leave places for the others. */
const callsPerService = 4;
const busyRetryMs = 250;
const lateWriteMs = 60_000;
const listKey = 'list';

/** Moves notices from their workflows to the outbox, and delivers what is there at least once. */
export class Notifier {
  readonly #services: Services;
  readonly #outbox: Outbox;
  readonly #moves: WorkQueue;
  readonly #deliveries: WorkQueue;
  /** By UID, the workflows that have notices, deleted ones too, with the IDs of those that have been moved. */
  readonly #sources = new Map<string, { workflow: Workflow; moved: Set<string> }>();
  readonly #waiting = new Map<string, { notification: Notification; failures: number; isSettled?: boolean }>();
  readonly #calls = new Map<string, number>();
  #hasListed = false;

  constructor(services: Services) {
    const { clock, logger } = services;
    this.#services = services;
    this.#outbox = new Outbox(services);
    const move = (key: string): Promise<void> => (key === listKey ? this.#list() : this.#move(key));
    this.#moves = new WorkQueue({ name: 'notices', concurrency: 4, work: move, clock, logger });
    this.#deliveries = new WorkQueue({
      name: 'notifications',
      concurrency: 32,
      work: (id) => this.#deliver(id),
      clock,
      logger,
    });
  }

  /** Works until the controller stops. The cache of workflows must have synced. */
  async run(): Promise<void> {
    const { caches, config, signal } = this.#services;
    if (config().notifications) this.#moves.add(listKey);
    for (const workflow of caches.workflows.list()) this.#see(workflow);
    caches.workflows.onChange(({ object }) => this.#see(object));
    await Promise.all([this.#moves.run(signal), this.#deliveries.run(signal)]);
  }

  #see(workflow: Workflow): void {
    const { uid = '' } = workflow.metadata;
    if (!hasNotices(workflow)) return void this.#sources.delete(uid);
    const moved = this.#sources.get(uid)?.moved ?? new Set();
    this.#sources.set(uid, { workflow, moved });
    this.#moves.add(uid);
  }

  async #list(): Promise<void> {
    // What the last controller sent may yet arrive.
    if (!this.#hasListed) this.#moves.addAfter(listKey, lateWriteMs);
    this.#hasListed = true;
    for await (const notification of this.#outbox.list())
      if (owns(this.#services.share, keyOf(notification.workflow))) this.#enqueue(notification);
  }

  #enqueue(notification: Notification): void {
    if (this.#waiting.has(notification.id)) return;
    this.#waiting.set(notification.id, { notification, failures: 0 });
    this.#deliveries.add(notification.id);
  }

  async #move(uid: string): Promise<void> {
    const { caches, client, config, events, signal } = this.#services;
    const source = this.#sources.get(uid);
    if (!source) return;
    const { workflow, moved } = source;
    const identity = identityOf(workflow);
    const services = config().notifications?.services ?? {};
    for (const notice of noticesOf(workflow)) {
      const id = idempotencyKey(JSON.stringify([uid, notice.event, notice.service, notice.recipient])).slice(1, -1);
      if (moved.has(id)) continue;
      if (!own(services, notice.service)) {
        const hint =
          didYouMean(notice.service, Object.keys(services)) ||
          ' Add it to notifications.services in the configuration.';
        events.record(identity, {
          type: 'Warning',
          reason: 'NotificationFailed',
          message: `There is no notification service "${notice.service}".${hint}`,
        });
      } else if (this.#isFull(identity.namespace)) {
        return this.#moves.addAfter(uid, fullRetryMs);
      } else {
        const notification = { ...notice, id, workflow: identity };
        await this.#outbox.add(notification).catch((error: unknown) => {
          // A write that timed out may yet arrive, after the next try has been delivered and removed.
          this.#moves.addAfter(listKey, lateWriteMs);
          throw error;
        });
        this.#enqueue(notification);
      }
      moved.add(id);
    }

    if (caches.workflows.get(identity)?.metadata.uid !== uid) return void this.#sources.delete(uid);
    const path = `/metadata/annotations/${annotations.notices.replace('/', '~1')}`;
    const body = [
      { op: 'test', path, value: workflow.metadata.annotations?.[annotations.notices] },
      { op: 'remove', path },
    ];
    await client
      .patch(metadataOf(resources.workflows), identity, { type: 'json', body }, { signal })
      .catch((error: unknown) => {
        // It has changed, and the cache is about to say how.
        if (!isInvalid(error) && !isNotFound(error)) throw error;
      });
  }

  #isFull(namespace: string): boolean {
    if (this.#waiting.size < mostWaiting) return false;
    const ofNamespace = this.#waiting
      .values()
      .filter(({ notification }) => notification.workflow.namespace === namespace);
    return ofNamespace.toArray().length >= mostWaiting;
  }

  async #deliver(id: string): Promise<void> {
    const entry = this.#waiting.get(id);
    if (!entry) return;
    const { notification } = entry;
    if (!entry.isSettled) {
      if ((this.#calls.get(notification.service) ?? 0) >= callsPerService)
        return this.#deliveries.addAfter(id, busyRetryMs);
      const failure = await this.#call(notification);
      if (failure !== undefined && this.#mayRetry(notification, failure, ++entry.failures))
        return this.#deliveries.addAfter(id, backoffMs(retryBackoff, entry.failures, this.#services.clock));
      entry.isSettled = true;
    }
    await this.#outbox.remove(notification);
    this.#waiting.delete(id);
  }

  /** Gives why it failed, if it did. */
  async #call(notification: Notification): Promise<string | undefined> {
    const { config, signal } = this.#services;
    const { url = '', services } = config().notifications ?? {};
    const { service: name } = notification;
    const service = own(services, name);
    if (!service) return 'it is no longer configured';
    this.#calls.set(name, (this.#calls.get(name) ?? 0) + 1);
    try {
      await callWebhook(this.#services, service, url, notification);
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      return messageOf(error);
    } finally {
      this.#calls.set(name, (this.#calls.get(name) ?? 1) - 1);
    }
  }

  /** Reports the first failure and the last. */
  #mayRetry({ workflow, service, time }: Notification, cause: string, failures: number): boolean {
    const { clock, events, logger } = this.#services;
    const ageMs = clock.now() - (parseTime(time) ?? 0);
    const mayRetry = Math.abs(ageMs) < giveUpAfterMs;
    if (mayRetry && failures > 1) return true;
    const message = `Could not notify the service "${service}": ${cause}. ${mayRetry ? 'It is tried again for a day.' : 'It is given up.'}`;
    events.record(workflow, { type: 'Warning', reason: 'NotificationFailed', message });
    logger.warn({ workflow: `${workflow.namespace}/${workflow.name}` }, message);
    return mayRetry;
  }
}
