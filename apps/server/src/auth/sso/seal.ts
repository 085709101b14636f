import { hash, randomBytes } from 'node:crypto';
import { isAlreadyExists, resources, unlessNotFound } from '@tiphys/kube';
import type { LibraryClient } from '@tiphys/kube/library';
import { EncryptJWT, jwtDecrypt, type JWTPayload } from 'jose';
import { LRUCache } from 'lru-cache';

/** A sealed value opens only for the purpose that it was made for. */
type Purpose = 'session' | 'sign-in';

const secretName = 'sso';

/** Encrypts what the browser holds for the server. Replicas share the key through a Secret; deleting it ends every session. */
export class Seal {
  readonly #keys: LRUCache<string, Uint8Array>;

  constructor(own: LibraryClient, namespace: string) {
    this.#keys = new LRUCache({ max: 1, ttl: 10_000, fetchMethod: () => loadKey(own, namespace) });
  }

  async close(purpose: Purpose, payload: JWTPayload, lifeMs: number): Promise<string> {
    return new EncryptJWT(payload)
      .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', zip: 'DEF' })
      .setIssuer('argo-server')
      .setAudience(purpose)
      .setExpirationTime(new Date(Date.now() + lifeMs))
      .encrypt(await this.#keys.forceFetch(secretName));
  }

  /** Nothing, if the text is forged, expired or sealed with an earlier key. */
  async open<T>(purpose: Purpose, sealed: string): Promise<(T & JWTPayload) | undefined> {
    const key = await this.#keys.forceFetch(secretName);
    const opened = await jwtDecrypt<T>(sealed, key, { audience: purpose, keyManagementAlgorithms: ['dir'] }).catch(
      () => undefined,
    );
    return opened?.payload;
  }
}

async function loadKey(own: LibraryClient, namespace: string): Promise<Uint8Array> {
  const metadata = { namespace, name: secretName };
  const secret =
    (await unlessNotFound(own.get(resources.secrets, metadata))) ??
    (await own
      .create(resources.secrets, { metadata, data: { key: randomBytes(32).toString('base64') } })
      .catch((error: unknown) => {
        if (!isAlreadyExists(error)) throw error;
        return own.get(resources.secrets, metadata);
      }));
  // Argo keeps another kind of key in this Secret, and it serves as well.
  const material = Object.values(secret.data ?? {}).join('');
  if (material.length < 32)
    throw new Error(`The Secret "${secretName}" holds no key. Delete it, and a new one is made.`);
  return hash('sha256', material, 'buffer');
}
