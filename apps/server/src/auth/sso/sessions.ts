import type { ServiceAccount } from '@tiphys/core';
import { isForbidden, metadataOf, resources } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { LRUCache } from 'lru-cache';
import { ApiError } from '../../errors.ts';
import type { Installation } from '../../operation.ts';
import type { Accounts } from '../accounts.ts';
import type { Identity } from '../identity.ts';
import type { AuthMode, Caller } from '../modes.ts';
import type { Claims } from './provider.ts';
import { bestAccount, type Match } from './rules.ts';
import type { Seal } from './seal.ts';

export const sessionPrefix = 'Bearer v2:';

export const rulesRequired =
  "sso.rbac.enabled is false, but nobody who signs in acts as the server's own account. An administrator must remove " +
  'that setting, and give a service account the annotation workflows.argoproj.io/rbac-rule ("true" admits everyone).';

export interface SessionOptions {
  own: LibraryClient;
  installation: Installation;
  accounts: Accounts;
  seal: Seal;
  /** Whether a namespace's own accounts may override the installation's. */
  delegates: boolean;
}

/** The auth mode of those who have signed on. Rules are applied at each call, so a changed one counts within 10 s. */
export function sessionMode({ own, installation, accounts, seal, delegates }: SessionOptions): AuthMode {
  const accountsIn = new LRUCache<string, ServiceAccount[]>({
    max: 1000,
    ttl: 10_000,
    fetchMethod: async (namespace) => (await own.list(metadataOf(resources.serviceAccounts), { namespace })).items,
  });

  async function matchIn(namespace: string, claims: Claims): Promise<Match | undefined> {
    try {
      return bestAccount(await accountsIn.forceFetch(namespace), claims);
    } catch (error) {
      if (!isForbidden(error)) throw error;
      // A namespace takes part by giving the server the right to list its accounts.
      if (namespace !== installation.namespace) return undefined;
      const remedy = `An administrator must bind the role argo-server-delegate to the server's account in "${namespace}".`;
      throw new ApiError('PermissionDenied', `The server may not read the sign-on rules. ${remedy}`);
    }
  }

  async function callerFor(sealed: string): Promise<Caller> {
    const claims = await seal.open<Claims>('session', sealed);
    if (!claims) throw new ApiError('Unauthenticated', 'The session has ended. Sign in again.');
    const identity = identityOf(claims);
    if (installation.config.sso?.rbac?.enabled === false) throw new ApiError('PermissionDenied', rulesRequired);

    const general = await matchIn(installation.namespace, claims);
    if (!general)
      throw new ApiError(
        'PermissionDenied',
        `No service account's rbac-rule matches "${claims.sub}". Ask an administrator to annotate one in "${installation.namespace}".`,
      );
    const within = async (namespace: string): Promise<Caller> => {
      const local = await matchIn(namespace, claims);
      return accounts.actingAs(local && local.precedence > general.precedence ? local : general, identity);
    };
    return { ...(await accounts.actingAs(general, identity)), within: delegates ? within : undefined };
  }

  return (authorization) => {
    const header = authorization?.reveal();
    return header?.startsWith(sessionPrefix) ? callerFor(header.slice(sessionPrefix.length)) : undefined;
  };
}

function identityOf({ sub, groups, name, email, email_verified, preferred_username }: Claims): Identity {
  return {
    issuer: 'argo-server',
    subject: sub,
    groups,
    name,
    email,
    emailVerified: email_verified,
    preferredUsername: preferred_username,
  };
}
