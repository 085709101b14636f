import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Secret, type DatabaseConfig, type DatabasesConfig } from '@tiphys/core';
import { program } from '@tiphys/scripts';
import { sql } from 'kysely';
import { Databases } from '../databases.ts';
import { Connection } from '../sql/connection.ts';

export const serverKinds = ['postgresql', 'mariadb'] as const;
export type ServerKind = (typeof serverKinds)[number];

export interface TestDatabase {
  config: DatabaseConfig;
  query(text: string): Promise<Record<string, unknown>[]>;
  /** Opens it as the controller would. It is closed with the server. */
  open(config: () => DatabasesConfig): Databases;
}

export interface TestServer {
  createDatabase(): Promise<TestDatabase>;
  /** Stops the server for as long as the work takes. */
  whileDown(work: () => Promise<void>): Promise<void>;
  stop(): Promise<void>;
}

const readSecret = async (): Promise<Secret> => new Secret('argo');

/** A real server on loopback, with its data in a temporary folder. */
export async function startServer(kind: ServerKind): Promise<TestServer> {
  const folder = await mkdtemp(join(tmpdir(), `tiphys-${kind}-`));
  const port = await freePort();
  const [command = '', ...args] = await (kind === 'postgresql' ? postgresql : mariadb)(folder, port);
  const opened: { close(): Promise<void> }[] = [];

  function databaseNamed(database: string): TestDatabase {
    const secret = { name: 'login', key: 'any' };
    const server = { host: '127.0.0.1', port, database, userNameSecret: secret, passwordSecret: secret };
    const config = kind === 'postgresql' ? { postgresql: server } : { mysql: server };
    const noSchema = { versionTable: '', migrations: () => [{ version: 0, statements: [] }] as never };
    const connection = new Connection(config, noSchema, { readSecret, migrates: false });
    opened.push(connection);
    return {
      config,
      query: (text) => connection.use((session) => session.rows(sql.raw(text))),
      open(current) {
        const databases = new Databases({ config: current, readSecret, migrates: true });
        opened.push(databases);
        return databases;
      },
    };
  }
  const system = databaseNamed(kind === 'postgresql' ? 'postgres' : 'information_schema');

  async function start(): Promise<() => Promise<unknown>> {
    const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    const ended = once(child, 'exit');
    let log = '';
    child.stderr.on('data', (chunk) => (log = (log + String(chunk)).slice(-4000)));
    while (!(await system.query('select 1').catch(() => undefined))) {
      if (child.exitCode !== null || child.signalCode) throw new Error(`${kind} did not start:\n${log}`);
      await sleep(200);
    }
    return () => {
      child.kill(kind === 'postgresql' ? 'SIGINT' : 'SIGTERM');
      return ended;
    };
  }

  let end = await start();
  return {
    async createDatabase() {
      const name = `test_${randomBytes(4).toString('hex')}`;
      await system.query(`create database ${name} ${kind === 'mariadb' ? 'character set utf8mb4' : ''}`);
      return databaseNamed(name);
    },
    async whileDown(work) {
      await end();
      await work().finally(async () => (end = await start()));
    },
    async stop() {
      await Promise.all(opened.map((each) => each.close()));
      await end();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

async function postgresql(folder: string, port: number): Promise<string[]> {
  // PostgreSQL refuses to run as root, so root runs it under another number.
  const asUser = process.getuid?.() === 0 ? ['unshare', '--map-user=65534', '--map-group=65534'] : ['env'];
  const [launcher = '', ...options] = asUser;
  const initdb = [
    await program('postgresql', 'initdb'),
    '--username=argo',
    '--no-sync',
    '--no-locale',
    '-EUTF8',
    folder,
  ];
  await promisify(execFile)(launcher, [...options, ...initdb]);
  return [
    ...asUser,
    await program('postgresql', 'postgres'),
    '-D',
    folder,
    '-F',
    '-k',
    '',
    '-h',
    '127.0.0.1',
    '-p',
    `${port}`,
  ];
}

async function mariadb(folder: string, port: number): Promise<string[]> {
  return [
    await program('mariadb', 'mariadbd'),
    '--no-defaults',
    `--user=${userInfo().username}`,
    `--datadir=${folder}`,
    `--socket=${join(folder, 'socket')}`,
    `--pid-file=${join(folder, 'pid')}`,
    '--bind-address=127.0.0.1',
    `--port=${port}`,
    '--skip-grant-tables',
    '--innodb-flush-log-at-trx-commit=0',
    '--innodb-flush-method=nosync',
  ];
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
