import { madeDecodable, type Workflow } from '@tiphys/core';
import { keyOf, unlessNotFound, WorkQueue } from '@tiphys/kube';
import { reviewWorkflow } from './seals/review.ts';
import type { Services } from './services.ts';
import { isUnstorable, readWorkflow, storeWorkflow } from './workflow-store.ts';

/**
 * Rewrites the stored workflows that Argo's clients cannot decode, until the controller stops. Each of them fails
 * `argo list` for its whole namespace, unless that goes through the server.
 */
export function mendUndecodable(services: Services): Promise<void> {
  const { caches, clock, lanes, logger, seals, signal } = services;

  async function mend(key: string): Promise<void> {
    const sealKey = await seals.key();
    const read = await readWorkflow(services, key);
    // Storing seals a status, so it must be one that is believed as it stands. The reconciler deals with any other.
    const review = read && (await reviewWorkflow(services, read, sealKey));
    if (!review || review.isChanged) return;
    try {
      const mended = madeDecodable(review.workflow);
      if (!mended) return;
      await unlessNotFound(storeWorkflow(services, mended));
      logger.info({ workflow: key }, "Rewrote a workflow that Argo's clients could not decode");
    } catch (err) {
      if (!isUnstorable(err)) throw err;
      logger.warn({ workflow: key, err }, "Argo's clients cannot decode this workflow. Correct it or delete it");
    }
  }

  const work = (key: string): Promise<void> => lanes.background(() => mend(key));
  const queue = new WorkQueue({ name: 'undecodable', concurrency: 1, work, clock, logger });
  const look = (summary: Workflow): void => {
    if (caches.undecodable.has(summary)) queue.add(keyOf(summary.metadata));
  };
  caches.workflows.onChange(({ object }) => look(object));
  caches.workflows.list().forEach(look);
  return queue.run(signal);
}
