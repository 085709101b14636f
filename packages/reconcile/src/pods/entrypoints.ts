import { messageOf } from '@tiphys/core';
import { StepError, type EntrypointQuery, type ImageEntrypoint } from '@tiphys/engine';
import { isTransient } from '@tiphys/kube';
import { NetworkError } from '@tiphys/net/http';
import { backoffMs } from '@tiphys/net/retry';
import { lookUpImage, type LookUpOptions } from './image-look-up.ts';
import { isDigest } from './image-name.ts';
import { RegistryError, type ImageAnswer } from './registry.ts';

/** A tag can be moved. A digest cannot, so its answer stays until the cache is full. */
const tagLifetimeMs = 5 * 60_000;
const cacheSize = 1000;
const backoff = { firstMs: 1000, longestMs: 60_000 };
const longestOutageMs = 10 * 60_000;
/** A controller that cannot find the registry is more likely cut off for good than for a moment. */
const longestSearchMs = 3000;

/** The registry is throttling or away. The same look-up may succeed later. */
export class RegistryBusyError extends Error {
  override readonly name = 'RegistryBusyError';
}

interface Entry {
  /** The latest look-up, which stands until `expiresAt`. */
  result: Promise<ImageEntrypoint>;
  expiresAt: number;
  lastAnswer?: ImageAnswer;
  outage?: { since: number; failures: number };
}

/** Finds out from their registries what images run by default. */
export class Entrypoints {
  readonly #options: LookUpOptions;
  readonly #cache = new Map<string, Entry>();

  constructor(options: LookUpOptions) {
    this.#options = options;
  }

  /** Rejects with StepError or RegistryBusyError. Only a namespace that asked with the same pull secrets shares an answer. */
  lookUp(query: EntrypointQuery): Promise<ImageEntrypoint> {
    const { image, namespace, serviceAccountName, imagePullSecrets, architecture } = query;
    const key = JSON.stringify([image, namespace, serviceAccountName, imagePullSecrets, architecture]);
    const entry = this.#cache.get(key) ?? { result: Promise.resolve({}), expiresAt: -Infinity };
    if (entry.expiresAt <= this.#options.clock.monotonic()) entry.result = this.#renew(entry, query);
    // A map keeps its keys in the order of insertion, so the first is the least recently used.
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    const [oldest = ''] = this.#cache.keys();
    if (this.#cache.size > cacheSize) this.#cache.delete(oldest);
    return entry.result;
  }

  async #renew(entry: Entry, query: EntrypointQuery): Promise<ImageEntrypoint> {
    const { clock } = this.#options;
    // Nobody has asked for so long that the outage may have ended in between.
    if (clock.monotonic() - entry.expiresAt > backoff.longestMs) entry.outage = undefined;
    entry.expiresAt = Infinity;
    try {
      entry.lastAnswer = await lookUpImage(query, this.#options, entry.lastAnswer);
      entry.outage = undefined;
    } catch (error) {
      if (!entry.lastAnswer || toleratedMsFor(error) === 0) throw this.#noteFailure(entry, query.image, error);
    }
    if (!isDigest(query.image.split('@')[1] ?? '')) entry.expiresAt = clock.monotonic() + tagLifetimeMs;
    const { entrypoint, cmd } = entry.lastAnswer;
    return { entrypoint, cmd };
  }

  #noteFailure(entry: Entry, image: string, error: unknown): Error {
    const { clock } = this.#options;
    const now = clock.monotonic();
    const outage = (entry.outage ??= { since: now, failures: 0 });
    const mayPass = now - outage.since < toleratedMsFor(error);
    entry.lastAnswer = undefined;
    entry.expiresAt = mayPass ? now + backoffMs(backoff, ++outage.failures, clock) : now;
    if (toleratedMsFor(error) === 0) entry.outage = undefined;
    const problem = `failed to look-up entrypoint/cmd for image "${image}": ${messageOf(error)}`;
    const remedy = 'Give the container a command, or list the image under "images" in the controller\'s configuration.';
    return new (mayPass ? RegistryBusyError : StepError)(`${problem}. ${remedy}`, { cause: error });
  }
}

/** How long steps wait for a failure of this kind to pass. */
function toleratedMsFor(error: unknown): number {
  if (error instanceof RegistryError) return error.status === 429 || error.status >= 500 ? longestOutageMs : 0;
  if (!(error instanceof NetworkError)) return isTransient(error) ? longestOutageMs : 0;
  return /^(ECONN|ETIMEDOUT|EPIPE)/.test(error.code ?? '') ? longestOutageMs : longestSearchMs;
}
