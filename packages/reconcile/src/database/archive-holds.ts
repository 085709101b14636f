import { awaitsArchiving, finalizers, formatTime, identityOf, isFinished, parseTime } from '@tiphys/core';
import type { Workflow } from '@tiphys/core';
import { keyOf, resources, unlessNotFound, WorkQueue } from '@tiphys/kube';
import type { Services } from '../services.ts';
import { isHeld, isMarkedPending, patchMark } from './archive-marks.ts';

/** How long a deleted workflow waits for the archive. It holds up its name, and its namespace's deletion. */
const longestHoldMs = 5 * 60_000;
/** How often a held workflow is looked at, since an edit of the configuration can free it. */
const pollMs = 5000;

/**
 * Ends the holds that archiving does not: of workflows that are not to be archived after all, and of deleted ones that
 * have waited too long. It has its own queue, so that a database which does not answer cannot keep it from that.
 */
export class ArchiveHolds {
  readonly #services: Services;
  readonly #queue: WorkQueue;
  readonly #startedAt: number;
  /** The UIDs of deleted workflows whose wait has been reported. */
  readonly #reported = new Set<string | undefined>();

  constructor(services: Services) {
    const { clock, logger } = services;
    const work = (key: string): Promise<void> => this.#settle(key);
    this.#services = services;
    this.#startedAt = clock.now();
    this.#queue = new WorkQueue({ name: 'archive-holds', concurrency: 4, work, clock, logger });
  }

  run(): Promise<void> {
    this.#services.caches.workflows.onChange(({ type, object }) => {
      if (type === 'deleted') this.#reported.delete(object.metadata.uid);
      else this.consider(object);
    });
    return this.#queue.run(this.#services.signal);
  }

  consider(workflow: Workflow): void {
    if (this.#isNeedless(workflow) || isWaiting(workflow)) this.#queue.add(keyOf(workflow.metadata));
  }

  /** Holds the workflows that completed before the archive was on, or under a controller that set no finalizer. */
  async addMissing(): Promise<void> {
    const { caches, client, config, lanes, signal } = this.#services;
    for (const workflow of caches.workflows.list()) {
      const { metadata } = workflow;
      if (isHeld(metadata) || metadata.deletionTimestamp || !awaitsArchiving(workflow, config())) continue;
      await lanes.background(() => patchMark(client, metadata, 'Pending', signal));
    }
  }

  #isNeedless(workflow: Workflow): boolean {
    const { metadata, status } = workflow;
    // The next write of a running workflow takes the marks off, and a patch would conflict with it.
    const isIdle = isFinished(status?.phase) || metadata.deletionTimestamp !== undefined;
    return isIdle && isMarkedPending(metadata) && !awaitsArchiving(workflow, this.#services.config());
  }

  async #settle(key: string): Promise<void> {
    const { caches, client, clock, signal } = this.#services;
    const workflow = caches.workflows.get(key);
    if (workflow && this.#isNeedless(workflow)) return patchMark(client, workflow.metadata, undefined, signal);
    if (!workflow || !isWaiting(workflow)) return;

    // Time without a controller does not count, as nobody tried to archive it then.
    const since = Math.max(parseTime(workflow.metadata.deletionTimestamp) ?? 0, this.#startedAt);
    this.#queue.addAfter(key, pollMs);
    if (clock.now() >= since + longestHoldMs) await this.#letGo(workflow);
    else if (clock.now() >= since + pollMs) this.#report(workflow, since + longestHoldMs);
  }

  #report(workflow: Workflow, until: number): void {
    const { events, logger } = this.#services;
    if (this.#reported.has(workflow.metadata.uid)) return;
    this.#reported.add(workflow.metadata.uid);
    const remedy = `Check the database, or remove the finalizer ${finalizers.archive} to delete it now.`;
    const message = `The deletion waits until the workflow is archived, or until ${formatTime(until)}. ${remedy}`;
    events.record(identityOf(workflow), { type: 'Warning', reason: 'WaitingForArchive', message });
    logger.warn({ workflow: keyOf(workflow.metadata) }, message);
  }

  async #letGo({ metadata }: Workflow): Promise<void> {
    const { client, signal, unsavedRuns } = this.#services;
    const stored = await unlessNotFound(client.get(resources.workflows, metadata, { signal }));
    if (!stored || stored.metadata.uid !== metadata.uid || !isWaiting(stored)) return;
    await unsavedRuns.saveBeforeItLeaves(stored);
    await patchMark(client, stored.metadata, undefined, signal);
  }
}

function isWaiting({ metadata }: Workflow): boolean {
  return isHeld(metadata) && metadata.deletionTimestamp !== undefined;
}
