import type { CallOptions } from '../client.ts';
import { isTransient, unlessNotFound } from '../errors.ts';
import type { Resource } from '../resources.ts';
import type { HttpKubeClient } from './http-client.ts';
import { apiPath } from './paths.ts';

export interface DiscoveredResource extends Resource {
  /** Its plural, singular and short names, and its kind in lower case. */
  readonly names: readonly string[];
}

interface ResourceList {
  resources?: { name: string; singularName?: string; shortNames?: string[]; kind: string; namespaced: boolean }[];
}

interface GroupList {
  groups: { name: string; versions: { version: string }[]; preferredVersion: { version: string } }[];
}

/** Finds out what the cluster serves. What was found is remembered and what was not is asked again, as CRDs come late. */
export class Discovery {
  readonly #client: Pick<HttpKubeClient, 'request'>;
  readonly #known = new Map<string, DiscoveredResource[]>();

  constructor(client: Pick<HttpKubeClient, 'request'>) {
    this.#client = client;
  }

  /** The resource of a manifest. */
  byKind(apiVersion: string, kind: string, options: CallOptions = {}): Promise<DiscoveredResource | undefined> {
    return this.#find(apiVersion, (resource) => resource.kind === kind, options);
  }

  /** The resource that kubectl would take `po`, `Pod`, `deployments.apps` or `deployments.v1.apps` for. */
  async byName(text: string, options: CallOptions = {}): Promise<DiscoveredResource | undefined> {
    const [name = '', ...rest] = text.toLowerCase().split('.');
    const qualifier = rest.join('.');
    const isNamed = (resource: DiscoveredResource): boolean => resource.names.includes(name);
    const core = qualifier ? undefined : await this.#find('v1', isNamed, options);
    if (core) return core;

    const { groups } = await this.#client.request<GroupList>({ path: '/apis', ...options });
    const apiVersions = groups.flatMap(({ name: group, versions, preferredVersion }) => {
      const asked = versions.filter(({ version }) => qualifier === `${version}.${group}`);
      const fitting = !qualifier || qualifier === group ? [preferredVersion, ...versions] : asked;
      return fitting.map(({ version }) => `${group}/${version}`);
    });
    let outage: unknown;
    for (const apiVersion of new Set(apiVersions)) {
      try {
        const found = await this.#find(apiVersion, isNamed, options);
        if (found) return found;
      } catch (error) {
        // One aggregated API that is down must not hide the groups after it.
        if (!isTransient(error)) throw error;
        outage = error;
      }
    }
    if (outage) throw outage;
    return undefined;
  }

  async #find(
    apiVersion: string,
    matches: (resource: DiscoveredResource) => boolean,
    options: CallOptions,
  ): Promise<DiscoveredResource | undefined> {
    const known = this.#known.get(apiVersion)?.find(matches);
    if (known) return known;
    const list = await unlessNotFound(this.#client.request<ResourceList>({ path: apiPath(apiVersion), ...options }));
    const served = (list?.resources ?? [])
      .filter(({ name }) => !name.includes('/'))
      .map(({ name, singularName, shortNames = [], kind, namespaced }) => {
        const names = [name, singularName || name, ...shortNames, kind.toLowerCase()];
        return { apiVersion, kind, plural: name, namespaced, names };
      });
    if (list) this.#known.set(apiVersion, served);
    return served.find(matches);
  }
}
