import type { ConnectionOptions } from 'node:tls';
import { messageOf, parseDuration, type DatabaseConfig } from '@tiphys/core';
import { PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { addressOf, codeOf, connectTimeoutMs, defaultPoolSize, type Credentials, type Dialect } from './dialect.ts';
import { withFallback, type Pool } from './fallback.ts';
import { reconnecting } from './reconnection.ts';

/** `jsonb` cannot hold U+0000. This is what Argo stores in its place. */
const nullCharacter = 'ARGO_POSTGRES_NULL_REPLACEMENT';

export const dialect: Dialect = {
  name: 'postgresql',
  async connect(config, credentials) {
    const [first, second] = transportsOf(config);
    const fallback = second === undefined ? undefined : openPool(config, credentials, second);
    const pool = withFallback(openPool(config, credentials, first), fallback, refusesTransport);
    return new PostgresDialect({ pool: { ...pool, connect: reconnecting(config, pool.connect), options: {} } });
  },
  needsNewConnections: (error) => /^(28...|25006)$/.test(codeOf(error)),
  // A migration is one transaction here.
  isAlreadyApplied: () => false,
  lockMigrations: sql`select pg_advisory_xact_lock(hashtext('tiphys migrations'))`,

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
  annotation: (column, key) => sql`(${column} #> ${sql.lit(`{metadata,annotations,${key}}`)})::text`,
  escapeJson: (json) => json.replaceAll(/\\(?:\\|u0000)/g, (found) => (found === '\\\\' ? found : nullCharacter)),
  unescapeJson: (json) => json.replaceAll(nullCharacter, '\\u0000'),
};

type Transport = ConnectionOptions | false;

const unverified: Transport = { rejectUnauthorized: false };

/** The ways to connect that each of libpq's modes tries, in order. */
const transports: Record<string, [Transport, Transport?]> = {
  disable: [false],
  allow: [false, unverified],
  prefer: [unverified, false],
  require: [unverified],
  'verify-ca': [{ checkServerIdentity: () => undefined }],
  'verify-full': [{}],
};

function transportsOf({ postgresql }: DatabaseConfig): [Transport, Transport?] {
  const { ssl, sslMode, azureToken, awsRDSToken } = postgresql ?? {};
  // The clouds ask for their token in the clear, and take it only over TLS.
  const hasToken = azureToken?.enabled || awsRDSToken?.enabled;
  const mode = ssl === false && !hasToken ? 'disable' : sslMode || (hasToken ? 'require' : 'prefer');
  return transports[mode] ?? [{}];
}

/** The server has no TLS, has none that Node speaks, or its pg_hba.conf has no entry for this kind of connection. */
function refusesTransport(error: unknown): boolean {
  return /^(28000|EPROTO|ERR_SSL_.*)$/.test(codeOf(error)) || messageOf(error).includes('does not support SSL');
}

function openPool(config: DatabaseConfig, { user, password }: Credentials, ssl: Transport): Pool<pg.PoolClient> {
  const { maxOpenConns, maxIdleConns, connMaxLifetime = 0 } = config.connectionPool ?? {};
  const pool = new pg.Pool({
    ...addressOf(config),
    database: config.postgresql?.database,
    user: user.reveal(),
    password: async () => (await password()).reveal(),
    ssl,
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
  return { connect: () => pool.connect(), isConnected: () => pool.totalCount > 0, end: () => pool.end() };
}
