import type { ObjectRef } from '../client.ts';
import { KubeError } from '../errors.ts';
import type { Resource } from '../resources.ts';

export type Query = Record<string, string | number | boolean | undefined>;

export function apiPath(apiVersion: string): string {
  const parts = apiVersion.split('/').map((part) => segment('API version', part));
  if (parts.length > 2) throw badRequest(`"${apiVersion}" is not a valid API version: it must be GROUP/VERSION`);
  return `/${parts.length === 1 ? 'api' : 'apis'}/${parts.join('/')}`;
}

/** The objects in one namespace or, without one, in all. */
export function collectionPath(resource: Resource, namespace: string | undefined): string {
  const scope = resource.namespaced && namespace ? `/namespaces/${segment('namespace', namespace)}` : '';
  return `${apiPath(resource.apiVersion)}${scope}/${segment('resource', resource.plural)}`;
}

/** The objects in one namespace, never in all. */
export function namespacedPath(resource: Resource, namespace: string | undefined): string {
  if (resource.namespaced && !namespace) throw badRequest(`a namespace is required for ${resource.plural}`);
  return collectionPath(resource, namespace);
}

export function objectPath(resource: Resource, ref: ObjectRef, subresource?: string): string {
  const path = `${namespacedPath(resource, ref.namespace)}/${segment('resource name', ref.name)}`;
  return subresource ? `${path}/${segment('subresource', subresource)}` : path;
}

export function withQuery(path: string, query: Query = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== '') search.set(name, String(value));
  }
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}

/** Escaping is not enough: the API server decodes a path before it splits it, so `a%2Flog` would name a subresource. */
function segment(what: string, text: string | undefined): string {
  if (!text) throw badRequest(`${what} may not be empty`);
  if (text === '.' || text === '..' || /[/%]/.test(text) || !text.isWellFormed()) {
    throw badRequest(`invalid ${what} ${JSON.stringify(text)}: it may not be "." or "..", or contain "/" or "%"`);
  }
  return encodeURIComponent(text);
}

function badRequest(message: string): KubeError {
  return new KubeError({ code: 400, reason: 'BadRequest', message });
}
