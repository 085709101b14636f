import type { KubernetesObject } from '@tiphys/core';
import type { Resource } from './resources.ts';

/** Names one object. An object's `metadata` will do. A missing name, or a missing namespace where one is due, is refused. */
export interface ObjectRef {
  readonly namespace?: string;
  readonly name?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface GetOptions extends CallOptions {
  subresource?: string;
  resourceVersion?: string;
}

/** Which objects of a resource. Without a namespace it covers the whole cluster. */
export interface Selection {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

export interface ListOptions extends Selection, CallOptions {
  limit?: number;
  /** The `metadata.continue` of the page before. */
  continue?: string;
  resourceVersion?: string;
  resourceVersionMatch?: string;
}

export interface ObjectList<T> {
  metadata: { resourceVersion?: string; continue?: string; remainingItemCount?: number };
  items: T[];
}

export interface WriteOptions extends CallOptions {
  subresource?: string;
  dryRun?: boolean;
  fieldManager?: string;
  fieldValidation?: 'Ignore' | 'Warn' | 'Strict';
}

export type Patch =
  | { type: 'merge' | 'strategic'; body: object }
  | { type: 'json'; body: readonly object[] }
  /** Server-side apply, which needs a `fieldManager`. */
  | { type: 'apply'; body: object; force?: boolean };

export interface DeleteOptions extends CallOptions {
  preconditions?: { uid?: string; resourceVersion?: string };
  propagationPolicy?: 'Background' | 'Foreground' | 'Orphan';
  gracePeriodSeconds?: number;
  dryRun?: boolean;
}

export interface WatchOptions extends Selection, CallOptions {
  /** Report changes after this version. Without one, every object that exists comes first, as ADDED. */
  resourceVersion?: string;
  allowWatchBookmarks?: boolean;
  timeoutSeconds?: number;
  /** Called once the API server has accepted the watch. */
  onOpen?: () => void;
}

/** The object of a BOOKMARK holds nothing but `metadata.resourceVersion`. */
export interface WatchEvent<T> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK';
  object: T;
}

/**
 * The Kubernetes API, with plain JSON in and out. A call that fails throws a KubeError, and one that is aborted throws
 * its signal's reason. After a transient error a write may or may not have been applied.
 */
export interface KubeClient {
  get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef, options?: GetOptions): Promise<T>;
  /** One page, or everything when there is no `limit`. */
  list<T extends KubernetesObject>(resource: Resource<T>, options?: ListOptions): Promise<ObjectList<T>>;
  /** Creates the object in the namespace that its metadata names. */
  create<T extends KubernetesObject>(resource: Resource<T>, object: NoInfer<T>, options?: WriteOptions): Promise<T>;
  replace<T extends KubernetesObject>(resource: Resource<T>, object: NoInfer<T>, options?: WriteOptions): Promise<T>;
  patch<T extends KubernetesObject>(
    resource: Resource<T>,
    ref: ObjectRef,
    patch: Patch,
    options?: WriteOptions,
  ): Promise<T>;
  delete(resource: Resource, ref: ObjectRef, options?: DeleteOptions): Promise<void>;
  deleteCollection(resource: Resource, options: Selection & DeleteOptions): Promise<void>;
  /** Ends when the server closes the watch. An ERROR event, such as an expired version, is thrown. */
  watch<T extends KubernetesObject>(resource: Resource<T>, options?: WatchOptions): AsyncIterable<WatchEvent<T>>;
}

/** `namespace/name`, or the bare name of a cluster-scoped object: the key in caches and queues. */
export function keyOf({ namespace, name = '' }: ObjectRef): string {
  return namespace ? `${namespace}/${name}` : name;
}

export function refOf(key: string): { namespace?: string; name: string } {
  const slash = key.indexOf('/');
  return slash < 0 ? { name: key } : { namespace: key.slice(0, slash), name: key.slice(slash + 1) };
}

/** The pages of a list, which together are one consistent snapshot. */
export async function* listPages<T extends KubernetesObject>(
  client: Pick<KubeClient, 'list'>,
  resource: Resource<T>,
  options: Selection & CallOptions & { limit?: number } = {},
): AsyncGenerator<ObjectList<T>> {
  let token: string | undefined;
  do {
    const page = await client.list(resource, { ...options, limit: options.limit ?? 500, continue: token });
    yield page;
    token = page.metadata.continue;
  } while (token);
}
