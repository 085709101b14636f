import type { Socket } from 'node:net';
import { callbackify, promisify } from 'node:util';
import type { DatabaseConfig } from '@tiphys/core';
import { MysqlDialect, sql } from 'kysely';
import mysql from 'mysql2';
import { codeOf, connectTimeoutMs, defaultPoolSize, type Credentials, type Dialect } from './dialect.ts';
import { withFallback, type Pool } from './fallback.ts';

const appliedCodes = ['ER_TABLE_EXISTS_ERROR', 'ER_DUP_FIELDNAME', 'ER_DUP_KEYNAME', 'ER_CANT_DROP_FIELD_OR_KEY'];

export const dialect: Dialect = {
  name: 'mysql',
  connect(config, credentials) {
    const tls = config.mysql?.options?.tls ?? 'preferred';
    const ssl = tls === 'false' ? undefined : { rejectUnauthorized: tls === 'true', verifyIdentity: tls === 'true' };
    const fallback = tls === 'preferred' ? openPool(config, credentials, undefined) : undefined;
    const lacksTls = (error: unknown): boolean => codeOf(error) === 'HANDSHAKE_NO_SSL_SUPPORT';
    const pool = withFallback(openPool(config, credentials, ssl), fallback, lacksTls);
    return new MysqlDialect({ pool: { getConnection: callbackify(pool.connect), end: callbackify(pool.end) } });
  },
  isLoginError: (error) => codeOf(error) === 'ER_ACCESS_DENIED_ERROR',
  isAlreadyApplied: (error) => appliedCodes.includes(codeOf(error)),
  lockMigrations: sql`select get_lock('tiphys migrations', 86400)`,
  unlockMigrations: sql`select release_lock('tiphys migrations')`,

  onDuplicate([first], { column, value } = { column: first, value: sql.id(first) }) {
    return sql`on duplicate key update ${sql.id(column)} = ${value}`;
  },
  exact: (text) => sql`cast(${text} as binary)`,
  integer: (text) => sql`case when ${text} regexp '^[0-9]{1,19}$' then cast(${text} as unsigned) end`,
  isNoneOf: (column, values) => sql`${column} not in (${sql.join(values)})`,

  jsonText: (column) => sql`cast(${column} as char)`,
  jsonValues(column, paths) {
    const values = paths.map((path) => sql`json_extract(${column}, ${sql.lit(`$.${path}`)})`);
    return sql`cast(json_array(${sql.join(values)}) as char)`;
  },
  annotation: (column, key) =>
    sql`cast(json_extract(${column}, ${sql.lit(`$.metadata.annotations."${key}"`)}) as char)`,
  escapeJson: (json) => json,
  unescapeJson: (json) => json,
};

function openPool(
  config: DatabaseConfig,
  { user, password }: Credentials,
  ssl: mysql.SslOptions | undefined,
): Pool<mysql.PoolConnection> {
  const { host, port, database } = config.mysql ?? {};
  const { maxOpenConns, maxIdleConns } = config.connectionPool ?? {};
  let sockets = 0;
  const pool = mysql.createPool({
    host,
    port: port || 3306,
    database,
    user: user.reveal(),
    password: password.reveal(),
    ssl,
    charset: 'utf8mb4',
    jsonStrings: true,
    keepAliveInitialDelay: 30_000,
    connectTimeout: connectTimeoutMs(config),
    connectionLimit: maxOpenConns || defaultPoolSize,
    maxIdle: maxIdleConns ?? 1,
  });
  pool.on('connection', (connection) => {
    sockets++;
    (connection as unknown as { stream: Socket }).stream.once('close', () => sockets--);
    // The driver escapes values with backslashes, so the server must read them that way.
    connection.query("set session sql_mode = replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')", (error) => {
      if (error) connection.destroy();
    });
  });
  return {
    connect: promisify(pool.getConnection.bind(pool)),
    isConnected: () => sockets > 0,
    end: () => pool.promise().end(),
  };
}
