import { archiveTtlMs, awaitsArchiving, messageOf, pendingRequests, type Workflow } from '@tiphys/core';
import { isOlderVersion, keyOf, pause, refOf, resources, unlessNotFound, WorkQueue } from '@tiphys/kube';
import { leads } from '../replicas/share.ts';
import type { Services } from '../services.ts';
import { ArchiveHolds } from './archive-holds.ts';
import { patchMark } from './archive-marks.ts';
import { sweepOffloadedNodes } from './offload-sweep.ts';
import type { Databases } from './ports.ts';
import { idOf } from './unsaved-runs.ts';

const upkeepMs = 60_000;
/** How soon archiving catches up once the database is back. */
const backoff = { firstMs: 500, longestMs: 20_000 };

/**
 * Copies completed workflows into the archive, apart from the loop that runs them. What is left to do shows in their
 * labels, and a finalizer keeps them meanwhile, so neither a restart, a deletion nor a database that is down loses any.
 */
export class Archiver {
  readonly #services: Services;
  readonly #databases: Databases;
  readonly #holds: ArchiveHolds;
  readonly #queue: WorkQueue;
  #unused: ReadonlySet<string> = new Set();

  constructor(services: Services, databases: Databases) {
    const { clock, logger } = services;
    this.#services = services;
    this.#databases = databases;
    this.#holds = new ArchiveHolds(services);
    this.#queue = new WorkQueue({
      name: 'archive',
      concurrency: 4,
      work: (key) => this.#archive(key),
      backoff,
      clock,
      logger,
    });
  }

  async run(): Promise<void> {
    const { caches, clock, logger, signal } = this.#services;
    caches.workflows.onChange(({ object }) => this.#consider(object));
    const working = [this.#queue.run(signal), this.#holds.run()];
    while (!signal.aborted) {
      await this.#upkeep().catch((error: unknown) => {
        if (!signal.aborted) logger.warn({ cause: messageOf(error) }, 'Could not look after the archive');
      });
      await pause(clock, upkeepMs, signal);
    }
    await Promise.all(working);
  }

  #isDue(workflow: Workflow | undefined): workflow is Workflow {
    if (!workflow || !awaitsArchiving(workflow, this.#services.config())) return false;
    // A request is about to change it, and a retry archives it first. Those of a deleted workflow are never answered.
    return pendingRequests(workflow).length === 0 || workflow.metadata.deletionTimestamp !== undefined;
  }

  #consider(workflow: Workflow): void {
    const key = keyOf(workflow.metadata);
    if (this.#isDue(workflow) || this.#services.unsavedRuns.has(key)) this.#queue.add(key);
  }

  async #archive(key: string): Promise<void> {
    const { caches, client, config, signal, unsavedRuns } = this.#services;
    const { runs, live } = await this.#runsOf(key);
    let failure: unknown;
    for (const run of runs) {
      const cached = caches.workflows.get(key);
      if (!awaitsArchiving(isLaterVersionOfRun(cached, run) ? cached : run, config())) {
        unsavedRuns.forget(run);
        continue;
      }
      try {
        await unsavedRuns.save(run);
      } catch (error) {
        if (!live || idOf(live) !== idOf(run)) unsavedRuns.reportLeft(run, messageOf(error));
        failure = error;
        continue;
      }
      const isCurrent = run === live && !hasChanged(run, caches.workflows.get(key));
      if (isCurrent && this.#isDue(run)) await patchMark(client, run.metadata, 'Archived', signal);
    }
    if (failure) throw failure;
  }

  /** The completed runs under a name that the archive may lack, and the one of them that is still in the cluster. */
  async #runsOf(key: string): Promise<{ runs: Workflow[]; live?: Workflow }> {
    const { caches, client, config, signal, unsavedRuns } = this.#services;
    const cached = caches.workflows.get(key);
    const copies = unsavedRuns.of(key);
    const current = copies.findLast((copy) => !hasChanged(copy, cached));
    if (current || !cached || !awaitsArchiving(cached, config())) return { runs: copies, live: current };
    if (copies.length === 0 && !this.#isDue(cached)) return { runs: [] };

    // Without a copy each try reads the workflow anew, which is of no use while the database cannot be reached.
    if (copies.length === 0 && !unsavedRuns.hasRoom) await (await this.#databases.persistence()).prepare();
    const live = await unlessNotFound(client.get(resources.workflows, refOf(key), { signal }));
    if (!live || !awaitsArchiving(live, config())) return { runs: copies };
    unsavedRuns.keep(live);
    return { runs: [...copies.filter((copy) => idOf(copy) !== idOf(live)), live], live };
  }

  async #upkeep(): Promise<void> {
    const { caches, clock, config, logger, share, unsavedRuns } = this.#services;
    // An edit of the configuration can make a workflow due, or free it, that has not changed.
    for (const workflow of caches.workflows.list()) {
      this.#consider(workflow);
      this.#holds.consider(workflow);
    }
    for (const key of unsavedRuns.keys()) this.#queue.add(key);
    const { persistence: settings } = config();
    if (!settings) return;

    const unused = this.#unused;
    this.#unused = new Set();
    try {
      const persistence = await this.#databases.persistence();
      await persistence.prepare();
      if (!leads(share)) return;
      const ttlMs = archiveTtlMs(settings);
      const expired = ttlMs ? await persistence.archive.expire(ttlMs, clock.now()) : 0;
      if (expired > 0) logger.info({ workflows: expired }, 'Deleted expired workflows from the archive');
      this.#unused = await sweepOffloadedNodes(this.#services, persistence, unused);
    } catch (error) {
      // Only now, since with a database that works they are archived as soon as they could be held.
      await this.#holds.addMissing();
      throw error;
    }
  }
}

/** Whether the cache shows that the workflow has changed or gone since this version of it. */
function hasChanged({ metadata }: Workflow, cached: Workflow | undefined): boolean {
  const { uid, resourceVersion } = cached?.metadata ?? {};
  return uid !== metadata.uid || isOlderVersion(metadata.resourceVersion, resourceVersion);
}

/** The cache has no run numbers, so a run is known by its times. */
function isLaterVersionOfRun(cached: Workflow | undefined, run: Workflow): cached is Workflow {
  const endOf = ({ metadata, status }: Workflow): string =>
    `${metadata.uid} ${status?.startedAt} ${status?.finishedAt}`;
  return cached !== undefined && endOf(cached) === endOf(run) && hasChanged(run, cached);
}
