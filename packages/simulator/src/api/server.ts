import { formatTime, parseTime, type KubernetesObject, type Pod, type PodStatus } from '@tiphys/core';
import { keyOf, resources, type DeleteOptions, type ObjectRef, type Patch, type Resource } from '@tiphys/kube';
import { alreadyExists, conflict, invalid, notFound } from './failures.ts';
import { copy, copyChanges, isSameJson, jsonPatch, mergePatch } from './json.ts';

/** One change to one object. Nobody may modify the objects in it. */
export interface Write<T extends KubernetesObject = KubernetesObject> {
  by: string;
  at: number;
  version: number;
  resource: Resource;
  before: T | undefined;
  after: T | undefined;
  /** `after`, or the last state of an object that is gone. */
  object: T;
}

interface Table {
  objects: Map<string, KubernetesObject>;
  history: Write[];
  listeners: ((write: Write) => void)[];
  nextWrite?: PromiseWithResolvers<void>;
}

type WithStatus = KubernetesObject & { spec?: unknown; status?: unknown };

const withGeneration = new Set(['workflows', 'workflowtasksets']);
const withStatusSubresource: ReadonlySet<string> = new Set(['pods', 'workflowtasksets']);

/** The storage rules of a Kubernetes API server. Each write names its author, `by`. Objects are shared, not copied. */
export class ApiServer {
  version = 0;
  readonly #now: () => number;
  readonly #tables = new Map<string, Table>();
  readonly #listeners: ((write: Write) => void)[] = [];

  constructor(now: () => number) {
    this.#now = now;
  }

  /** A listener must not write before it has returned. */
  onWrite<T extends KubernetesObject>(resource: Resource<T>, listener: (write: Write<T>) => void): void {
    this.#table(resource).listeners.push(listener as (write: Write) => void);
  }

  onEveryWrite(listener: (write: Write) => void): void {
    this.#listeners.push(listener);
  }

  history(resource: Resource): readonly Write[] {
    return this.#table(resource).history;
  }

