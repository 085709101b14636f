import type { DatabaseConfig, Secret } from '@tiphys/core';
import type { Dialect as KyselyDialect, Expression, RawBuilder } from 'kysely';

export type Fragment = RawBuilder<unknown>;

export interface Credentials {
  user: Secret;
  /** Asked for each new connection, since a cloud's token lasts minutes. */
  password: () => Promise<Secret>;
}

/** All that differs between PostgreSQL and MySQL. */
export interface Dialect {
  name: 'postgresql' | 'mysql';
  connect(config: DatabaseConfig, credentials: Credentials): Promise<KyselyDialect>;
  /** Whether the server turned the login down, or has become a read-only replica. */
  needsNewConnections(error: unknown): boolean;
  /** Whether a change to the schema failed because an earlier, interrupted migration had made it. */
  isAlreadyApplied(error: unknown): boolean;
  /** Within a transaction, keeps two controllers from migrating at once. */
  lockMigrations: Fragment;
  /** Where the lock does not end with the transaction. */
  unlockMigrations?: Fragment;

  /** The end of an insert that leaves an existing row alone, or else sets one of its columns. */
  onDuplicate(key: readonly [string, ...string[]], update?: { column: string; value: unknown }): Fragment;
  /** Text that compares byte by byte. */
  exact(text: Expression<unknown>): Fragment;
  /** Text as a number, or null if it is none. */
  integer(text: Expression<unknown>): Fragment;
  isNoneOf(column: Expression<unknown>, values: readonly string[]): Fragment;

  /** A JSON column as text, which keeps integers above 2^53. */
  jsonText(column: Expression<unknown>): Fragment;
  /** The values at some dotted paths of a JSON column, as the text of an array. */
  jsonValues(column: Expression<unknown>, paths: readonly string[]): Fragment;
  /** One annotation of a JSON column's object as JSON text, or null. */
  annotation(column: Expression<unknown>, key: string): Fragment;
  /** Make JSON text storable in the archive, and undo that. */
  escapeJson(json: string): string;
  unescapeJson(json: string): string;
}

export const defaultPoolSize = 10;

export function connectTimeoutMs({ connectionTimeoutSeconds }: DatabaseConfig): number {
  return (connectionTimeoutSeconds || 5) * 1000;
}

/** Without a `port`, Argo takes one in the `host`. */
export function addressOf({ postgresql, mysql }: DatabaseConfig): { host: string; port: number } {
  const { host = '', port } = postgresql ?? mysql ?? {};
  const [, name = host, given] = /^\[(.*)\](?::(\d+))?$/.exec(host) ?? /^([^:]*):(\d+)$/.exec(host) ?? [];
  return { host: name, port: port || Number(given ?? (postgresql ? 5432 : 3306)) };
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

/** Argo's columns have no time zone, and hold UTC. */
export function sqlTime(epochMs: number): string {
  return new Date(epochMs).toISOString().slice(0, 19).replace('T', ' ');
}
