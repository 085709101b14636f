import { labels, type KubernetesObject } from '@tiphys/core';
import { useSearchParams } from 'wouter';
import { route } from '../api/client.ts';

/** The path under which the server is offered, without its last slash. */
export function basePath(): string {
  return new URL(document.baseURI).pathname.slice(0, -1);
}

/** The sign-in page, which leads back to the present one. */
export function signInPath(): string {
  return route`/login?redirect=${location.pathname + location.search}`;
}

/** The workflow is gone from the cluster, and this is the archive's copy. */
export function isArchived({ metadata }: KubernetesObject): boolean {
  return metadata.labels?.[labels.archivingStatus] === 'Persisted';
}

/** Archived workflows can share a name, so they go by UID. */
export function workflowPath(workflow: KubernetesObject, view: Record<string, string> = {}): string {
  const { namespace, name, uid = '' } = workflow.metadata;
  const query = new URLSearchParams({ ...(isArchived(workflow) && { uid }), ...view }).toString();
  return route`/workflows/${namespace}/${name}` + (query && `?${query}`);
}

export function comparisonPath(...runs: KubernetesObject[]): string {
  const query = runs.map(({ metadata: { namespace, name, uid } }) => ['run', `${namespace}/${name}/${uid}`]);
  return `/compare?${new URLSearchParams(query).toString()}`;
}

export function listPath(section: string, namespace: string | undefined): string {
  return namespace ? route`/${section}/${namespace}` : route`/${section}`;
}

export type QueryChange = Record<string, string | readonly string[] | undefined>;

/** The URL's query, which holds all of a page's view. Changing it adds nothing to the history. */
export function useQuery(): [URLSearchParams, (change: QueryChange) => void] {
  const [, setQuery] = useSearchParams();
  // The router's own copy has been percent-decoded once too often.
  const current = (): URLSearchParams => new URLSearchParams(location.search);
  function change(values: QueryChange): void {
    const next = current();
    for (const [key, value] of Object.entries(values)) {
      next.delete(key);
      for (const each of [value ?? []].flat()) if (each) next.append(key, each);
    }
    setQuery(next, { replace: true });
  }
  return [current(), change];
}
