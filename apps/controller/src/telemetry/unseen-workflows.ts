import { instanceSelector, labels, type KubernetesObject } from '@tiphys/core';
import { keyOf, metadataOf, pause, resources } from '@tiphys/kube';
import { owns, type Caches, type ControllerOptions } from '@tiphys/reconcile';
import type { Stall } from '@tiphys/telemetry';

type Surroundings = Pick<ControllerOptions, 'client' | 'clock' | 'logger' | 'namespace' | 'config' | 'share'>;

/**
 * Notices a watch that is open but brings nothing, as behind a proxy that buffers. At intervals it lists the workflows
 * that no controller has touched, and looks for them in the cache.
 */
export class UnseenWorkflows {
  readonly #surroundings: Surroundings;
  readonly #cache: Pick<Caches['workflows'], 'get' | 'health'>;
  /** Since when each has been missed, by UID. */
  #missed = new Map<string | undefined, { key: string; since: number }>();
  #listedAt = 0;

  constructor(surroundings: Surroundings, cache: Pick<Caches['workflows'], 'get' | 'health'>) {
    this.#surroundings = surroundings;
    this.#cache = cache;
  }

  stall(): Stall | undefined {
    const [oldest] = this.#missed
      .values()
      .toArray()
      .sort((a, b) => a.since - b.since);
    return oldest && { what: `the watch of workflows has missed ${oldest.key}`, forMs: this.#listedAt - oldest.since };
  }

  async run(everyMs: number, signal: AbortSignal): Promise<void> {
    const { clock, logger } = this.#surroundings;
    for (;;) {
      await pause(clock, everyMs, signal);
      if (signal.aborted) return;
      await this.compare(signal).catch((err) => logger.debug({ err }, 'Could not list the new workflows'));
    }
  }

  async compare(signal: AbortSignal): Promise<void> {
    const { client, clock, namespace, config, share } = this.#surroundings;
    const labelSelector = `!${labels.phase},${instanceSelector(config().instanceID)}`;
    // Version 0 is served from the API server's memory.
    const options = { namespace, labelSelector, resourceVersion: '0', signal };
    const { items } = await client.list(metadataOf(resources.workflows), options);
    const now = (this.#listedAt = clock.monotonic());
    const isUnseen = ({ metadata }: KubernetesObject): boolean =>
      owns(share, keyOf(metadata)) && this.#cache.get(metadata)?.metadata.uid !== metadata.uid;
    // A watch that is refused says why, and a restart would be refused too.
    const unseen = this.#cache.health().failing ? [] : items.filter(isUnseen);
    this.#missed = new Map(
      unseen.map(({ metadata }) => [
        metadata.uid,
        this.#missed.get(metadata.uid) ?? { key: keyOf(metadata), since: now },
      ]),
    );
  }
}
