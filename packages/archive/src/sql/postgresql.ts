import type { ConnectionOptions } from 'node:tls';
import { parseDuration, type DatabaseConfig } from '@tiphys/core';
import { PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { codeOf, connectTimeoutMs, defaultPoolSize, type Dialect } from './dialect.ts';

/** `jsonb` cannot hold U+0000. This is what Argo stores in its place. */
const nullCharacter = 'ARGO_POSTGRES_NULL_REPLACEMENT';

export const dialect: Dialect = {
  name: 'postgresql',
  connect(config, { user, password }) {
    const { host, port, database } = config.postgresql ?? {};
    const { maxOpenConns, maxIdleConns, connMaxLifetime = 0 } = config.connectionPool ?? {};
    const pool = new pg.Pool({
      host,
      port: port || 5432,
      database,
      user: user.reveal(),
      password: () => password.reveal(),
      ssl: tlsOf(config),
      application_name: 'tiphys',
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      connectionTimeoutMillis: connectTimeoutMs(config),
      max: maxOpenConns || defaultPoolSize,
      min: maxIdleConns ?? 1,
      maxLifetimeSeconds: parseDuration(connMaxLifetime) / 1000,
    });
    // A broken connection fails its query, if it has one, and is replaced. Unheard, these events end the process.
    pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    return new PostgresDialect({ pool });
  },
  isLoginError: (error) => codeOf(error).startsWith('28'),
  // A migration is one transaction here.
  isAlreadyApplied: () => false,
  lockMigrations: sql`select pg_advisory_lock(hashtext('tiphys migrations'))`,
  unlockMigrations: sql`select pg_advisory_unlock(hashtext('tiphys migrations'))`,

  onDuplicate(key, update) {
    const action = update ? sql`update set ${sql.id(update.column)} = ${update.value}` : sql`nothing`;
    return sql`on conflict (${sql.join(key.map((column) => sql.id(column)))}) do ${action}`;
  },
  exact: (text) => sql`${text}`,
  integer: (text) => sql`case when ${text} ~ '^[0-9]{1,19}$' then cast(${text} as numeric) end`,
  isNoneOf: (column, values) => sql`${column} <> all(${values}::text[])`,

  jsonText: (column) => sql`${column}::text`,
  jsonValues(column, paths) {
    const values = paths.map((path) => sql`whole #> ${sql.lit(`{${path.replaceAll('.', ',')}}`)}`);
    // The inner query decompresses a large value once, and not once for each path.
    return sql`(select jsonb_build_array(${sql.join(values)})::text from (select ${column} #> '{}' as whole offset 0) once)`;
  },
  escapeJson: (json) => json.replaceAll(/\\(?:\\|u0000)/g, (found) => (found === '\\\\' ? found : nullCharacter)),
  unescapeJson: (json) => json.replaceAll(nullCharacter, '\\u0000'),
};

function tlsOf({ postgresql }: DatabaseConfig): ConnectionOptions | false {
  const mode = postgresql?.ssl ? postgresql.sslMode || 'require' : 'disable';
  if (mode === 'disable') return false;
  if (mode === 'require') return { rejectUnauthorized: false };
  return mode === 'verify-ca' ? { checkServerIdentity: () => undefined } : {};
}
