import { archiveTtlMs, awaitsArchiving, expandNodes, labels, messageOf, pendingRequests } from '@tiphys/core';
import type { ArchivingStatus, Workflow } from '@tiphys/core';
import { keyOf, metadataOf, pause, resources, unlessNotFound, WorkQueue } from '@tiphys/kube';
import type { Services } from '../services.ts';
import { readWorkflow } from '../workflow-store.ts';
import { sweepOffloadedNodes } from './offload.ts';
import type { Databases } from './ports.ts';

const upkeepMs = 60_000;
/** How soon archiving catches up once the database is back. */
const backoff = { firstMs: 500, longestMs: 20_000 };

/**
 * Copies completed workflows into the archive, apart from the loop that runs them. What is left to do shows in their
 * labels, so neither a restart nor a database that is down loses any.
 */
export class Archiver {
  readonly #services: Services;
  readonly #databases: Databases;
  readonly #queue: WorkQueue;

  constructor(services: Services, databases: Databases) {
    const { clock, logger } = services;
    this.#services = services;
    this.#databases = databases;
    this.#queue = new WorkQueue({
      name: 'archive',
      concurrency: 2,
      work: (key) => this.#archive(key),
      backoff,
      clock,
      logger,
    });
  }

  async run(): Promise<void> {
    const { caches, clock, logger, signal } = this.#services;
    caches.workflows.onChange(({ type, object }) => {
      if (type !== 'deleted') this.#consider(object);
    });
    const working = this.#queue.run(signal);
    while (!signal.aborted) {
      await this.#upkeep().catch((error: unknown) => {
        if (!signal.aborted) logger.warn({ cause: messageOf(error) }, 'Could not look after the archive');
      });
      await pause(clock, upkeepMs, signal);
    }
    await working;
  }

  #isDue(workflow: Workflow | undefined): workflow is Workflow {
    // A retry that has been asked for will reopen it.
    return (
      workflow !== undefined &&
      awaitsArchiving(workflow, this.#services.config()) &&
      pendingRequests(workflow).length === 0
    );
  }

  #consider(workflow: Workflow): void {
    if (this.#isDue(workflow)) this.#queue.add(keyOf(workflow.metadata));
  }

  async #archive(key: string): Promise<void> {
    const { caches, client, signal } = this.#services;
    if (!this.#isDue(caches.workflows.get(key))) return;
    const persistence = await this.#databases.persistence();
    await persistence.prepare();
    const stored = await readWorkflow(this.#services, key);
    if (!this.#isDue(stored)) return;
    await persistence.archive.save(asArchived(stored));

    // The version keeps the label off a workflow that has changed since it was read.
    const { resourceVersion } = stored.metadata;
    const body = {
      metadata: { resourceVersion, labels: { [labels.archivingStatus]: 'Archived' satisfies ArchivingStatus } },
    };
    await unlessNotFound(
      client.patch(metadataOf(resources.workflows), stored.metadata, { type: 'merge', body }, { signal }),
    );
  }

  async #upkeep(): Promise<void> {
    const { caches, clock, config, logger } = this.#services;
    const { persistence: settings } = config();
    if (!settings) return;
    // An edit of the configuration can make a workflow due that has not changed.
    for (const workflow of caches.workflows.list()) this.#consider(workflow);

    const persistence = await this.#databases.persistence();
    await persistence.prepare();
    const ttlMs = archiveTtlMs(settings);
    const expired = ttlMs ? await persistence.archive.expire(clock.now() - ttlMs) : 0;
    if (expired > 0) logger.info({ workflows: expired }, 'Deleted expired workflows from the archive');
    await sweepOffloadedNodes(this.#services, persistence);
  }
}

/** A record stands alone, with plain nodes. Nodes that cannot be decompressed are kept as they are. */
function asArchived(workflow: Workflow): Workflow {
  const whole = { ...workflow, status: { ...workflow.status, offloadNodeStatusVersion: undefined } };
  try {
    return expandNodes(whole);
  } catch {
    return whole;
  }
}