  nextWrite(resource: Resource): Promise<void> {
    return (this.#table(resource).nextWrite ??= Promise.withResolvers()).promise;
  }

  /** Lets every watch see whether it has been aborted. */
  wakeWatches(): void {
    for (const table of this.#tables.values()) wake(table);
  }

  find<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef): T | undefined {
    return this.#table(resource).objects.get(keyOf(ref)) as T | undefined;
  }

  get<T extends KubernetesObject>(resource: Resource<T>, ref: ObjectRef): T {
    const found = this.find(resource, ref);
    if (!found) throw notFound(resource, ref.name);
    return found;
  }

  all<T extends KubernetesObject>(resource: Resource<T>): T[] {
    return [...this.#table(resource).objects.values()] as T[];
  }

  create<T extends KubernetesObject>(by: string, resource: Resource<T>, given: T): T {
    if (this.find(resource, given.metadata)) throw alreadyExists(resource, given.metadata.name);
    const object: WithStatus = { ...copy(given), apiVersion: resource.apiVersion, kind: resource.kind };
    Object.assign(object.metadata, { uid: `uid-${this.version + 1}`, creationTimestamp: formatTime(this.#now()) });
    if (withGeneration.has(resource.plural)) object.metadata.generation = 1;
    if (withStatusSubresource.has(resource.plural)) delete object.status;
    if (resource.plural === 'pods') object.status = { phase: 'Pending' };
    return this.#commit(by, resource, undefined, object) as T;
  }

  replace<T extends KubernetesObject>(by: string, resource: Resource<T>, given: T, subresource?: string): T {
    const stored = this.get(resource, given.metadata);
    const { uid = stored.metadata.uid } = given.metadata;
    if (uid !== stored.metadata.uid) throw conflict('Precondition failed: UID');
    return this.#update(by, resource, stored, copyChanges(given, stored), subresource) as T;
  }

  patch<T extends KubernetesObject>(
    by: string,
    resource: Resource<T>,
    ref: ObjectRef,
    patch: Patch,
    subresource?: string,
  ): T {
    if (patch.type === 'apply') throw new Error('the simulated API server has no server-side apply');
    const stored = this.get(resource, ref);
    const patched = patch.type === 'json' ? jsonPatch(stored, patch.body) : mergePatch(stored, patch.body);
    return this.#update(by, resource, stored, copyChanges(patched as T, stored), subresource) as T;
  }

  delete(
    by: string,
    resource: Resource,
    ref: ObjectRef,
    { preconditions, gracePeriodSeconds }: DeleteOptions = {},
  ): void {
    const stored = this.get(resource, ref);
    const { metadata } = stored;
    for (const field of ['uid', 'resourceVersion'] as const) {
      if ((preconditions?.[field] ?? metadata[field]) !== metadata[field])
        throw conflict(`Precondition failed: ${field}`);
    }
    // Deleting again can only shorten the grace period.
    const earlier = metadata.deletionGracePeriodSeconds;
    const wanted = resource.plural === 'pods' ? gracePeriodOf(stored as Pod, gracePeriodSeconds) : 0;
    const grace = earlier === undefined ? wanted : Math.min(earlier, gracePeriodSeconds ?? earlier);
    if (grace === earlier) return;
    const deletedAt = (parseTime(metadata.deletionTimestamp) ?? this.#now()) - (earlier ?? 0) * 1000;
    // The time never moves into the past, so a forced deletion hides when the first was asked for.
    const dueAt = Math.max(deletedAt + grace * 1000, this.#now());
    const marks = { deletionTimestamp: formatTime(dueAt), deletionGracePeriodSeconds: grace };
    this.#commit(by, resource, stored, { ...stored, metadata: { ...metadata, ...marks } });
  }

  /** The scheduler's binding and the kubelet's status, in one write. */
  reportPod(stored: Pod, status: PodStatus): void {
    const spec = stored.spec && { ...stored.spec, nodeName: 'node' };
    const reported: Pod = { ...stored, metadata: { ...stored.metadata }, spec, status };
    this.#commit('kubelet', resources.pods, stored, reported);
  }

  #update(
    by: string,
    resource: Resource,
    stored: WithStatus,
    given: WithStatus,
    subresource?: string,
  ): KubernetesObject {
    const { uid, resourceVersion, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds } = stored.metadata;
    if ((given.metadata.resourceVersion ?? resourceVersion) !== resourceVersion)
      throw conflict('the object has been modified');
    const ignoresMetadata = subresource === 'status' && resource.plural !== 'pods';
    if (!ignoresMetadata && (given.metadata.uid ?? uid) !== uid) throw invalid('metadata.uid: field is immutable');

    const fixed = copy({ uid, resourceVersion, creationTimestamp, deletionTimestamp, deletionGracePeriodSeconds });
    const updated: WithStatus =
      subresource === 'status'
        ? { ...stored, metadata: { ...stored.metadata }, status: given.status }
        : { ...given, metadata: { ...given.metadata, ...fixed } };
    if (!subresource && withStatusSubresource.has(resource.plural)) updated.status = stored.status;
    const { generation } = stored.metadata;
    const counted = withStatusSubresource.has(resource.plural) ? (['spec'] as const) : (['spec', 'status'] as const);
    const isSame = counted.every((field) => isSameJson(updated[field], stored[field]));
    if (generation) updated.metadata.generation = isSame ? generation : generation + 1;
    return isSame && isSameJson(updated, stored) ? stored : this.#commit(by, resource, stored, updated);
  }

  #commit(
    by: string,
    resource: Resource,
    before: KubernetesObject | undefined,
    object: KubernetesObject,
  ): KubernetesObject {
    const table = this.#table(resource);
    const { metadata } = object;
    metadata.resourceVersion = String(++this.version);
    const isGone = metadata.deletionGracePeriodSeconds === 0 && !metadata.finalizers?.length;
    if (isGone) table.objects.delete(keyOf(metadata));
    else table.objects.set(keyOf(metadata), object);

    const write = {
      by,
      at: this.#now(),
      version: this.version,
      resource,
      before,
      after: isGone ? undefined : object,
      object,
    };
    table.history.push(write);
    wake(table);
    for (const listener of this.#listeners) listener(write);
    for (const listener of table.listeners) listener(write);
    return object;
  }

  #table({ plural }: Resource): Table {
    let table = this.#tables.get(plural);
    if (!table) this.#tables.set(plural, (table = { objects: new Map(), history: [], listeners: [] }));
    return table;
  }
}

function wake(table: Table): void {
  table.nextWrite?.resolve();
  table.nextWrite = undefined;
}

/** Only a pod that a kubelet may be running gets time to end. */
function gracePeriodOf({ spec, status }: Pod, asked: number | undefined): number {
  if (!spec?.nodeName || status?.phase === 'Succeeded' || status?.phase === 'Failed') return 0;
  return asked ?? spec.terminationGracePeriodSeconds ?? 30;
}
