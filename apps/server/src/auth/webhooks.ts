import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { isRecord, readYaml } from '@tiphys/core';
import { isForbidden, isNotFound, resources, type HttpKubeClient, type Logger } from '@tiphys/kube';
import { ApiError } from '../errors.ts';
import type { Accounts } from './accounts.ts';
import type { HeaderOf } from './credentials.ts';
import type { Caller } from './modes.ts';

export interface Delivery {
  namespace: string;
  header: HeaderOf;
  body: Buffer;
}

const clientsSecret = 'argo-workflows-webhook-clients';

const signature = (algorithm: string, secret: string, body: Buffer): string =>
  `${algorithm}=${createHmac(algorithm, secret).update(body).digest('hex')}`;

/** For each type of sender: the header that names its event, and what proves that it knows the secret. */
const senders = new Map<string, { eventHeader: string; verify(secret: string, delivery: Delivery): boolean }>([
  [
    'github',
    {
      eventHeader: 'x-github-event',
      verify: (secret, { header, body }) => isSame(header('x-hub-signature-256'), signature('sha256', secret, body)),
    },
  ],
  [
    'gitlab',
    { eventHeader: 'x-gitlab-event', verify: (secret, { header }) => isSame(header('x-gitlab-token'), secret) },
  ],
  [
    'bitbucket',
    {
      eventHeader: 'x-event-key',
      verify: (secret, { header, body }) =>
        isSame(header('x-hub-signature'), signature('sha256', secret, body)) || isSame(header('x-hook-uuid'), secret),
    },
  ],
  [
    'bitbucketserver',
    {
      eventHeader: 'x-event-key',
      verify: (secret, { header, body }) => isSame(header('x-hub-signature'), signature('sha256', secret, body)),
    },
  ],
]);

/** The headers that hold a secret itself. Bindings must not see them. */
export const secretHeaders: ReadonlySet<string> = new Set(['x-gitlab-token', 'x-hook-uuid']);

export function isWebhook(header: HeaderOf): boolean {
  return !header('authorization') && senders.values().some(({ eventHeader }) => header(eventHeader));
}

/** Verifies deliveries against the clients that their namespace lists, each under its service account's name. */
export class Webhooks {
  readonly #own: HttpKubeClient;
  readonly #accounts: Accounts;
  readonly #logger: Logger;

  constructor(own: HttpKubeClient, accounts: Accounts, logger: Logger) {
    this.#own = own;
    this.#accounts = accounts;
    this.#logger = logger;
  }

  async callerOf(delivery: Delivery): Promise<Caller> {
    const { namespace } = delivery;
    const [name] =
      Object.entries(await this.#clientsIn(namespace)).find(([, client]) => isSender(client, delivery)) ?? [];
    // One answer for every cause, so that a stranger learns nothing about the namespace.
    if (!name) throw new ApiError('Unauthenticated', `No client in the Secret ${clientsSecret} verifies this webhook.`);
    return this.#accounts.actingAs({ namespace, name }, { subject: `system:serviceaccount:${namespace}:${name}` });
  }

  async #clientsIn(namespace: string): Promise<Record<string, string>> {
    try {
      return (await this.#own.get(resources.secrets, { namespace, name: clientsSecret })).data ?? {};
    } catch (error) {
      if (!isNotFound(error) && !isForbidden(error)) throw error;
      this.#logger.warn({ namespace, err: error }, 'A webhook came for a namespace whose clients cannot be read');
      return {};
    }
  }
}

function isSender(base64: string, delivery: Delivery): boolean {
  try {
    const client = readYaml(Buffer.from(base64, 'base64').toString());
    if (!isRecord(client) || typeof client.type !== 'string') return false;
    const secret = typeof client.secret === 'number' ? String(client.secret) : client.secret;
    return typeof secret === 'string' && secret !== '' && senders.get(client.type)?.verify(secret, delivery) === true;
  } catch {
    // One malformed client must not lock the others out, and its text must not reach a log.
    return false;
  }
}

function isSame(given: string | undefined, wanted: string): boolean {
  return given !== undefined && timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', wanted, 'buffer'));
}
