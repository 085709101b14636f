import { labels, type KubernetesObject } from '@tiphys/core';
import { isExpired, isTransient, isUnauthorized, listAndWatch } from '@tiphys/kube';
import type { ListAndWatchOptions, Observer, Resource, Selection } from '@tiphys/kube';
import type { ResourceRunnerOptions } from './ports.ts';

/** What a watch tells those who wait on it. */
export interface Listener {
  changed(object: KubernetesObject): void;
  /** Changes may have gone unseen, or the object has left the watch. Only reading it will tell. */
  unsure(): void;
  /** The watch is not allowed or not served. Nothing more will come. */
  refused(error: unknown): void;
}

/** Either the objects that carry a workflow's label, told apart by the node's, or one object by name. */
export type Interest = { resource: Resource; namespace: string | undefined } & (
  | { workflow: string; node: string }
  | { name: string }
);

/** A page is parsed whole, so a small one keeps memory low when thousands of objects are listed. */
const pageSize = 100;
/** Each watch holds a connection. Past this many, objects that are wanted by name share a watch on their whole type. */
const mostWatches = 32;

/** Shares one watch among all the steps that can use it, and keeps it open only while they do. It stores no objects. */
export class Watches {
  readonly #options: Pick<ResourceRunnerOptions, 'client' | 'clock' | 'logger'>;
  readonly #open = new Map<string, SharedWatch>();

  constructor(options: Pick<ResourceRunnerOptions, 'client' | 'clock' | 'logger'>) {
    this.#options = options;
  }

  /** The listener first hears `unsure`, once the watch would miss nothing. Returns the undoing. */
  subscribe(interest: Interest, listener: Listener): () => void {
    const { resource } = interest;
    const selection = this.#selectionFor(interest);
    const key = keyOf(resource, selection);
    const watch = this.#open.get(key) ?? this.#start(resource, selection);
    this.#open.set(key, watch);
    const route = 'name' in interest ? interest.name : interest.node;
    watch.add(route, listener);
    return () => {
      if (watch.remove(route, listener) === 0 && this.#open.get(key) === watch) this.#open.delete(key);
    };
  }

  #selectionFor(interest: Interest): Selection {
    const { resource, namespace } = interest;
    if (!('name' in interest)) return { namespace, labelSelector: `${labels.monitoredResource}=${interest.workflow}` };
    const named = { namespace, fieldSelector: `metadata.name=${interest.name.replaceAll(/[\\,=]/g, String.raw`\$&`)}` };
    return this.#open.size < mostWatches || this.#open.has(keyOf(resource, named)) ? named : { namespace };
  }

  #start(resource: Resource, selection: Selection): SharedWatch {
    const { client, clock, logger } = this.#options;
    const routeOf = ({ metadata }: KubernetesObject): string =>
      (selection.labelSelector ? metadata.labels?.[labels.monitoredResourceNodeId] : metadata.name) ?? '';
    logger.info({ resource: resource.plural, ...selection }, 'Opening a watch');
    return new SharedWatch({ client, clock, resource, pageSize, ...selection }, routeOf);
  }
}

function keyOf({ apiVersion, plural }: Resource, selection: Selection): string {
  return JSON.stringify([apiVersion, plural, selection]);
}

class SharedWatch {
  readonly #routes = new Map<string, Set<Listener>>();
  /** The route of each object's last event, by UID, to notice when another step takes its label. */
  readonly #lastRoutes = new Map<string | undefined, string>();
  readonly #routeOf: (object: KubernetesObject) => string;
  readonly #stop = new AbortController();
  #isListed = false;
  #refusal: { error: unknown } | undefined;

  constructor(options: ListAndWatchOptions<KubernetesObject>, routeOf: (object: KubernetesObject) => string) {
    this.#routeOf = routeOf;
    const observer: Observer<KubernetesObject> = {
      snapshot: (objects) => this.#list(objects),
      event: ({ type, object }) => {
        if (type !== 'BOOKMARK') this.#deliver(object, type === 'DELETED');
      },
      watching: () => {},
      failed: (error) => this.#failed(error),
    };
    void listAndWatch(options, observer, this.#stop.signal);
  }

  add(route: string, listener: Listener): void {
    this.#routes.set(route, (this.#routes.get(route) ?? new Set()).add(listener));
    if (this.#refusal) listener.refused(this.#refusal.error);
    else if (this.#isListed) listener.unsure();
  }

  /** Returns how many routes still have a listener. With none, the watch ends. */
  remove(route: string, listener: Listener): number {
    const listeners = this.#routes.get(route);
    listeners?.delete(listener);
    if (listeners?.size === 0) this.#routes.delete(route);
    if (this.#routes.size === 0) this.#stop.abort();
    return this.#routes.size;
  }

  async #list(objects: AsyncIterable<KubernetesObject>): Promise<void> {
    this.#lastRoutes.clear();
    for await (const object of objects) this.#deliver(object, false);
    this.#isListed = true;
    for (const listener of this.#everyListener()) listener.unsure();
  }

  #deliver(object: KubernetesObject, isGone: boolean): void {
    const { uid } = object.metadata;
    const route = this.#routeOf(object);
    const last = this.#lastRoutes.get(uid) ?? route;
    if (isGone) this.#lastRoutes.delete(uid);
    else this.#lastRoutes.set(uid, route);
    for (const listener of isGone || last !== route ? this.#listenersOf(last) : []) listener.unsure();
    for (const listener of isGone ? [] : this.#listenersOf(route)) listener.changed(object);
  }

  #failed(error: unknown): void {
    if (isTransient(error) || isExpired(error) || isUnauthorized(error)) return;
    this.#refusal = { error };
    this.#stop.abort();
    for (const listener of this.#everyListener()) listener.refused(error);
  }

  #listenersOf(route: string): Listener[] {
    return [...(this.#routes.get(route) ?? [])];
  }

  #everyListener(): Listener[] {
    return [...this.#routes.values()].flatMap((listeners) => [...listeners]);
  }
}
