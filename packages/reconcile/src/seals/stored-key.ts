import { createSecretKey, randomBytes, type KeyObject } from 'node:crypto';
import { isRecord, own, parseJson, type KubernetesSecret } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import type { ControllerOptions } from '../options.ts';

export const sealSecretName = 'workflow-controller-seal';
const keyBytes = 32;

export interface KeyEntry {
  key: KeyObject;
  /** While set, workflows that were created up to this time are still to be adopted. */
  adoptUntil?: string;
}

/** One instance's entry in the Secret that holds the keys of seals. A write fails if another came after the last read. */
export class StoredKey {
  readonly #client: ControllerOptions['client'];
  readonly #signal: AbortSignal;
  readonly #ref: { namespace: string; name: string };
  readonly #field: string;
  #secret: KubernetesSecret | undefined;

  constructor({ client, config, controllerNamespace }: ControllerOptions, signal: AbortSignal) {
    const { instanceID } = config();
    this.#client = client;
    this.#signal = signal;
    this.#ref = { namespace: controllerNamespace, name: sealSecretName };
    this.#field = instanceID ? `key.${instanceID}` : 'key';
  }

  /** An entry that cannot be read counts as lost. */
  async read(): Promise<KeyEntry | undefined> {
    this.#secret = await unlessNotFound(this.#client.get(resources.secrets, this.#ref, { signal: this.#signal }));
    try {
      const entry = parseJson(Buffer.from(own(this.#secret?.data, this.#field) ?? '', 'base64').toString());
      if (!isRecord(entry) || typeof entry.key !== 'string') return undefined;
      const key = createSecretKey(entry.key, 'base64');
      const adoptUntil = typeof entry.adoptUntil === 'string' ? entry.adoptUntil : undefined;
      return key.symmetricKeySize === keyBytes ? { key, adoptUntil } : undefined;
    } catch {
      return undefined;
    }
  }

  async create(adoptUntil: string | undefined): Promise<KeyEntry> {
    const entry = { key: createSecretKey(randomBytes(keyBytes)), adoptUntil };
    await this.write(entry);
    return entry;
  }

  /** Without an entry, removes it. */
  async write(entry: KeyEntry | undefined): Promise<void> {
    const options = { signal: this.#signal };
    const value = entry && btoa(JSON.stringify({ ...entry, key: entry.key.export().toString('base64') }));
    if (this.#secret) {
      const { resourceVersion } = this.#secret.metadata;
      const body = { metadata: { resourceVersion }, data: { [this.#field]: value ?? null } };
      this.#secret = await this.#client.patch(resources.secrets, this.#ref, { type: 'merge', body }, options);
    } else if (value) {
      const secret = { metadata: this.#ref, data: { [this.#field]: value } };
      this.#secret = await this.#client.create(resources.secrets, secret, options);
    }
  }
}
