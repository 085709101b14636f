import { hash } from 'node:crypto';
import type { Secret } from '@tiphys/core';
import { isForbidden, isUnauthorized, type HttpKubeClient } from '@tiphys/kube';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../errors.ts';
import type { Identity } from './identity.ts';

export interface Caller {
  identity: Identity;
  /** Acts as the caller. */
  kube: HttpKubeClient;
  /** The same for callers with the same rights. It is no credential. */
  key: string;
  /** Who the caller is in one namespace, where that can differ. */
  within?: (namespace: string) => Promise<Caller>;
}

/** Returns nothing for a credential that is not of its kind, and throws for one that is but does not hold. */
export type AuthMode = (authorization: Secret | undefined) => Promise<Caller> | undefined;

/** The modes that rest on Kubernetes's own credentials. `own` is the server's own client. */
export const authModes = {
  client(own: HttpKubeClient): AuthMode {
    const callerFor = remembering();
    return (authorization) => {
      const header = authorization?.reveal() ?? '';
      if (!/^(Bearer|Basic) [!-~]/i.test(header)) return undefined;
      return callerFor(hash('sha256', header), own.withAuthorization(header));
    };
  },

  server(own: HttpKubeClient): AuthMode {
    const callerFor = remembering();
    return () => callerFor('server', own);
  },
};

/** In the order in which they are tried. */
export const authModeNames = ['sso', 'client', 'server'] as const;
export type AuthModeName = (typeof authModeNames)[number];

export async function authenticate(modes: readonly AuthMode[], authorization: Secret | undefined): Promise<Caller> {
  for (const mode of modes) {
    const caller = await mode(authorization);
    if (caller) return caller;
  }
  throw new ApiError('Unauthenticated', 'A token is required. Send the header "Authorization: Bearer TOKEN".');
}

/** Asks Kubernetes who a client is, and remembers the answer as long as Kubernetes itself does. */
function remembering(): (key: string, kube: HttpKubeClient) => Promise<Caller> {
  const identities = new LRUCache<string, Identity, HttpKubeClient>({
    max: 10_000,
    ttl: 10_000,
    fetchMethod: (_key, _stale, { context }) => identify(context),
  });
  return async (key, kube) => ({ key, kube, identity: await identities.forceFetch(key, { context: kube }) });
}

interface SelfSubjectReview {
  status: { userInfo: { username: string; groups?: string[] } };
}

async function identify(kube: HttpKubeClient): Promise<Identity> {
  const path = '/apis/authentication.k8s.io/v1/selfsubjectreviews';
  const review = await kube.request<SelfSubjectReview>({ method: 'POST', path, body: {} }).catch((error: unknown) => {
    // Kubernetes takes a scheme that it does not know for an anonymous caller, who may not even ask this.
    if (!isUnauthorized(error) && !isForbidden(error)) throw error;
  });
  if (!review || review.status.userInfo.username === 'system:anonymous') {
    throw new ApiError('Unauthenticated', 'Kubernetes does not accept this token. It may have expired.');
  }
  const { username: subject, groups } = review.status.userInfo;
  const [, serviceAccountNamespace, serviceAccountName] = /^system:serviceaccount:([^:]+):(.+)$/.exec(subject) ?? [];
  return { subject, groups, serviceAccountName, serviceAccountNamespace };
}
