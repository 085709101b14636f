import type { Resource } from '@tiphys/kube';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../errors.ts';
import type { Caller } from './modes.ts';

/** A Kubernetes right. Without a namespace it covers the cluster, and without a name every object. */
export interface Permission {
  /** Any one of these is enough. */
  verbs: readonly string[];
  resource: Resource;
  subresource?: string;
  namespace?: string;
  name?: string;
}

/** What a caller needs for a request: only to be known, or a right for all that the request covers. */
export type Access<Request> = 'anyCaller' | ((request: Request) => Permission);

export function may(
  verbs: string | readonly string[],
  resource: Resource,
  { namespace, name }: { namespace?: string; name?: string },
): Permission {
  return { verbs: [verbs].flat(), resource, namespace: resource.namespaced ? namespace : undefined, name };
}

interface Question {
  caller: Caller;
  resourceAttributes: Record<string, string | undefined>;
}

/** Asks Kubernetes what callers may do. A yes is remembered for a moment; a no never is, so a new right counts at once. */
export class Authorizer {
  readonly #grants = new LRUCache<string, true, Question>({
    max: 50_000,
    ttl: 10_000,
    fetchMethod: async (_key, _stale, { context }) => (await review(context)) || undefined,
  });

  async require(caller: Caller, permission: Permission): Promise<void> {
    // The wider right comes first, as one answer about it serves every name.
    for (const name of new Set([undefined, permission.name])) {
      for (const verb of permission.verbs) if (await this.#isAllowed(caller, { ...permission, name }, verb)) return;
    }
    throw new ApiError('PermissionDenied', refusal(caller, permission));
  }

  #isAllowed(caller: Caller, permission: Permission, verb: string): Promise<true | undefined> {
    const { resource, subresource, namespace, name } = permission;
    const group = resource.apiVersion.split('/').at(-2);
    const resourceAttributes = { verb, group, resource: resource.plural, subresource, namespace, name };
    const key = caller.key + JSON.stringify(resourceAttributes);
    // No real object has so long a name, and remembering it would cost memory.
    if (key.length > 1000) throw new ApiError('InvalidArgument', 'The name or namespace is too long.');
    return this.#grants.fetch(key, { context: { caller, resourceAttributes } });
  }
}

async function review({ caller, resourceAttributes }: Question): Promise<boolean> {
  const { status } = await caller.kube.request<{ status: { allowed: boolean } }>({
    method: 'POST',
    path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
    body: { spec: { resourceAttributes } },
  });
  return status.allowed;
}

function refusal({ identity }: Caller, { verbs, resource, subresource, namespace }: Permission): string {
  const what = subresource ? `${resource.plural}/${subresource}` : resource.plural;
  const where = namespace ? `in namespace "${namespace}"` : 'across the cluster';
  return `Permission denied: "${identity.subject}" may not ${verbs.join(' or ')} ${what} ${where}. Ask for a role that allows it.`;
}
