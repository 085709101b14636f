import { messageOf, type Secret } from '@tiphys/core';
import { StepError, type EntrypointQuery, type ImageEntrypoint } from '@tiphys/engine';
import { isTransient, type Clock, type KubeClient } from '@tiphys/kube';
import { isDigest, parseImageName, type ImageName } from './image-name.ts';
import { loginsFor } from './pull-secrets.ts';
import { RegistryError, RegistrySession } from './registry.ts';

const timeoutMs = 15_000;
const retryDelaysMs = [500, 2000];
/** A tag can be moved. A digest cannot, so its answer stays until the cache is full. */
const tagLifetimeMs = 5 * 60_000;
const cacheSize = 1000;

export interface EntrypointsOptions {
  client: KubeClient;
  clock: Clock;
  fetch?: typeof fetch;
}

/** Finds out from their registries what images run by default. */
export class Entrypoints {
  readonly #options: EntrypointsOptions;
  readonly #cache = new Map<string, { answer: Promise<ImageEntrypoint>; expiresAt: number }>();

  constructor(options: EntrypointsOptions) {
    this.#options = options;
  }

  /** Rejects with StepError. Only a namespace that asked with the same pull secrets shares an answer. */
  lookUp(query: EntrypointQuery): Promise<ImageEntrypoint> {
    const { image, namespace, serviceAccountName, imagePullSecrets, architecture } = query;
    const key = JSON.stringify([image, namespace, serviceAccountName, imagePullSecrets, architecture]);
    const now = this.#options.clock.monotonic();
    let entry = this.#cache.get(key);
    if (!entry || entry.expiresAt <= now) {
      const answer = this.#find(query).catch((error: unknown) => {
        this.#cache.delete(key);
        throw lookUpFailure(image, error);
      });
      entry = { answer, expiresAt: isDigest(image.split('@')[1] ?? '') ? Infinity : now + tagLifetimeMs };
    }
    // A map keeps its keys in the order of insertion, so the first is the least recently used.
    this.#cache.delete(key);
    this.#cache.set(key, entry);
    const [oldest = ''] = this.#cache.keys();
    if (this.#cache.size > cacheSize) this.#cache.delete(oldest);
    return entry.answer;
  }

  async #find(query: EntrypointQuery): Promise<ImageEntrypoint> {
    const image = parseImageName(query.image);
    for (const delayMs of retryDelaysMs) {
      try {
        return await this.#tryLogins(query, image);
      } catch (error) {
        if (!mayPass(error)) throw error;
        await this.#options.clock.sleep(delayMs);
      }
    }
    return this.#tryLogins(query, image);
  }

  /** Ends with no login: a stale pull secret must not hide a public image. */
  async #tryLogins(query: EntrypointQuery, image: ImageName): Promise<ImageEntrypoint> {
    const { client, clock, fetch = globalThis.fetch } = this.#options;
    const logins = await loginsFor(client, query, image);
    const timeout = new AbortController();
    const cancel = clock.after(timeoutMs, () =>
      timeout.abort(new Error(`${image.registry} did not answer within ${timeoutMs / 1000} s`)),
    );
    const read = (login?: Secret): Promise<ImageEntrypoint> =>
      new RegistrySession(image, { fetch, signal: timeout.signal, login }).entrypoint(query.architecture);
    try {
      for (const login of logins) {
        try {
          return await read(login);
        } catch (error) {
          if (!(error instanceof RegistryError && [401, 403].includes(error.status))) throw error;
        }
      }
      return await read();
    } finally {
      cancel();
    }
  }
}

/** fetch reports a failed connection as a TypeError. */
function mayPass(error: unknown): boolean {
  if (error instanceof RegistryError) return error.status === 429 || error.status >= 500;
  return error instanceof TypeError || isTransient(error);
}

function lookUpFailure(image: string, error: unknown): StepError {
  const cause = messageOf(error instanceof TypeError ? (error.cause ?? error) : error);
  return new StepError(
    `failed to look-up entrypoint/cmd for image "${image}": ${cause}. ` +
      'Give the container a command, or list the image under "images" in the controller\'s configuration.',
    { cause: error },
  );
}
