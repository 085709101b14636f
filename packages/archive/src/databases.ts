import { hash } from 'node:crypto';
import { DatabaseError, type DatabaseConfig, type DatabasesConfig } from '@tiphys/core';
import type { Persistence, Synchronization } from './open.ts';
import type { ConnectionOptions } from './sql/connection.ts';

export interface DatabasesOptions extends ConnectionOptions {
  /** The configuration as it is now. An edit takes effect at the next call. */
  config: () => DatabasesConfig;
  /** Reads a text that outlasts restarts and upgrades, and that no other installation has. Only writers need it. */
  readIdentity?: () => Promise<string | undefined>;
}

interface Opened<T> {
  settings: string;
  value: T;
}

/** The two databases that the configuration can name. Neither is connected to before it is used. */
export class Databases {
  readonly #options: DatabasesOptions;
  #identity?: string;
  #persistence?: Opened<Persistence>;
  #synchronization?: Opened<Synchronization>;

  constructor(options: DatabasesOptions) {
    this.#options = options;
  }

  async persistence(): Promise<Persistence> {
    const { persistence, instanceID = '' } = this.#options.config();
    const config = configured('persistence', persistence);
    const { openPersistence } = await import('./open.ts');
    this.#identity ??= (await this.#options.readIdentity?.()) ?? '';
    const installation = this.#identity && hash('sha256', this.#identity).slice(0, 12);
    const open = (): Persistence => openPersistence(config, { instanceId: instanceID, installation }, this.#options);
    this.#persistence = renewed(this.#persistence, [config, instanceID], open);
    return this.#persistence.value;
  }

  async synchronization(): Promise<Synchronization> {
    const config = configured('synchronization', this.#options.config().synchronization);
    const { openSynchronization } = await import('./open.ts');
    this.#synchronization = renewed(this.#synchronization, config, () => openSynchronization(config, this.#options));
    return this.#synchronization.value;
  }

  async close(): Promise<void> {
    await Promise.all([this.#persistence?.value.close(), this.#synchronization?.value.close()]);
  }
}

function configured<T extends DatabaseConfig>(key: string, config: T | undefined): T {
  if (!config) throw new DatabaseError(`No database is configured. Set "${key}" in the controller's ConfigMap.`);
  return config;
}

function renewed<T extends { close(): Promise<void> }>(
  last: Opened<T> | undefined,
  config: unknown,
  open: () => T,
): Opened<T> {
  const settings = JSON.stringify(config);
  if (last?.settings === settings) return last;
  void last?.value.close();
  return { settings, value: open() };
}
