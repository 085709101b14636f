import { connect as openSocket, type Socket } from 'node:net';
import { promisify } from 'node:util';
import { messageOf, parseDuration, type DatabaseConfig, type MysqlSettings } from '@tiphys/core';
import mysql from 'mysql2';
import { addressOf, connectTimeoutMs, defaultPoolSize } from './dialect.ts';
import type { Pool } from './fallback.ts';

const socketOptions = { noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 };

export function openPool(
  config: DatabaseConfig,
  settings: MysqlSettings,
  access: Pick<mysql.PoolOptions, 'user' | 'password' | 'ssl'>,
): Pool<mysql.PoolConnection> {
  const { maxOpenConns, maxIdleConns, connMaxLifetime = 0 } = config.connectionPool ?? {};
  const address = addressOf(config);
  const lifetimeMs = parseDuration(connMaxLifetime) || Infinity;
  const pool = mysql.createPool({
    ...address,
    // The driver does not tell TLS which IP address the certificate must have. Node reads this field instead.
    stream: () => Object.assign(openSocket({ ...address, ...socketOptions }), { _host: address.host }),
    ...access,
    database: config.mysql?.database,
    charset: 'utf8mb4',
    jsonStrings: true,
    // Without TLS, MySQL's default way to sign in encrypts the password with a key that the server sends.
    allowPublicKeyRetrieval: true,
    compress: settings.compresses,
    enableCleartextPlugin: settings.allowsCleartextPassword,
    connectAttributes: settings.attributes,
    connectTimeout: settings.connectTimeoutMs ?? connectTimeoutMs(config),
    connectionLimit: maxOpenConns || defaultPoolSize,
    maxIdle: maxIdleConns ?? 1,
  });
  let sockets = 0;
  pool.on('connection', (connection) => {
    sockets++;
    const socket = socketOf(connection).once('close', () => sockets--);
    socket.on('timeout', () => socket.destroy(new Error('no answer within the readTimeout')));
  });
  pool.on('acquire', (connection) => socketOf(connection).setTimeout(settings.silenceMs ?? 0));
  pool.on('release', (connection) => socketOf(connection).setTimeout(0));

  const expiries = new WeakMap<mysql.PoolConnection, number>();
  async function connect(): Promise<mysql.PoolConnection> {
    const connection = await promisify(pool.getConnection.bind(pool))();
    const expiry = expiries.get(connection);
    if (expiry === undefined) {
      await prepare(connection, settings);
      expiries.set(connection, Date.now() + lifetimeMs);
    } else if (expiry < Date.now()) {
      connection.destroy();
      return connect();
    }
    return connection;
  }
  return { connect, isConnected: () => sockets > 0, end: () => pool.promise().end() };
}

async function prepare(connection: mysql.PoolConnection, { variables }: MysqlSettings): Promise<void> {
  const run = (statement: string): Promise<unknown> => connection.promise().query(statement);
  try {
    for (const [name, value] of variables) {
      await run(`set ${name} = ${value}`).catch((error: unknown) => {
        throw new Error(`mysql.options.${name}: ${messageOf(error)}`);
      });
    }
    // The driver escapes values with backslashes, so the server must read them that way.
    await run("set session sql_mode = replace(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')");
  } catch (error) {
    connection.destroy();
    throw error;
  }
}

function socketOf(connection: object): Socket {
  return (connection as { stream: Socket }).stream;
}
