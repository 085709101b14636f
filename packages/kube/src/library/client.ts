import { EventEmitter, on } from 'node:events';
import { STATUS_CODES } from 'node:http';
import type { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { ApiException } from '@kubernetes/client-node/dist/gen/apis/exception.js';
import type { ConfigurationOptions } from '@kubernetes/client-node/dist/gen/configuration.js';
import type { Middleware } from '@kubernetes/client-node/dist/gen/middleware.js';
import { Observable } from '@kubernetes/client-node/dist/gen/rxjsStub.js';
import {
  ObjectCoreV1Api as CoreV1Api,
  ObjectCustomObjectsApi as CustomObjectsApi,
} from '@kubernetes/client-node/dist/gen/types/ObjectParamAPI.js';
import { PatchStrategy } from '@kubernetes/client-node/dist/patch.js';
import { Watch } from '@kubernetes/client-node/dist/watch.js';
import { messageOf, type KubernetesObject } from '@tiphys/core';
import type {
  CallOptions,
  KubeClient,
  ListOptions,
  ObjectList,
  ObjectRef,
  Patch,
  WatchEvent,
  WatchOptions,
  WriteOptions,
} from '../client.ts';
import { KubeError, type FailureStatus } from '../errors.ts';
import { collectionPath, objectPath } from '../http/paths.ts';
import { resources, type Resource } from '../resources.ts';

const timeoutMs = 60_000;
const fieldManager = 'tiphys';

const patchStrategies = {
  merge: PatchStrategy.MergePatch,
  strategic: PatchStrategy.StrategicMergePatch,
  json: PatchStrategy.JsonPatch,
  apply: PatchStrategy.ServerSideApply,
};

/** A call that fails throws a KubeError. Objects go through the library's untyped API, which drops no field. */
export class LibraryClient implements Pick<KubeClient, 'get' | 'list' | 'create' | 'patch' | 'watch'> {
  readonly #config: KubeConfig;
  readonly #objects: CustomObjectsApi;
  readonly #core: CoreV1Api;

  constructor(config: KubeConfig) {
    this.#config = config;
    this.#objects = config.makeApiClient(CustomObjectsApi);
    this.#core = config.makeApiClient(CoreV1Api);
  }

  get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef, options: CallOptions = {}): Promise<T> {
    return this.#call(options, (sending) => this.#objects.getNamespacedCustomObject(placeOf(resource, ref), sending));
  }

  list<T extends KubernetesObject>(resource: Resource<T>, options: ListOptions = {}): Promise<ObjectList<T>> {
    const { signal, namespace = '', continue: _continue, ...query } = options;
    const request = { ...kindOf(resource), namespace, _continue, ...query };
    return this.#call({ signal }, (sending) => this.#objects.listNamespacedCustomObject(request, sending));
  }

  create<T extends KubernetesObject>(resource: Resource<T>, object: NoInfer<T>, options: CallOptions = {}): Promise<T> {
    const body = { apiVersion: resource.apiVersion, kind: resource.kind, ...object };
    const request = { ...kindOf(resource), namespace: body.metadata.namespace ?? '', body, fieldManager };
    return this.#call(options, (sending) => this.#objects.createNamespacedCustomObject(request, sending));
  }

  patch<T extends KubernetesObject>(
    resource: Resource<T>,
    ref: ObjectRef,
    patch: Patch,
    options: WriteOptions = {},
  ): Promise<T> {
    return this.#call({ ...options, contentType: patchStrategies[patch.type] }, (sending) => {
      const force = patch.type === 'apply' ? patch.force : undefined;
      const request = {
        ...placeOf(resource, ref),
        body: patch.body,
        force,
        fieldManager,
        dryRun: options.dryRun ? 'All' : undefined,
      };
      return resource.namespaced
        ? this.#objects.patchNamespacedCustomObject(request, sending)
        : this.#objects.patchClusterCustomObject(request, sending);
    });
  }

  async *watch<T extends KubernetesObject>(
    resource: Resource<T>,
    options: WatchOptions = {},
  ): AsyncGenerator<WatchEvent<T>> {
    const { namespace, signal, onOpen, ...query } = options;
    const emitter = new EventEmitter();
    const events = on(emitter, 'event', { signal, close: ['end'] });
    let hasEnded = false;
    const connection = await new Watch(this.#config).watch(
      collectionPath(resource, namespace),
      query,
      (type, object: unknown) => emitter.emit('event', { type, object }),
      (error?: Error) => {
        hasEnded = true;
        // The library gives up a watch on which nothing comes for 30 s. The caller opens the next.
        const hasFailed = error && error.name !== 'TimeoutError' && emitter.listenerCount('error') > 0;
        emitter.emit(hasFailed ? 'error' : 'end', error);
      },
    );
    try {
      if (!hasEnded) onOpen?.();
      for await (const [event] of events as AsyncIterable<[WatchEvent<T> | { type: 'ERROR'; object: FailureStatus }]>) {
        if (event.type === 'ERROR') throw new KubeError(event.object);
        yield event;
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw this.#asKubeError(error);
    } finally {
      connection.abort();
    }
  }

  podLog(
    pod: ObjectRef,
    { signal, ...query }: CallOptions & { container: string; tailLines?: number },
  ): Promise<string> {
    return this.#call({ signal }, (sending) => {
      const { namespace, name } = placeOf(resources.pods, pod);
      return this.#core.readNamespacedPodLog({ namespace, name, ...query }, sending);
    });
  }

  async accountToken(account: ObjectRef, expirationSeconds: number): Promise<string> {
    const { namespace, name } = placeOf(resources.serviceAccounts, account);
    const request = { namespace, name, body: { spec: { audiences: [], expirationSeconds } } };
    const { status } = await this.#call({}, (sending) =>
      this.#core.createNamespacedServiceAccountToken(request, sending),
    );
    return status?.token ?? '';
  }

  async #call<T>(
    options: CallOptions & { contentType?: string },
    send: (sending: ConfigurationOptions) => Promise<T>,
  ): Promise<T> {
    const { signal, contentType } = options;
    const middleware: Middleware = {
      pre(request) {
        request.setSignal(AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]));
        // The core group has no name, and a path of its own.
        request.setUrl(request.getUrl().replace('/apis//', '/api/'));
        if (contentType) request.setHeaderParam('Content-Type', contentType);
        return new Observable(Promise.resolve(request));
      },
      post: (response) => new Observable(Promise.resolve(response)),
    };
    try {
      return await send({ middleware: [middleware], middlewareMergeStrategy: 'append' });
    } catch (error) {
      signal?.throwIfAborted();
      throw this.#asKubeError(error);
    }
  }

  #asKubeError(cause: unknown): KubeError {
    if (cause instanceof KubeError) return cause;
    if (cause instanceof ApiException) return new KubeError({ ...statusIn(cause), code: cause.code }, { cause });
    const { statusCode, message, cause: reason = cause } = cause as Error & { statusCode?: number };
    if (statusCode) return new KubeError({ code: statusCode, message }, { cause });
    const problem = `No usable reply from the Kubernetes API at ${this.#config.getCurrentCluster()?.server}: ${messageOf(reason)}`;
    return new KubeError({ code: 0, reason: 'Unreachable', message: problem }, { cause });
  }
}

function kindOf({ apiVersion, plural }: Resource): { group: string; version: string; plural: string } {
  const [version = '', group = ''] = apiVersion.split('/').reverse();
  return { group, version, plural };
}

function placeOf(resource: Resource, ref: ObjectRef): ReturnType<typeof kindOf> & Required<ObjectRef> {
  // It throws for a name such as `a/status`, which the library would send on.
  objectPath(resource, ref);
  return { ...kindOf(resource), namespace: ref.namespace ?? '', name: ref.name ?? '' };
}

/** The library keeps the API server's Status as text, and a proxy in between answers with text of its own. */
function statusIn({ code, body = '' }: ApiException<unknown>): Omit<FailureStatus, 'code'> {
  try {
    return JSON.parse(body as string) as FailureStatus;
  } catch {
    return { message: `${code} ${STATUS_CODES[code]} ${String(body).slice(0, 500)}`.trim() };
  }
}
