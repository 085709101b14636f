import { isRecord, labels, messageOf, parseJson, parseTime, type ConfigMap, type ObjectMeta } from '@tiphys/core';
import type { InputOf } from '@tiphys/engine';
import {
  isAlreadyExists,
  isConflict,
  isForbidden,
  isNotFound,
  keyOf,
  metadataOf,
  resources,
  unlessNotFound,
} from '@tiphys/kube';
import type { ControllerOptions } from './options.ts';
import { SharedReads } from './shared-reads.ts';

type Entries = Record<string, string>;
type CacheRef = Pick<InputOf<'saveMemo'>, 'namespace' | 'name'>;

/** What Kubernetes lets a ConfigMap hold. */
export const cacheBytes = 1024 * 1024;
const mostConflicts = 5;

/** Writes memoization entries. It makes room in a full cache, and changes no ConfigMap that is not labelled a cache. */
export class MemoCaches {
  readonly #client: ControllerOptions['client'];
  readonly #clock: ControllerOptions['clock'];
  readonly #signal: AbortSignal;
  /** Entries that come while their cache is being written go together in its next write. */
  readonly #turns = new SharedReads();
  readonly #waiting = new Map<string, Map<string, string>>();

  constructor({ client, clock }: Pick<ControllerOptions, 'client' | 'clock'>, signal: AbortSignal) {
    this.#client = client;
    this.#clock = clock;
    this.#signal = signal;
  }

  /** Stores an entry of a workflow in the given namespace, and gives the number of unexpired ones that it displaced. */
  async save({ key, entry, ...ref }: InputOf<'saveMemo'>, workflowNamespace: string): Promise<number> {
    const bytes = sizeOf(key, entry);
    if (bytes > cacheBytes) {
      throw new Error(`it has ${bytes} bytes, and a cache holds ${cacheBytes}. Pass large values as artifacts.`);
    }
    const cache = keyOf(ref);
    this.#waiting.set(cache, (this.#waiting.get(cache) ?? new Map<string, string>()).set(key, entry));
    return this.#turns.read(cache, async () => {
      const added = Object.fromEntries(this.#waiting.get(cache) ?? []);
      this.#waiting.delete(cache);
      for (let tries = 1; ; tries++) {
        try {
          return await this.#write(ref, added, workflowNamespace);
        } catch (error) {
          // No step should wait for a quota, as it does for its pod.
          if (isForbidden(error)) throw new Error(messageOf(error), { cause: error });
          if (tries >= mostConflicts || !(isConflict(error) || isAlreadyExists(error) || isNotFound(error)))
            throw error;
        }
      }
    });
  }

  async #write(ref: CacheRef, added: Entries, workflowNamespace: string): Promise<number> {
    const options = { signal: this.#signal };
    const stored = await unlessNotFound(this.#client.get(resources.configMaps, ref, options));
    if (stored && stored.metadata.labels?.[labels.configMapType] !== 'Cache') {
      throw new Error(`ConfigMap ${ref.name} is not a cache. Choose another name.`);
    }
    const { dropped, evicted } = makeRoom(stored, added, this.#clock.now());
    if (stored) {
      const data = { ...added, ...Object.fromEntries(dropped.map((key) => [key, null])) };
      // The version proves that it is still the cache that was measured.
      const body = { metadata: { resourceVersion: stored.metadata.resourceVersion }, data };
      await this.#client.patch(metadataOf(resources.configMaps), ref, { type: 'merge', body }, options);
    } else {
      const ownerReferences =
        ref.namespace === workflowNamespace ? undefined : await this.#ownersFor(workflowNamespace);
      const metadata = { ...ref, labels: { [labels.configMapType]: 'Cache' }, ownerReferences };
      const data = Object.fromEntries(Object.entries(added).filter(([key]) => !dropped.includes(key)));
      await this.#client.create(resources.configMaps, { metadata, data }, options);
    }
    return evicted;
  }

  /** A cache goes with its namespace, so that a later one of that name inherits nothing. */
  async #ownersFor(name: string): Promise<ObjectMeta['ownerReferences']> {
    try {
      const { metadata } = await this.#client.get(resources.namespaces, { name }, { signal: this.#signal });
      return [{ apiVersion: 'v1', kind: 'Namespace', name, uid: metadata.uid ?? '' }];
    } catch (error) {
      // A controller of one namespace has no right to read it.
      if (isForbidden(error) || isNotFound(error)) return undefined;
      throw error;
    }
  }
}

/** The keys to drop so that the added entries fit: the expired, and then the oldest, which `evicted` counts. */
export function makeRoom(
  stored: Pick<ConfigMap, 'data'> | undefined,
  added: Entries,
  now: number,
): { dropped: string[]; evicted: number } {
  const entries = Object.entries({ ...stored?.data, ...added });
  let excess = entries.reduce((sum, [key, entry]) => sum + sizeOf(key, entry), -cacheBytes);
  if (excess <= 0) return { dropped: [], evicted: 0 };

  const oldestFirst = entries
    .map(([key, entry]) => ({ key, bytes: sizeOf(key, entry), isNew: Object.hasOwn(added, key), ...timesOf(entry) }))
    .sort((a, b) => Number(a.isNew) - Number(b.isNew) || a.createdAt - b.createdAt);
  const expired = new Set(oldestFirst.filter(({ isNew, expiresAt }) => !isNew && expiresAt < now));
  const dropped: string[] = [];
  for (const entry of new Set([...expired, ...oldestFirst])) {
    if (excess <= 0 && !expired.has(entry)) break;
    dropped.push(entry.key);
    excess -= entry.bytes;
  }
  return { dropped, evicted: dropped.length - expired.size };
}

/** Kubernetes limits only the values, but etcd the whole object, in whose `managedFields` each key comes again. */
function sizeOf(key: string, entry: string): number {
  return Buffer.byteLength(entry) + 2 * key.length + 16;
}

function timesOf(stored: string): { createdAt: number; expiresAt: number } {
  try {
    const entry = parseJson(stored);
    if (isRecord(entry)) {
      const { creationTimestamp, maxAgeSeconds } = entry;
      const createdAt = (typeof creationTimestamp === 'string' && parseTime(creationTimestamp)) || 0;
      return { createdAt, expiresAt: typeof maxAgeSeconds === 'number' ? createdAt + maxAgeSeconds * 1000 : Infinity };
    }
  } catch {
    // It can answer no step, and so counts as expired.
  }
  return { createdAt: 0, expiresAt: 0 };
}
