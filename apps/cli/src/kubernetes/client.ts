import { EventEmitter, on } from 'node:events';
import { STATUS_CODES } from 'node:http';
import {
  ApiException,
  type ConfigurationOptions,
  CoreV1Api,
  CustomObjectsApi,
  type KubeConfig,
  Observable,
  type ObservableMiddleware,
  PatchStrategy,
  Watch,
} from '@kubernetes/client-node';
import { messageOf, type KubernetesObject } from '@tiphys/core';
import {
  collectionPath,
  KubeError,
  objectPath,
  resources,
  type CallOptions,
  type FailureStatus,
  type KubeClient,
  type ListOptions,
  type ObjectList,
  type ObjectRef,
  type Patch,
  type Resource,
  type WatchEvent,
  type WatchOptions,
  type WriteOptions,
} from '@tiphys/kube';

const timeoutMs = 60_000;
const fieldManager = 'tiphys';

const patchStrategies = {
  merge: PatchStrategy.MergePatch,
  strategic: PatchStrategy.StrategicMergePatch,
  json: PatchStrategy.JsonPatch,
  apply: PatchStrategy.ServerSideApply,
};

/** Argo's objects and the logs of pods, through `@kubernetes/client-node`. A call that fails throws a KubeError. */
export class Client implements Pick<KubeClient, 'get' | 'list' | 'create' | 'patch' | 'watch'> {
  readonly #config: KubeConfig;
  readonly #objects: CustomObjectsApi;

  constructor(config: KubeConfig) {
    this.#config = config;
    this.#objects = config.makeApiClient(CustomObjectsApi);
  }

  get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef, options: CallOptions = {}): Promise<T> {
    return this.#call(options, (sending) => this.#objects.getNamespacedCustomObject(placeOf(resource, ref), sending));
  }

  list<T extends KubernetesObject>(resource: Resource<T>, options: ListOptions = {}): Promise<ObjectList<T>> {
    const { signal, namespace = '', continue: _continue, ...query } = options;
    const request = { ...kindOf(resource), namespace, _continue, ...query };
    return this.#call({ signal }, (sending) => this.#objects.listNamespacedCustomObject(request, sending));
  }

  create<T extends KubernetesObject>(resource: Resource<T>, body: T, options: CallOptions = {}): Promise<T> {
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
    { signal, ...query }: CallOptions & { container: string; tailLines: number },
  ): Promise<string> {
    return this.#call({ signal }, (sending) => {
      const { namespace, name } = placeOf(resources.pods, pod);
      return this.#config.makeApiClient(CoreV1Api).readNamespacedPodLog({ namespace, name, ...query }, sending);
    });
  }

  async #call<T>(
    options: CallOptions & { contentType?: string },
    send: (sending: ConfigurationOptions) => Promise<T>,
  ): Promise<T> {
    const { signal, contentType } = options;
    const middleware: ObservableMiddleware = {
      pre(request) {
        request.setSignal(AbortSignal.any([AbortSignal.timeout(timeoutMs), ...(signal ? [signal] : [])]));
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
  const [group = '', version = ''] = apiVersion.split('/');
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
