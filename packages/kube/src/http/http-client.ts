import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { parseJson, type KubernetesObject } from '@tiphys/core';
import type {
  CallOptions,
  DeleteOptions,
  GetOptions,
  KubeClient,
  ListOptions,
  ObjectList,
  ObjectRef,
  Patch,
  Selection,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from '../client.ts';
import { systemClock, type Clock } from '../clock.ts';
import { KubeError, type FailureStatus } from '../errors.ts';
import { resources, type Resource } from '../resources.ts';
import type { Connection } from './connection.ts';
import { linesOf } from './lines.ts';
import { collectionPath, namespacedPath, objectPath, type Query } from './paths.ts';
import { asKubeError, exchange, type RawRequest, type TransportOptions } from './transport.ts';
import { WarmUp } from './warm-up.ts';

export interface HttpClientOptions {
  /** The API server also takes this for the default field manager. */
  userAgent?: string;
  /** The limit for a request, or for a stream to open. Default 60 s. */
  timeoutMs?: number;
  clock?: Clock;
}

export interface PodLogOptions extends CallOptions {
  container?: string;
  follow?: boolean;
  previous?: boolean;
  timestamps?: boolean;
  sinceSeconds?: number;
  sinceTime?: string;
  tailLines?: number;
  limitBytes?: number;
}

const patchTypes = {
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
  apply: 'application/apply-patch+yaml',
} satisfies Record<Patch['type'], string>;

export class HttpKubeClient implements KubeClient {
  readonly #transport: TransportOptions;

  constructor(connection: Connection, options: HttpClientOptions = {}) {
    const { userAgent = 'tiphys', timeoutMs = 60_000, clock = systemClock } = options;
    this.#transport = { connection, userAgent, timeoutMs, clock, warmUp: new WarmUp(clock) };
  }

  /** The namespace of the kubeconfig's context, or the pod's own. */
  get namespace(): string {
    return this.#transport.connection.namespace;
  }

  /** A client that shares the address and the agent of this one, and has no credential but the given header. */
  withAuthorization(authorization: string): HttpKubeClient {
    const { connection, ...options } = this.#transport;
    const credentials = { headers: { Authorization: authorization } };
    return new HttpKubeClient({ ...connection, credentials: async () => credentials }, options);
  }

  /** Closes every socket, those of clients made by `withAuthorization` too. Idle sockets never keep a process alive. */
  close(): void {
    this.#transport.connection.agent.destroy();
  }

  /** Any request whose reply is JSON. */
  request<T>(request: RawRequest): Promise<T> {
    return exchange(this.#transport, request, async (response) => parseJson(await text(response)) as T);
  }

  /** Any request whose reply is read as it comes. The caller reads the stream to its end or destroys it. */
  stream(request: RawRequest): Promise<Readable> {
    return exchange(this.#transport, request, (response) => response);
  }

  async podLogs(pod: ObjectRef, { signal, ...query }: PodLogOptions = {}): Promise<Readable> {
    return this.stream({ path: objectPath(resources.pods, pod, 'log'), query, headers: { Accept: '*/*' }, signal });
  }

  async get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef, options: GetOptions = {}): Promise<T> {
    const { subresource, resourceVersion, signal } = options;
    const path = objectPath(resource, ref, subresource);
    return this.request({ path, query: { resourceVersion }, headers: accept(resource), signal });
  }

  async list<T extends KubernetesObject>(resource: Resource<T>, options: ListOptions = {}): Promise<ObjectList<T>> {
    const { namespace, signal, ...query } = options;
    const path = collectionPath(resource, namespace);
    const list = await this.request<ObjectList<T>>({ path, query, headers: accept(resource, 'List'), signal });
    // Built-in kinds are listed without their type, though they are watched with it. An empty list of metadata is null.
    const items = (list.items ?? []).map((item) => (item.kind ? item : typed(resource, item)));
    return { metadata: list.metadata, items };
  }

  async create<T extends KubernetesObject>(
    resource: Resource<T>,
    object: NoInfer<T>,
    options: WriteOptions = {},
  ): Promise<T> {
    const path = options.subresource
      ? objectPath(resource, object.metadata, options.subresource)
      : namespacedPath(resource, object.metadata.namespace);
    return this.request({ method: 'POST', path, body: typed(resource, object), ...writing(resource, options) });
  }

  async replace<T extends KubernetesObject>(
    resource: Resource<T>,
    object: NoInfer<T>,
    options: WriteOptions = {},
  ): Promise<T> {
    const path = objectPath(resource, object.metadata, options.subresource);
    return this.request({ method: 'PUT', path, body: typed(resource, object), ...writing(resource, options) });
  }

  async patch<T extends KubernetesObject>(
    resource: Resource<T>,
    ref: ObjectRef,
    patch: Patch,
    options: WriteOptions = {},
  ): Promise<T> {
    const { query, headers, signal } = writing(resource, options);
    return this.request({
      method: 'PATCH',
      path: objectPath(resource, ref, options.subresource),
      query: { ...query, force: patch.type === 'apply' ? patch.force : undefined },
      headers: { ...headers, 'Content-Type': patchTypes[patch.type] },
      body: patch.body,
      signal,
    });
  }

  async delete(resource: Resource, ref: ObjectRef, options: DeleteOptions = {}): Promise<void> {
    await this.#delete(objectPath(resource, ref), {}, options);
  }

  async deleteCollection(resource: Resource, options: Selection & DeleteOptions): Promise<void> {
    const { namespace, labelSelector, fieldSelector, ...rest } = options;
    await this.#delete(namespacedPath(resource, namespace), { labelSelector, fieldSelector }, rest);
  }

  async *watch<T extends KubernetesObject>(
    resource: Resource<T>,
    options: WatchOptions = {},
  ): AsyncGenerator<WatchEvent<T>> {
    const { namespace, signal, onOpen, ...query } = options;
    const path = collectionPath(resource, namespace);
    const response = await this.stream({ path, query: { ...query, watch: true }, headers: accept(resource), signal });
    try {
      onOpen?.();
      for await (const line of linesOf(response)) {
        const event = parseJson(line) as WatchEvent<T> | { type: 'ERROR'; object: FailureStatus };
        if (event.type === 'ERROR') throw new KubeError(event.object);
        yield event;
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw asKubeError(error, this.#transport.connection);
    } finally {
      response.destroy();
    }
  }

  async #delete(path: string, query: Query, { signal, dryRun, ...rest }: DeleteOptions): Promise<void> {
    const body = { apiVersion: 'v1', kind: 'DeleteOptions', ...rest, dryRun: dryRun ? ['All'] : undefined };
    await exchange(this.#transport, { method: 'DELETE', path, query, body, signal }, text);
  }
}

function typed<T extends KubernetesObject>({ apiVersion, kind }: Resource<T>, object: T): T {
  return { apiVersion, kind, ...object };
}

function accept(resource: Resource, suffix: '' | 'List' = ''): Record<string, string> {
  if (!resource.metadataOnly) return {};
  return { Accept: `application/json;as=PartialObjectMetadata${suffix};g=meta.k8s.io;v=v1,application/json` };
}

function writing(resource: Resource, options: WriteOptions): Pick<RawRequest, 'query' | 'headers' | 'signal'> {
  const { dryRun, fieldManager, fieldValidation, signal } = options;
  const query = { dryRun: dryRun ? 'All' : undefined, fieldManager, fieldValidation };
  return { query, headers: accept(resource), signal };
}
