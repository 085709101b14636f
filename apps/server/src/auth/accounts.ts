import type { HttpKubeClient } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { LRUCache } from 'lru-cache';
import type { Identity } from './identity.ts';
import type { Caller } from './modes.ts';

export interface Account {
  namespace: string;
  name: string;
}

/** The shortest life that Kubernetes gives a token. One is used for half of it. */
const tokenLifeSeconds = 600;

/** Lets a caller who has no Kubernetes token, and whom the server has verified itself, act as a service account. */
export class Accounts {
  readonly #own: LibraryClient;
  readonly #relay: HttpKubeClient;
  readonly #tokens = new LRUCache<string, string, Account>({
    max: 1000,
    ttl: (tokenLifeSeconds * 1000) / 2,
    fetchMethod: (_key, _stale, { context }) => this.#own.accountToken(context, tokenLifeSeconds),
  });

  constructor(own: LibraryClient, relay: HttpKubeClient) {
    this.#own = own;
    this.#relay = relay;
  }

  async actingAs(account: Account, identity: Identity): Promise<Caller> {
    const key = `account/${account.namespace}/${account.name}`;
    const token = await this.#tokens.forceFetch(key, { context: account });
    return {
      key,
      kube: this.#relay.withAuthorization(`Bearer ${token}`),
      identity: { ...identity, serviceAccountName: account.name, serviceAccountNamespace: account.namespace },
    };
  }
}
