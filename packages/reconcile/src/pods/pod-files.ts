import { labels, messageOf, type ConfigMap } from '@tiphys/core';
import { contentHash, podFilesComponent, StepError } from '@tiphys/engine';
import { isAlreadyExists, isOverQuota, keyOf, resources, unlessNotFound, WatchCache } from '@tiphys/kube';
import type { Clock, KubeClient, Logger } from '@tiphys/kube';

export interface PodFilesOptions {
  client: KubeClient;
  clock: Clock;
  logger: Logger;
  /** The only namespace that the controller may watch, if there is one. */
  namespace?: string;
}

/** Keeps the ConfigMaps from which pods mount the launcher and scripts. A watch makes checking one free of calls. */
export class PodFiles {
  readonly #client: KubeClient;
  readonly #cache: WatchCache<ConfigMap>;
  readonly #pending = new Map<string, Promise<ConfigMap>>();

  constructor(options: PodFilesOptions) {
    this.#client = options.client;
    this.#cache = new WatchCache({
      ...options,
      resource: resources.configMaps,
      labelSelector: `${labels.component}=${podFilesComponent}`,
      transform: summarize,
    });
  }

  /** Watches until the signal aborts. `ensure` works without it, at the cost of calls. */
  start(signal: AbortSignal): void {
    void this.#cache.run(signal);
  }

  /**
   * Creates the ConfigMap unless it exists. Rejects with StepError if the one of that name has other content, or if a
   * quota is full. Waiting would not help there, since the workflow's own ConfigMaps stay for as long as it does.
   */
  async ensure(wanted: ConfigMap): Promise<void> {
    const key = keyOf(wanted.metadata);
    const hash = contentHash(wanted);
    const matches = (summary: ConfigMap | undefined): boolean =>
      summary?.immutable === true && summary.data?.hash === hash;
    if (!this.#cache.health().failing && matches(this.#cache.get(key))) return;

    let pending = this.#pending.get(key);
    if (!pending) {
      pending = this.#createOrRead(wanted).finally(() => this.#pending.delete(key));
      this.#pending.set(key, pending);
    }
    if (!matches(await pending)) {
      throw new StepError(
        `ConfigMap "${wanted.metadata.name}" is not the immutable one that its name stands for, so the step will not ` +
          'run its content. Find out who wrote it, then delete it: the controller makes it again.',
      );
    }
  }

  async #createOrRead(wanted: ConfigMap): Promise<ConfigMap> {
    try {
      return summarize(await this.#client.create(resources.configMaps, wanted));
    } catch (error) {
      if (isOverQuota(error) && messageOf(error).includes('exceeded')) throw new StepError(messageOf(error));
      if (!isAlreadyExists(error)) throw error;
      const existing = await unlessNotFound(this.#client.get(resources.configMaps, wanted.metadata));
      return summarize(existing ?? (await this.#client.create(resources.configMaps, wanted)));
    }
  }
}

/** The ConfigMap with its hash in place of its content. */
function summarize(configMap: ConfigMap): ConfigMap {
  const { name, namespace, uid, resourceVersion } = configMap.metadata;
  const metadata = { name, namespace, uid, resourceVersion };
  return { metadata, immutable: configMap.immutable, data: { hash: contentHash(configMap) } };
}
