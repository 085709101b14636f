import type { KubernetesObject } from '@tiphys/core';
import type {
  CallOptions,
  DeleteOptions,
  KubeClient,
  ListOptions,
  ObjectList,
  ObjectRef,
  Patch,
  Resource,
  Selection,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from '@tiphys/kube';
import { matcherOf, type Matcher } from './selection.ts';
import type { ApiServer, Write } from './server.ts';

export interface Call {
  verb: 'read' | 'create' | 'replace' | 'patch' | 'delete';
  resource: Resource;
  ref?: ObjectRef;
  signal: AbortSignal | undefined;
}

/** What lies between one process and the API server. */
export interface Link {
  readonly name: string;
  call<T>(call: Call, perform: () => T): Promise<T>;
  /** Resolves when the watch event for this write arrives, and rejects if the watch breaks first. */
  carry(write: Write): Promise<void>;
}

/** Replies and events share their objects with the server, for speed, so nobody may change them. */
export class SimulatedClient implements KubeClient {
  readonly #server: ApiServer;
  readonly #link: Link;

  constructor(server: ApiServer, link: Link) {
    this.#server = server;
    this.#link = link;
  }

  get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef, { signal }: CallOptions = {}): Promise<T> {
    return this.#link.call({ verb: 'read', resource, ref, signal }, () =>
      view(resource, this.#server.get(resource, ref)),
    );
  }

  list<T extends KubernetesObject>(resource: Resource<T>, options: ListOptions = {}): Promise<ObjectList<T>> {
    return this.#link.call({ verb: 'read', resource, signal: options.signal }, () => ({
      metadata: { resourceVersion: String(this.#server.version) },
      items: this.#select(resource, options).map((object) => view(resource, object)),
    }));
  }

  create<T extends KubernetesObject>(resource: Resource<T>, object: T, options: WriteOptions = {}): Promise<T> {
    return this.#write('create', resource, object.metadata, options, (by) => this.#server.create(by, resource, object));
  }

  replace<T extends KubernetesObject>(resource: Resource<T>, object: T, options: WriteOptions = {}): Promise<T> {
    return this.#write('replace', resource, object.metadata, options, (by) =>
      this.#server.replace(by, resource, object, options.subresource),
    );
  }

  patch<T extends KubernetesObject>(
    resource: Resource<T>,
    ref: ObjectRef,
    patch: Patch,
    options: WriteOptions = {},
  ): Promise<T> {
    return this.#write('patch', resource, ref, options, (by) =>
      this.#server.patch(by, resource, ref, patch, options.subresource),
    );
  }

  delete(resource: Resource, ref: ObjectRef, options: DeleteOptions = {}): Promise<void> {
    return this.#write('delete', resource, ref, options, (by) => this.#server.delete(by, resource, ref, options));
  }

  deleteCollection(resource: Resource, options: Selection & DeleteOptions): Promise<void> {
    return this.#write('delete', resource, {}, options, (by) => {
      for (const { metadata } of this.#select(resource, options)) this.#server.delete(by, resource, metadata, options);
    });
  }

  /**
   * An abort shows only at `wakeWatches` or the next write: a listener would keep a combined signal, and with it the whole run, in memory.
   */
  async *watch<T extends KubernetesObject>(
    resource: Resource<T>,
    options: WatchOptions = {},
  ): AsyncGenerator<WatchEvent<T>> {
    const { signal, resourceVersion, onOpen } = options;
    if (!resourceVersion) throw new Error('the simulated API server watches only from the version of a list');
    const matches = matcherOf(options);
    const history = await this.#link.call({ verb: 'read', resource, signal }, () => this.#server.history(resource));
    onOpen?.();

    let next = history.findLastIndex(({ version }) => version <= Number(resourceVersion)) + 1;
    for (;;) {
      signal?.throwIfAborted();
      const write = history[next];
      if (!write) {
        await this.#server.nextWrite(resource);
        continue;
      }
      next++;
      const event = eventOf(write, matches);
      if (!event) continue;
      await this.#link.carry(write);
      yield event as WatchEvent<T>;
    }
  }

  #select<T extends KubernetesObject>(resource: Resource<T>, selection: Selection): T[] {
    const all = this.#server.all(resource);
    return all.length > 0 ? all.filter(matcherOf(selection)) : all;
  }

  #write<T>(
    verb: Call['verb'],
    resource: Resource,
    ref: ObjectRef,
    { signal, dryRun }: WriteOptions,
    perform: (by: string) => T,
  ): Promise<T> {
    if (dryRun) throw new Error('the simulated API server has no dry runs');
    return this.#link.call({ verb, resource, ref, signal }, () => perform(this.#link.name));
  }
}

function view<T extends KubernetesObject>({ metadataOnly }: Resource<T>, object: T): T {
  return metadataOnly ? ({ metadata: object.metadata } as T) : object;
}

/** An object that leaves the selection is reported as it was before, under the version of the change. */
function eventOf({ before, after, version }: Write, matches: Matcher): WatchEvent<KubernetesObject> | undefined {
  const wasSelected = before !== undefined && matches(before);
  if (after && matches(after)) return { type: wasSelected ? 'MODIFIED' : 'ADDED', object: after };
  if (!wasSelected) return undefined;
  return { type: 'DELETED', object: { ...before, metadata: { ...before.metadata, resourceVersion: String(version) } } };
}
