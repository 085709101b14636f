// Locks and places across replicas. Each replica has one entry in a ConfigMap: how much it holds of each, and the rank of its
// first claim in each line. A grant counts only once the entry that has it is written, on the very version that it was worked
// out from. Entries are made from the stored statuses at the start of each epoch, so the ConfigMap holds nothing that can be lost.
import { hash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { ConfigMap } from '@tiphys/core';
import { combinedUsage, type Grant, type Usage, type Use } from '@tiphys/engine';
import { resources, WatchCache, withoutManagedFields, WorkQueue, type Share } from '@tiphys/kube';
import { Latest } from '../latest.ts';
import type { ControllerOptions } from '../options.ts';

interface Table {
  readonly usage: Usage;
  propose(elsewhere: Usage): Grant[];
}

type Tables = Record<'locks' | 'places', Table>;
type Entry = { epoch: string } & Record<keyof Tables, [string, Use][]>;

interface Unpacked {
  packed: string;
  json?: string;
  entry?: Entry;
}

export class SharedGrants {
  readonly #options: ControllerOptions;
  readonly #share: Share;
  readonly #tables: () => Tables;
  readonly #ref: { namespace: string; name: string };
  readonly #rounds: WorkQueue;
  readonly #stored = new Latest<ConfigMap>();
  /** By replica, since a write changes only one entry. */
  readonly #unpacked = new Map<number, Unpacked>();
  /** The last write failed. It may yet arrive, unless another comes first. */
  #isInDoubt = true;

  constructor(options: ControllerOptions, share: Share, tables: () => Tables) {
    const { clock, logger, config, controllerNamespace: namespace } = options;
    const { instanceID } = config();
    this.#options = options;
    this.#share = share;
    this.#tables = tables;
    this.#ref = { namespace, name: `workflow-controller-grants${instanceID ? `-${instanceID}` : ''}` };
    const work = (_: string, signal: AbortSignal): Promise<void> => this.#round(signal);
    const backoff = { firstMs: 5, longestMs: 2000 };
    this.#rounds = new WorkQueue({ name: 'grants', concurrency: 1, work, backoff, clock, logger });
  }

  changed(): void {
    this.#rounds.add('round');
  }

  /** All that this replica's workflows hold must be known by now. */
  async run(signal: AbortSignal): Promise<void> {
    const { client, clock, logger } = this.#options;
    const { namespace, name } = this.#ref;
    const selection = { resource: resources.configMaps, namespace, fieldSelector: `metadata.name=${name}` };
    const cache = new WatchCache({ client, clock, logger, ...selection, transform: withoutManagedFields });
    cache.onChange(({ type, object }) => {
      if (type === 'deleted') this.#stored.setGone(object);
      else this.#stored.set(object);
      this.changed();
    });
    this.changed();
    void cache.run(signal);
    await this.#rounds.run(signal);
  }

  async #round(signal: AbortSignal): Promise<void> {
    if (this.#isInDoubt)
      await this.#stored.reread(() => this.#options.client.get(resources.configMaps, this.#ref, { signal }));
    const { index, count, epoch } = this.#share;
    const { locks, places } = this.#tables();
    const stored = this.#stored.value;
    const others = Array.from({ length: count }, (_, other) => other)
      .flatMap((other) => (other === index ? [] : (this.#entryIn(stored, other)?.entry ?? [])))
      .filter((entry) => entry.epoch === epoch);
    const usageOf = (table: keyof Tables): Usage => combinedUsage(others.map((entry) => entry[table]));
    const lockUsage = usageOf('locks');
    const digests = new Map(locks.usage.keys().map((name) => [name, digestOf(name)]));
    const ofOwnLocks = new Map(digests.entries().map(([name, digest]) => [name, lockUsage.get(digest) ?? { held: 0 }]));
    const grants =
      others.length < count - 1 ? [] : [...locks.propose(ofOwnLocks), ...places.propose(usageOf('places'))];

    const entry: Entry = {
      epoch,
      locks: Array.from(locks.usage, ([name, use]) => [digests.get(name) ?? digestOf(name), use]),
      places: [...places.usage],
    };
    const json = JSON.stringify(entry);
    if (grants.length === 0 && !this.#isInDoubt && this.#entryIn(stored, index)?.json === json) return;
    this.#isInDoubt = true;
    try {
      this.#stored.set(await this.#write(stored, gzipSync(json).toString('base64'), signal));
    } catch (error) {
      for (const grant of grants) grant.undo();
      throw error;
    }
    this.#isInDoubt = false;
    for (const grant of grants) grant.confirm();
  }

  #entryIn(stored: ConfigMap | undefined, index: number): Unpacked | undefined {
    const packed = stored?.binaryData?.[index] ?? '';
    if (this.#unpacked.get(index)?.packed !== packed) this.#unpacked.set(index, unpack(packed));
    return this.#unpacked.get(index);
  }

  #write(stored: ConfigMap | undefined, entry: string, signal: AbortSignal): Promise<ConfigMap> {
    const { client } = this.#options;
    const { index, count } = this.#share;
    if (!stored)
      return client.create(resources.configMaps, { metadata: this.#ref, binaryData: { [index]: entry } }, { signal });
    const { resourceVersion } = stored.metadata;
    const spent = Object.keys(stored.binaryData ?? {}).filter((key) => Number(key) >= count);
    const binaryData = { ...Object.fromEntries(spent.map((key) => [key, null])), [index]: entry };
    // A write that changes nothing would keep the version, and so let an earlier one through.
    const body = { metadata: { resourceVersion }, data: { follows: resourceVersion }, binaryData };
    return client.patch(resources.configMaps, this.#ref, { type: 'merge', body }, { signal });
  }
}

/** A lock's name may be of any length, and all of them share the one ConfigMap. */
function digestOf(lockName: string): string {
  return hash('sha256', lockName, 'base64url').slice(0, 16);
}

/** One that cannot be read counts as missing, until its replica writes it again. */
function unpack(packed: string): Unpacked {
  try {
    const json = gunzipSync(Buffer.from(packed, 'base64')).toString();
    return { packed, json, entry: JSON.parse(json) as Entry };
  } catch {
    return { packed };
  }
}
