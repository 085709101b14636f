import { labels, type KubernetesObject } from '@tiphys/core';
import { keyOf, metadataOf, refOf, resources, unlessNotFound, WorkQueue } from '@tiphys/kube';
import type { ControllerOptions } from '../options.ts';
import { bucketOf } from './share.ts';

/** Corrects the bucket label of a workflow that was copied from another, which hides it from its own replica. */
export class Strays {
  readonly queue: WorkQueue;

  constructor({ client, clock, logger }: ControllerOptions) {
    const work = async (key: string, signal: AbortSignal): Promise<void> => {
      const body = { metadata: { labels: { [labels.bucket]: String(bucketOf(key)) } } };
      await unlessNotFound(
        client.patch(metadataOf(resources.workflows), refOf(key), { type: 'merge', body }, { signal }),
      );
    };
    this.queue = new WorkQueue({ name: 'strays', concurrency: 8, work, clock, logger });
  }

  /** For a workflow that the watch has brought, and that is not this replica's. */
  see({ metadata }: KubernetesObject): void {
    const [key, given] = [keyOf(metadata), metadata.labels?.[labels.bucket]];
    if (given !== undefined && given !== String(bucketOf(key))) this.queue.add(key);
  }
}
